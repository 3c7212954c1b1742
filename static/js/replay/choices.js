// A reviewed choice in words.

import { gettext } from "../lib/i18n.js";
import { named, trainName } from "../room/words.js";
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
export function moveName(move) {
  if (move === "done") return gettext("“Done”");
  const [tile, on] = move.split("@");
  return on ? gettext("%(tile)s on %(place)s", { tile, place: on.includes("-") ? on : trainName(match, on) }) : tile;
}

/** @param {Choice} choice */
export function reasonFor({ reason }) {
  const values = { points: figure(reason?.points ?? 0) };
  switch (reason?.code) {
    case "missed_points":
      return gettext("The best move scores %(points)s more at once.", values);
    case "gave_points":
      return gettext("The move played let the next player expect about %(points)s points in reply.", values);
    case "kept_heavy":
      return gettext("The best move gets rid of a heavier tile, of %(points)s pips.", values);
    case "lost_options":
      return gettext("The best move leaves more of the hand playable.");
    case "missed_out":
      return gettext("The best move goes out.");
    case "missed_block":
      return gettext("The best move was likelier to leave the next player stuck.");
    case "broke_chain":
      return gettext("The move played broke up a longer run of tiles in the hand.");
    case "left_double":
      return gettext("The double was played with nothing in hand to cover it.");
    case "left_marked":
      return gettext("The best move takes the mark off the player’s own train.");
    default:
      return "";
  }
}

/** @param {Choice} choice */
export function verdictOn(choice) {
  const values = { name: named(match, choice.seat) };
  if (choice.by === "clock") return gettext("The clock made this move for %(name)s.", values);
  if (choice.by === "stand_in") return gettext("A stand-in made this move for %(name)s.", values);
  return judgementOf(choice);
}

/** @param {Choice} choice */
function judgementOf(choice) {
  const values = { best: moveName(choice.best), cost: figure(choice.cost), error: figure(choice.error) };
  if (choice.best === choice.played) return gettext("No better move was found.");
  if (!choice.mistake)
    return gettext("Perhaps %(best)s was better, by %(cost)s ± %(error)s: too close to call.", values);
  return `${gettext("The best move was %(best)s, by %(cost)s ± %(error)s points.", values)} ${reasonFor(choice)}`;
}

/** @param {Choice} choice */
export function choiceInWords(choice) {
  const values = { name: named(match, choice.seat), move: moveName(choice.played) };
  return `${gettext("%(name)s chose %(move)s.", values)} ${verdictOn(choice)}`;
}
