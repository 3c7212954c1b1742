// Scores as tables: one round itemised, and the pad of all rounds.

import { element } from "../../lib/dom.js";
import { face } from "../../lib/faces.js";
import { gettext, ngettext } from "../../lib/i18n.js";
import { asPlayed, isNamelessMe, playerKind } from "../../lib/names.js";
import { paragraph, rich, scoreTable } from "../../lib/widgets.js";
import { itemName, signed, withMinus } from "../../board/points.js";
import { createTile, tileLabel } from "../../board/tile.js";
import { hasTeams, named, namesOf, sideOf, sidesFromMine, teamName } from "../../board/words.js";
import { feature } from "../feature.js";
import { checkDeal } from "./deal.js";
import { reckoning } from "./reckoning.js";

/** @import {Child} from "../../lib/dom.js" */
/** @import {Sheet, State} from "../../lib/protocol.js" */
/** @import {Verdict, Witness} from "./deal.js" */

const MOST_UNSORTED = 4;

/** @param {State} state @param {number} seat */
const botMark = ({ players }, seat) => players[seat].bot && element("small", {}, playerKind(players[seat]));

/** @param {State} state @param {number[]} side */
const labelOf = (state, side) =>
  side.length === 1 && isNamelessMe(state, side[0]) ? gettext("You") : namesOf(state, side);

/** A seat's leftover tiles and their pips. Partners' are told apart by name. @param {State} state @param {Sheet} sheet @param {number} seat */
function leftovers(state, { hands, pips }, seat) {
  const tiles = hands[seat];
  if (!tiles.length) return null;
  return element(
    "div",
    { class: "leftovers" },
    hasTeams(state) && element("small", {}, ...rich(named(state, seat))),
    element(
      "span",
      { role: "img", "aria-label": tiles.map(tileLabel).join(", ") },
      ...tiles.map((tile) => createTile(tile, {})),
    ),
    element("small", { class: "pips-left" }, ngettext("%(count)s pip", "%(count)s pips", pips[seat])),
  );
}

/** What the points were for, in a round that has a bonus. @param {State} state @param {Sheet} sheet */
function itemised(state, sheet) {
  const { sides, pass_bonus, scoreboard } = state.rules;
  if (scoreboard === "marks") return null;
  const parts = [
    ...sides.flatMap(([seat]) =>
      pass_bonus && sheet.play[seat] ? { name: itemName("pass"), seat, points: sheet.play[seat] } : [],
    ),
    ...sheet.items.map(({ kind, seat, points }) => ({ name: itemName(kind), seat, points })),
  ];
  if (!parts.length) return null;
  const items = parts.map(({ name, seat, points }) =>
    element(
      "li",
      {},
      ...sideOf(state, seat).map((each) => face(state, each)),
      element(
        "span",
        { class: hasTeams(state) && "visually-hidden" },
        ...rich(`${labelOf(state, sideOf(state, seat))}: `),
      ),
      `${name} `,
      element("b", {}, signed(points)),
    ),
  );
  return element("ul", { class: "items" }, ...items);
}

/** Who took a seat over after this round, and the score that came with it. @param {State} state @param {Sheet} sheet */
const handovers = (state, { totals }) =>
  state.players.flatMap(({ joined_after }, seat) => {
    if (joined_after !== state.round) return [];
    const values = { name: named(state, seat), score: withMinus(totals[seat]) };
    const text =
      seat === state.seat
        ? gettext("A bot played this round. You take over its seat and its score of %(score)s.", values)
        : gettext("%(name)s takes over the bot’s seat and its score of %(score)s.", values);
    return paragraph(text, "handover");
  });

/** @param {State} state @param {Sheet} sheet */
export const roundScores = (state, sheet) => [...handovers(state, sheet), ...scoresAsPlayed(asPlayed(state), sheet)];

/** @param {State} state @param {Sheet} sheet */
function scoresAsPlayed(state, sheet) {
  const scoresInPlay = state.rules.count_multiples.length > 0 && state.rules.leftovers !== "none";
  const sides = hasTeams(state) ? sidesFromMine(state) : [...state.rules.sides];
  // A long list scrolls, so whoever did best comes first.
  if (sides.length > MOST_UNSORTED) sides.sort(([a], [b]) => sheet.bonus[a] - sheet.bonus[b]);
  const rows = sides.map((side) => {
    const [seat] = side;
    const [play, bonus] = [sheet.play[seat], sheet.bonus[seat]];
    const name = side.length > 1 ? teamName(state, side) : labelOf(state, side);
    const sum = bonus
      ? gettext("%(play)s during play, %(bonus)s at the end", { play, bonus })
      : gettext("%(play)s during play", { play });
    return element(
      "tr",
      { "data-seat": seat, class: side.includes(sheet.winner ?? -1) && "winner" },
      element(
        "th",
        { scope: "row" },
        ...rich(`${name} `),
        side.length === 1 && botMark(state, seat),
        scoresInPlay && play > 0 && element("small", { class: "breakdown" }, sum),
        ...side.map((each) => leftovers(state, sheet, each)),
      ),
      element("td", { class: "points" }, play + bonus ? signed(play + bonus) : "0"),
      element("td", { class: "total" }, `${sheet.totals[seat]}`),
    );
  });
  const who = hasTeams(state) ? gettext("Pair") : gettext("Player");
  const headings = [state.rules.low_wins ? gettext("Lowest total wins") : who, gettext("Points"), gettext("Total")];
  const why = reckoning(state, sheet);
  return [itemised(state, sheet) ?? "", scoreTable(headings, rows), why && paragraph(why, "muted")];
}

/** earlier-sheet.js listens for clicks on it. @param {number} round */
function sheetButton(round) {
  const label = gettext("Sheet of round %(round)s", { round });
  return element("button", { type: "button", "data-round": round, "aria-label": label, title: label }, `${round}`);
}

/** @param {State} state */
export function scorePad(state) {
  const sides = state.rules.sides;
  /** @param {number[]} side @param {number} round */
  const byBot = (side, round) =>
    side.every((seat) => state.players[seat].joined_after >= round) && element("small", {}, ` ${gettext("bot")}`);
  /** @param {Child} heading @param {number[]} points @param {string} [kind] @param {number} [round] */
  const row = (heading, points, kind, round = Infinity) =>
    element(
      "tr",
      {},
      element("th", { scope: "row" }, heading),
      ...sides.map((side) => {
        const scored = points[side[0]];
        return element("td", { class: scored < 0 ? "fallen" : kind }, withMinus(scored), byBot(side, round));
      }),
    );
  const rows = state.pad.map((points, index) => row(sheetButton(index + 1), points, undefined, index + 1));
  const sofar = state.scores.map((score, seat) => state.pad.reduce((rest, points) => rest - points[seat], score));
  if (sofar.some(Boolean)) rows.push(row(`${state.round}…`, sofar));
  rows.push(row(gettext("Total"), state.scores, "total"));
  return scoreTable([gettext("Round"), ...sides.map((side) => labelOf(state, side))], rows);
}

/** @param {ReturnType<typeof checkDeal>} name @returns {Verdict} */
function inWords(name) {
  const [title, meaning] = {
    fair: [
      gettext("The deal was fair"),
      gettext("This device helped to shuffle, and checked the tiles afterwards. The site did not choose them."),
    ],
    unchecked: [
      gettext("About this deal"),
      gettext(
        "This device found nothing wrong. It did not help to shuffle, so it made only part of the check. That is normal if you are watching, or were away at the deal.",
      ),
    ],
    tampered: [
      gettext("The deal was tampered with"),
      gettext("The tiles do not match the shuffle. Do not trust this round."),
    ],
  }[name];
  return { name, title, meaning };
}

/** @param {State} state @param {Sheet} sheet @param {Witness} [witness] */
export const judgeDeal = (state, sheet, witness) =>
  feature.dealVerdict(sheet, () => inWords(checkDeal(state, sheet, witness)));

/** @param {Verdict} verdict */
export function drawVerdict({ name, title, meaning }) {
  return element(
    "details",
    { class: "verdict", "data-verdict": name, open: name === "tampered" },
    element("summary", {}, title),
    paragraph(meaning),
    element("a", { href: "/rules/fair-deals", target: "_blank" }, gettext("How deals are checked")),
  );
}
