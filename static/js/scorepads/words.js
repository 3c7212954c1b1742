// The pad's sides and entries in words.

import { element } from "../lib/dom.js";
import { gettext } from "../lib/i18n.js";
import { isolate, listOf } from "../lib/widgets.js";
import { itemName, signed, withMinus } from "../board/points.js";

/** @import {PadEntry, PadState} from "../lib/protocol.js" */

/** @param {PadState} state @param {number} seat */
export const seatName = ({ players }, seat) => players[seat].name || gettext("Player %(number)s", { number: seat + 1 });

/** @param {PadState} state @param {number} side */
export const isNamelessPair = ({ players, sides }, side) =>
  sides[side].length > 1 && sides[side].every((seat) => !players[seat].name);

/** Those of a side who have a name, so that one name can stand for a pair. @param {PadState} state @param {number} side */
export function membersOf(state, side) {
  const seats = state.sides[side];
  const named = seats.filter((seat) => state.players[seat].name);
  const pair = isNamelessPair(state, side) && (side ? gettext("Them") : gettext("Us"));
  return (named.length ? named : [seats[0]]).map((seat) => ({
    face: state.players[seat].face,
    name: pair || seatName(state, seat),
  }));
}

/** @param {PadState} state @param {number} side */
export const sideName = (state, side) => listOf(membersOf(state, side).map(({ name }) => isolate(name)));

/** @param {PadState} state @param {number} side */
export const sideFace = (state, side) =>
  element("span", { class: "face", "data-face": membersOf(state, side)[0].face, "data-tint": side });

/** A tournament has rounds of its own, so its pads number their hands. @param {PadState} state @param {number} round */
export const roundName = (state, round) =>
  state.is_for_table ? gettext("Hand %(round)s", { round }) : gettext("Round %(round)s", { round });

/** Such as "Us 30, Them 0". @param {PadState} state @param {number[]} points */
export const pointsInWords = (state, points) =>
  points.map((each, side) => `${sideName(state, side)}\u00a0${withMinus(each)}`).join(", ");

/** Only the sides that scored. @param {PadState} state @param {number[]} points */
export function scorersInWords(state, points) {
  const scorers = points.flatMap((each, side) => (each ? `${sideName(state, side)}\u00a0${signed(each)}` : []));
  return scorers.join(", ") || gettext("no points");
}

/** @param {PadEntry["kind"]} kind */
export function kindName(kind) {
  if (kind === "pips" || kind === "count") return "";
  return kind === "pass" ? gettext("Pase") : itemName(kind);
}
