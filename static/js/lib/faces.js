// A face and a colour for each seat. faces.css draws them.

import { element } from "./dom.js";
import { botRank } from "./names.js";

/** @import {Level, State} from "./protocol.js" */

const ANIMALS = 12;
/** @type {Record<Level, number>} */
const FIRST_ROBOT = { easy: 12, medium: 14, expert: 16 };

/** Partners share a colour; nobody else does. @param {Pick<State, "rules">} state @param {number} seat */
export const tintOf = ({ rules }, seat) => rules.sides.findIndex((side) => side.includes(seat));

/**
 * A person has the same face at every table, and a robot's while a bot stands in.
 * @param {Pick<State, "players">} state @param {number} seat
 */
export function faceNumber(state, seat) {
  const { id, bot } = state.players[seat];
  if (bot) return FIRST_ROBOT[bot] + (botRank(state, seat) % 2);
  return parseInt(id?.slice(0, 4) ?? "", 16) % ANIMALS || 0;
}

/** @param {Pick<State, "players" | "rules">} state @param {number} seat */
export const face = (state, seat) =>
  element("span", { class: "face", "data-face": faceNumber(state, seat), "data-tint": tintOf(state, seat) });
