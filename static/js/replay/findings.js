// What the review found for one seat.

import { element } from "../lib/dom.js";
import { gettext, ngettext } from "../lib/i18n.js";
import { paragraph, rich } from "../lib/widgets.js";
import { tableByRound } from "./chart.js";
import { figure, moveName } from "./choices.js";
import { match } from "./source.js";

/** @import {Choice} from "./choices.js" */
/** @typedef {{margin: number, luck: number, play: number}} Split */
/** @typedef {{cost: number, side_cost: number, others_cost: number}} Costs */
/** @typedef {Split & {unplayed: number}} Parts */

/**
 * @typedef {object} Summary
 * @property {Choice[]} choices
 * @property {number[][]} costliest
 * @property {(Split & {mistakes: number, choices: number, made_for: number} & Costs)[]} seats
 * @property {Record<keyof Split, number[]>[]} rounds
 * @property {boolean} is_cut_short Whether the match stopped in the last of these rounds.
 */

const partNames = () => ({
  luck: gettext("Luck"),
  play: gettext("Play"),
  unplayed: gettext("Cut short"),
  margin: gettext("Margin"),
});

/**
 * In a round that was cut short, the part of the margin that play does not explain is shown as unplayed, not as luck.
 * @param {Summary} summary @param {number} seat
 * @returns {{shown: (keyof Parts)[], total: Parts, rounds: Parts[]}}
 */
function partsOf(summary, seat) {
  const rounds = summary.rounds.map((round, index) => {
    const [margin, play, rest] = [round.margin[seat], round.play[seat], round.luck[seat]];
    const unplayed = summary.is_cut_short && index === summary.rounds.length - 1 ? rest : 0;
    return { margin, play, unplayed, luck: rest - unplayed };
  });
  const { margin, play, luck } = summary.seats[seat];
  const unplayed = rounds.at(-1)?.unplayed ?? 0;
  /** @type {(keyof Parts)[]} */
  const shown = unplayed ? ["luck", "play", "unplayed", "margin"] : ["luck", "play", "margin"];
  return { shown, total: { margin, play, unplayed, luck: luck - unplayed }, rounds };
}

/** Bars to either side of zero. @param {Parts} split @param {(keyof Parts)[]} shown */
function splitChart(split, shown) {
  const longest = Math.max(1, ...shown.map((part) => Math.abs(split[part])));
  const rows = shown.map((part) => {
    const bar = element("span", { class: split[part] < 0 ? "loss" : "gain" });
    bar.style.width = `${(Math.abs(split[part]) / longest) * 50}%`;
    return element(
      "div",
      { "data-part": part },
      element("dt", {}, partNames()[part]),
      element("dd", { class: "bar", "aria-hidden": "true" }, bar),
      element("dd", {}, figure(split[part], true)),
    );
  });
  return element("dl", { class: "split" }, ...rows);
}

/** How Play follows from the costs that are listed below it. @param {Costs} costs */
function playInWords({ side_cost: own, others_cost: others }) {
  const values = { own: figure(own), others: figure(others) };
  const { sides } = match.rules;
  if (sides.length > 2) {
    return gettext("Play: this player’s choices cost %(own)s in all, and the others’ %(others)s on average.", values);
  }
  return sides[0].length > 1
    ? gettext("Play: this pair’s choices cost %(own)s in all, and the other pair’s %(others)s.", values)
    : gettext("Play: this player’s choices cost %(own)s in all, and the opponent’s %(others)s.", values);
}

/** @param {Parts} parts @param {number} made_for */
function headline({ margin, luck, play, unplayed }, made_for) {
  const towards = Math.sign(margin);
  if (unplayed && unplayed * towards >= Math.max(luck * towards, play * towards)) {
    if (!margin) return gettext("Level when the match stopped.");
    return margin > 0 ? gettext("Ahead when the match stopped.") : gettext("Behind when the match stopped.");
  }
  const byPlay = play * towards > luck * towards;
  if (margin && byPlay && made_for) {
    return margin > 0
      ? gettext("Ahead, mostly by play, some of it the clock’s or a stand-in’s.")
      : gettext("Behind, mostly by play, some of it the clock’s or a stand-in’s.");
  }
  if (!margin) return play ? gettext("Level: luck and play cancelled out.") : gettext("Level, in luck and in play.");
  if (margin > 0) return byPlay ? gettext("Ahead, mostly by play.") : gettext("Ahead, mostly by luck.");
  return byPlay ? gettext("Behind, mostly by play.") : gettext("Behind, mostly by luck.");
}

/** @param {Choice} choice @param {...(Node | string)} label */
const retryLink = ({ round, move }, ...label) =>
  element("a", { class: "button retry", href: `/r/${match.code}/replay/try/${round}.${move}` }, ...label);

/** @param {Choice} choice @param {(choice: Choice) => void} onPick @param {boolean} isFinal */
function choiceRow(choice, onPick, isFinal) {
  const { round, move, played, best, cost, error, mistake } = choice;
  const amount = played === best ? gettext("Best") : `${figure(-cost || 0)} ± ${figure(error)}`;
  const when = gettext("Round %(round)s, move %(move)s", { round, move: move + 1 });
  const button = element(
    "button",
    { type: "button", class: "choice", onclick: () => onPick(choice) },
    element("small", {}, when),
    element("span", { class: mistake ? "badge mistake" : "badge" }, amount),
    element("span", {}, ...rich(gettext("Played: %(move)s", { move: moveName(played) }))),
    // The answer would spoil the try. Pressing the row shows it on the table, with its reason.
    mistake
      ? element("span", { class: "reveal" }, gettext("Show the best move"))
      : played !== best && element("span", {}, ...rich(gettext("Best: %(move)s", { move: moveName(best) }))),
  );
  const unseen = element("span", { class: "visually-hidden" }, when);
  return element("li", {}, button, mistake && isFinal && retryLink(choice, gettext("Try again"), unseen));
}

/**
 * @param {Summary} summary
 * @param {number} seat
 * @param {(choice: Choice) => void} onPick
 * @param {boolean} isFinal A draft's mistakes may yet change, so they cannot be tried again.
 */
export function findings(summary, seat, onPick, isFinal) {
  const totals = summary.seats[seat];
  const own = summary.choices.filter((choice) => choice.seat === seat && choice.by === "player");
  const costliest = summary.costliest[seat].map((index) => summary.choices[index]);
  /** @param {Choice[]} choices @param {string} id */
  const list = (choices, id) =>
    element("ol", { id, class: "choices" }, ...choices.map((one) => choiceRow(one, onPick, isFinal)));
  const firstMistake = own.find((choice) => isFinal && choice.mistake);
  const { shown, total, rounds } = partsOf(summary, seat);
  const byRound = rounds.map((round, index) =>
    element(
      "tr",
      {},
      element("th", { scope: "row" }, String(index + 1)),
      ...shown.map((part) => element("td", { class: "number" }, figure(round[part], true))),
    ),
  );
  const mistakes = ngettext("%(count)s clear mistake.", "%(count)s clear mistakes.", totals.mistakes);
  const choices = ngettext("%(count)s real choice.", "%(count)s real choices.", totals.choices);
  const madeFor = ngettext(
    "The clock or a stand-in made %(count)s choice for this player. It counts in Play, but not below.",
    "The clock or a stand-in made %(count)s choices for this player. They count in Play, but not below.",
    totals.made_for,
  );
  const cutShort = gettext("The last round was cut short. Its choices count in Play, but none of it counts as luck.");
  return [
    paragraph(headline(total, totals.made_for), "headline"),
    splitChart(total, shown),
    paragraph(playInWords(totals), "helptext"),
    total.unplayed !== 0 && paragraph(cutShort, "helptext"),
    totals.made_for > 0 && paragraph(madeFor, "helptext"),
    match.rules.sides.length > 2 && paragraph(gettext("The margin is against the other players’ average."), "helptext"),
    element("h3", {}, gettext("Costliest choices")),
    paragraph(`${choices} ${mistakes}`, "muted"),
    firstMistake !== undefined && retryLink(firstMistake, gettext("Try the mistakes again")),
    costliest.length > 0 && list(costliest, "costliest"),
    own.length > 0 && element("details", {}, element("summary", {}, gettext("Every choice")), list(own, "choices")),
    tableByRound(
      gettext("Luck and play by round"),
      shown.map((part) => [partNames()[part]]),
      byRound,
    ),
  ].filter((node) => node !== false);
}
