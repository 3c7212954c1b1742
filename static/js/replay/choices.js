// A reviewed choice in words.

import { gettext } from "../lib/i18n.js";
import { asPlayed } from "../lib/names.js";
import { moveInWords, reasonInWords } from "../board/reasons.js";
import { named } from "../board/words.js";
import { roughly } from "./figures.js";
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
  if (choice.by === "stand_in") return gettext("A bot made this move for %(name)s.", values);
  return judgementOf(choice);
}

/** @param {Choice} mistake */
export const costInWords = ({ cost, error }) => gettext("That cost %(amount)s.", { amount: roughly(cost, error) });

/** @param {Choice} choice */
export function judgementOf(choice) {
  const values = { best: moveName(choice.best) };
  if (choice.best === choice.played) return gettext("No better move was found.");
  if (!choice.mistake) return gettext("%(best)s might be better, but it is too close to call.", values);
  return `${costInWords(choice)} ${gettext("The best move was %(best)s.", values)} ${reasonFor(choice)}`.trim();
}

/** @param {Choice} choice */
export function choiceInWords(choice) {
  const values = { name: named(asPlayed(match, choice.round), choice.seat), move: moveName(choice.played) };
  return `${gettext("%(name)s chose %(move)s.", values)} ${verdictOn(choice)}`;
}
