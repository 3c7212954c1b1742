// Every player's hand, face up.

import { element } from "../lib/dom.js";
import { gettext } from "../lib/i18n.js";
import { playerName } from "../lib/names.js";
import { halvesOf, labelledTile } from "../surface/tile.js";

/** @import {State} from "../lib/protocol.js" */
/** @import {Frame} from "./source.js" */

/** @param {string} a @param {string} b */
function highestFirst(a, b) {
  const [[aHigh, aLow], [bHigh, bLow]] = [halvesOf(a), halvesOf(b)];
  return bHigh - aHigh || bLow - aLow;
}

/**
 * @param {State & Frame} state
 * @param {number | null} active The seat to point out.
 * @param {string[]} picked The tiles to point out.
 */
export const openHands = (state, active, picked) =>
  state.hands.map((hand, seat) => {
    const name = playerName(state, seat);
    const mark = state.players[seat].guest && element("small", {}, gettext("Guest"));
    const tiles = [...hand].sort(highestFirst).map((tile) => {
      const node = labelledTile(tile, { vertical: true });
      node.classList.toggle("picked", picked.includes(tile));
      return node;
    });
    return element(
      "div",
      {
        role: "group",
        "data-seat": seat,
        "aria-current": seat === active && "true",
        "aria-label": gettext("%(name)s’s hand", { name }),
      },
      element("p", {}, element("bdi", {}, name), mark, element("b", {}, String(state.scores[seat]))),
      element("div", {}, ...tiles),
    );
  });
