// A reviewed choice in words.

import { gettext } from "../lib/i18n.js";
import { asPlayed } from "../lib/names.js";
import { moveInWords, reasonInWords } from "../board/reasons.js";
import { named } from "../board/words.js";
import { match } from "./source.js";

/**
 * @typedef {object} Choice
 * @property {number} round
 * @property {number} move How many moves of the round came before it.
 * @property {number} seat
 * @property {"player" | "clock" | "stand_in"} by
 * @property {string} played
 * @property {string} best
 * @property {number} cost
 * @property {number} error
 * @property {boolean} mistake
 * @property {{code: string, points?: number} | null} reason
 */

/** @param {number} points @param {boolean} [signed] */
export const figure = (points, signed = false) =>
  points
    .toLocaleString(document.documentElement.lang, {
      maximumFractionDigits: 1,
      signDisplay: signed ? "exceptZero" : "auto",
    })
    .replace("-", "−");

/** @param {string} move */
export const moveName = (move) => moveInWords(match, move);

/** @param {Choice} choice @param {string} [other] What to call the move that the best one beats. */
export function reasonFor({ reason }, other = gettext("the move played")) {
  return reason ? reasonInWords(reason, other) : "";
}

/** @param {Choice} choice */
export function verdictOn(choice) {
  const values = { name: named(match, choice.seat) };
  if (choice.by === "clock") return gettext("The clock made this move for %(name)s.", values);
  if (choice.by === "stand_in") return gettext("A stand-in made this move for %(name)s.", values);
  return judgementOf(choice);
}

/** @param {Choice} choice @param {string} [other] As for `reasonFor`. */
export function judgementOf(choice, other) {
  const values = { best: moveName(choice.best), cost: figure(choice.cost), error: figure(choice.error) };
  if (choice.best === choice.played) return gettext("No better move was found.");
  if (!choice.mistake)
    return gettext("Perhaps %(best)s was better, by %(cost)s ± %(error)s: too close to call.", values);
  return `${gettext("The best move was %(best)s, by %(cost)s ± %(error)s points.", values)} ${reasonFor(choice, other)}`;
}

/** @param {Choice} choice */
export function choiceInWords(choice) {
  const values = { name: named(asPlayed(match, choice.round), choice.seat), move: moveName(choice.played) };
  return `${gettext("%(name)s chose %(move)s.", values)} ${verdictOn(choice)}`;
}
