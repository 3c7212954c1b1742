// What the review found for one seat.

import { element } from "../lib/dom.js";
import { gettext, ngettext } from "../lib/i18n.js";
import { paragraph } from "../room/widgets.js";
import { rich } from "../room/words.js";
import { tableByRound } from "./chart.js";
import { figure, moveName } from "./choices.js";
import { match } from "./source.js";

/** @import {Choice} from "./choices.js" */
/** @typedef {{margin: number, luck: number, play: number}} Split */

/**
 * @typedef {object} Summary
 * @property {Choice[]} choices
 * @property {number[][]} costliest
 * @property {(Split & {mistakes: number, choices: number, cost: number, made_for: number})[]} seats
 * @property {Record<keyof Split, number[]>[]} rounds
 */

const PARTS = /** @type {const} */ (["luck", "play", "margin"]);
const partNames = () => [gettext("Luck"), gettext("Play"), gettext("Margin")];

/** Bars to either side of zero. @param {Split} split */
function splitChart(split) {
  const longest = Math.max(1, ...PARTS.map((part) => Math.abs(split[part])));
  const rows = PARTS.map((part, index) => {
    const bar = element("span", { class: split[part] < 0 ? "loss" : "gain" });
    bar.style.width = `${(Math.abs(split[part]) / longest) * 50}%`;
    return element(
      "div",
      { "data-part": part },
      element("dt", {}, partNames()[index]),
      element("dd", { class: "bar", "aria-hidden": "true" }, bar),
      element("dd", {}, figure(split[part], true)),
    );
  });
  return element("dl", { class: "split" }, ...rows);
}

/** @param {Summary["seats"][number]} totals */
function headline({ margin, luck, play, made_for }) {
  const byPlay = Math.abs(play) > Math.abs(luck);
  if (margin && byPlay && made_for) {
    return margin > 0
      ? gettext("Ahead, mostly by play, some of it the clock’s or a stand-in’s.")
      : gettext("Behind, mostly by play, some of it the clock’s or a stand-in’s.");
  }
  if (!margin) return gettext("Level: luck and play cancelled out.");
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
  const byRound = summary.rounds.map((round, index) =>
    element(
      "tr",
      {},
      element("th", { scope: "row" }, String(index + 1)),
      ...PARTS.map((part) => element("td", { class: "number" }, figure(round[part][seat], true))),
    ),
  );
  const mistakes = ngettext("%(count)s clear mistake.", "%(count)s clear mistakes.", totals.mistakes);
  const choices = ngettext("%(count)s real choice.", "%(count)s real choices.", totals.choices);
  const madeFor = ngettext(
    "The clock or a stand-in made %(count)s choice for this player. It counts in Play, but not below.",
    "The clock or a stand-in made %(count)s choices for this player. They count in Play, but not below.",
    totals.made_for,
  );
  return [
    paragraph(headline(totals), "headline"),
    splitChart(totals),
    totals.made_for > 0 && paragraph(madeFor, "helptext"),
    match.rules.sides.length > 2 && paragraph(gettext("The margin is against the other players’ average."), "helptext"),
    element("h3", {}, gettext("Costliest choices")),
    paragraph(`${choices} ${mistakes}`, "muted"),
    firstMistake !== undefined && retryLink(firstMistake, gettext("Try the mistakes again")),
    costliest.length > 0 && list(costliest, "costliest"),
    own.length > 0 && element("details", {}, element("summary", {}, gettext("Every choice")), list(own, "choices")),
    tableByRound(
      gettext("Luck and play by round"),
      partNames().map((name) => [name]),
      byRound,
    ),
  ].filter((node) => node !== false);
}
