// Every player's hand, face up.

import { element } from "../lib/dom.js";
import { face } from "../lib/faces.js";
import { gettext } from "../lib/i18n.js";
import { playerKind, playerName } from "../lib/names.js";
import { halvesOf, labelledTile } from "../board/tile.js";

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
    const kind = playerKind(state.players[seat], state.players);
    const who = element("span", {}, element("bdi", {}, name), kind && " ", kind && element("small", {}, kind));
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
      element("p", {}, face(state, seat), who, element("b", {}, String(state.scores[seat]))),
      element("div", {}, ...tiles),
    );
  });
