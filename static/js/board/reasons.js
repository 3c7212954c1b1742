// Why one move is better than another, in the words that the review and hints share.

import { gettext } from "../lib/i18n.js";
import { placeName } from "./words.js";

/** @import {State} from "../lib/protocol.js" */

/** @param {State} state @param {string} move */
export function moveInWords(state, move) {
  if (move === "done") return gettext("“Done”");
  const [tile, on] = move.split("@");
  return on ? gettext("%(tile)s on %(place)s", { tile, place: placeName(state, on) }) : tile;
}

/**
 * A sentence about the better move, which the caller has just named.
 * @param {{code: string, points?: number}} reason
 * @param {string} other What it is compared with.
 */
export function reasonInWords({ code, points = 0 }, other) {
  const values = { points, other };
  switch (code) {
    case "missed_out":
      return gettext("It goes out this turn, unlike %(other)s.", values);
    case "missed_points":
      return gettext("It scores %(points)s more than %(other)s.", values);
    case "gave_points":
      return gettext(
        "It gives away less than %(other)s, after which the next player scores about %(points)s on average.",
        values,
      );
    case "left_marked":
      return gettext("It takes the mark off the train, unlike %(other)s.", values);
    case "left_double":
      return gettext("It is safer than %(other)s: that is a double with no tile to follow it.", values);
    case "missed_block":
      return gettext("It has a better chance than %(other)s of leaving the next player stuck.", values);
    case "broke_chain":
      return gettext("It does less harm to the hand’s longest chain than %(other)s.", values);
    case "lost_options":
      return gettext("It leaves more tiles to play next than %(other)s.", values);
    case "kept_heavy":
      return gettext("It gets rid of %(points)s pips, more than %(other)s.", values);
    default:
      return "";
  }
}
