// What the review found for one seat.

import { element } from "../lib/dom.js";
import { gettext, ngettext } from "../lib/i18n.js";
import { paragraph, rich } from "../lib/widgets.js";
import { tableByRound } from "./chart.js";
import { moveName } from "./choices.js";
import { roughly, roundedParts } from "./figures.js";
import { match } from "./source.js";

/** @import {Choice} from "./choices.js" */
/** @import {Parts} from "./figures.js" */
/** @typedef {{margin: number, luck: number, play: number}} Split */

/**
 * @typedef {object} Summary
 * @property {Choice[]} choices
 * @property {number[][]} costliest
 * @property {(Split & {mistakes: number, choices: number, made_for: number})[]} seats
 * @property {Record<keyof Split, number[]>[]} rounds
 * @property {boolean} is_cut_short Whether the match stopped in the last of these rounds.
 */

const partNames = () => ({
  luck: gettext("Luck"),
  play: gettext("Play"),
  unplayed: gettext("Cut short"),
  margin: gettext("In all"),
});

/** @param {number} points */
const figure = (points) =>
  points.toLocaleString(document.documentElement.lang, { signDisplay: "exceptZero" }).replace("-", "−");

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
  /** @param {Parts} parts */
  const rounded = (parts) => roundedParts(parts, match.rules.scoreboard === "marks");
  const total = rounded({ margin, play, unplayed, luck: luck - unplayed });
  /** @type {(keyof Parts)[]} */
  const shown = total.unplayed ? ["luck", "play", "unplayed", "margin"] : ["luck", "play", "margin"];
  return { shown, total, rounds: rounds.map(rounded) };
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
      element("dd", {}, figure(split[part])),
    );
  });
  return element("dl", { class: "split" }, ...rows);
}

/** @param {Parts} parts */
function headline({ margin, luck, play, unplayed }) {
  const towards = Math.sign(margin);
  if (unplayed && unplayed * towards >= Math.max(luck * towards, play * towards)) {
    if (!margin) return gettext("Tied when the match stopped.");
    return margin > 0 ? gettext("Ahead when the match stopped.") : gettext("Behind when the match stopped.");
  }
  const byPlay = play * towards > luck * towards;
  if (!margin) return play ? gettext("Tied: luck and play cancelled out.") : gettext("Tied, in luck and in play.");
  if (margin > 0) return byPlay ? gettext("Ahead, mostly by play.") : gettext("Ahead, mostly by luck.");
  return byPlay ? gettext("Behind, mostly by play.") : gettext("Behind, mostly by luck.");
}

/** @param {Choice} choice */
function badge({ played, best, cost, error, mistake }) {
  if (mistake) return gettext("Cost %(amount)s", { amount: roughly(cost, error) });
  return played === best ? gettext("Best") : gettext("Too close to call");
}

/** For whoever wants to know where the figures come from. @param {Parts} total */
const method = (total) =>
  [
    gettext("The computer guesses how many points each choice cost, from what that player could see."),
    gettext("Play is how much less this side’s choices cost than the others’. Luck is the rest."),
    match.rules.sides.length > 2 && gettext("Each player is compared with the average of the others."),
    total.unplayed && gettext("The last round was cut short, so none of it counts as luck."),
  ].flatMap((words) => (words ? paragraph(words, "helptext") : []));

/** @param {Choice} choice @param {(choice: Choice) => void} onPick @param {boolean} isFinal */
function choiceRow(choice, onPick, isFinal) {
  const { round, move, played, best, mistake } = choice;
  const when = gettext("Round %(round)s, move %(move)s", { round, move: move + 1 });
  const button = element(
    "button",
    { type: "button", class: "choice", onclick: () => onPick(choice) },
    element("small", {}, when),
    element("span", { class: mistake ? "badge mistake" : "badge" }, badge(choice)),
    element("span", {}, ...rich(gettext("Played: %(move)s", { move: moveName(played) }))),
    // The answer would spoil the try. Pressing the row shows it on the table, with its reason.
    mistake
      ? element("span", { class: "reveal" }, gettext("Show the best move"))
      : played !== best && element("span", {}, ...rich(gettext("Maybe better: %(move)s", { move: moveName(best) }))),
  );
  const unseen = element("span", { class: "visually-hidden" }, when);
  const href = `/r/${match.code}/replay/try/${round}.${move}`;
  const retry = element("a", { class: "button retry", href }, gettext("Try again"), unseen);
  return element("li", {}, button, mistake && isFinal && retry);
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
  const { shown, total, rounds } = partsOf(summary, seat);
  const byRound = rounds.map((round, index) =>
    element(
      "tr",
      {},
      element("th", { scope: "row" }, String(index + 1)),
      ...shown.map((part) => element("td", { class: "number" }, figure(round[part]))),
    ),
  );
  const mistakes = totals.mistakes
    ? ngettext("%(count)s mistake", "%(count)s mistakes", totals.mistakes)
    : gettext("No clear mistakes");
  const madeFor = ngettext(
    "Play includes %(count)s move that the clock or a bot made for this player.",
    "Play includes %(count)s moves that the clock or a bot made for this player.",
    totals.made_for,
  );
  return [
    paragraph(headline(total), "headline"),
    splitChart(total, shown),
    paragraph(gettext("In points, roughly."), "helptext"),
    totals.made_for > 0 && paragraph(madeFor, "helptext"),
    element("h3", {}, mistakes),
    costliest.length > 0 && list(costliest, "costliest"),
    own.length > 0 && element("details", {}, element("summary", {}, gettext("Every choice")), list(own, "choices")),
    tableByRound(
      gettext("Luck and play by round"),
      shown.map((part) => [partNames()[part]]),
      byRound,
    ),
    element("details", {}, element("summary", {}, gettext("How this is worked out")), ...method(total)),
  ].filter((node) => node !== false);
}
