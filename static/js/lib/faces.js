// Each seat's face and colour. The server chooses the face (games/base/faces.py), and faces.css draws it.

import { element } from "./dom.js";

/** @import {State} from "./protocol.js" */

/** Partners share a colour; nobody else does. @param {Pick<State, "rules">} state @param {number} seat */
export const tintOf = ({ rules }, seat) => rules.sides.findIndex((side) => side.includes(seat));

/** @param {Pick<State, "players" | "rules">} state @param {number} seat */
export const face = (state, seat) =>
  element("span", { class: "face", "data-face": state.players[seat].face, "data-tint": tintOf(state, seat) });
