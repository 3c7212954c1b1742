// Dragging a tile: to the table to play it, along the hand to move it, or out and back to turn it round.

import { preventFlings } from "../../lib/taps.js";

/** @import {PlayableBoard} from "./playable-board.js" */

const SLACK = 8;
const FLICK = 18;

/** @param {Element} node @param {PointerEvent} event */
function isOver(node, { clientX, clientY }) {
  const box = node.getBoundingClientRect();
  return clientX >= box.left && clientX <= box.right && clientY >= box.top && clientY <= box.bottom;
}

/** @param {PlayableBoard} board */
export function enableDragging(board) {
  const { hand, surface, table } = board;

  preventFlings(hand.node, () => Boolean(hand.node.querySelector(".ghost")));
  hand.node.addEventListener("pointerdown", (start) => {
    const tile = hand.tileAt(start.target) ?? "";
    const button = hand.buttons.get(tile);
    if (!button || start.button || !start.isPrimary) return;
    const listening = new AbortController();
    /** @type {HTMLElement | undefined} */
    let ghost;
    let furthest = 0;
    let flips = true;

    /** @param {PointerEvent} event */
    const follow = (event) => {
      if (event.pointerId !== start.pointerId) return;
      furthest = Math.max(furthest, Math.hypot(event.clientX - start.clientX, event.clientY - start.clientY));
      if (furthest < SLACK) return;
      if (!ghost) {
        ghost = /** @type {HTMLElement} */ (button.children[0].cloneNode(true));
        ghost.classList.add("ghost");
        hand.node.append(ghost);
        button.classList.add("lifted");
        // The hand captures the pointer, so that letting go does not count as a tap on a tile.
        hand.node.setPointerCapture(event.pointerId);
        board.select(board.placesFor(tile).length ? tile : null);
      }
      Object.assign(ghost.style, { left: `${event.clientX}px`, top: `${event.clientY}px` });
      surface.placeAt(event.clientX, event.clientY);
      const other = [...hand.buttons].find(([name, node]) => name !== tile && isOver(node, event))?.[0];
      if (other) hand.move(tile, hand.order.indexOf(other));
      if (other || furthest > 2 * button.offsetHeight) flips = false;
    };

    /** @param {PointerEvent} event */
    const release = (event) => {
      if (event.pointerId !== start.pointerId) return;
      listening.abort();
      if (!ghost) return;
      const origin = ghost.getBoundingClientRect();
      ghost.remove();
      button.classList.remove("lifted");
      const places = board.placesFor(tile);
      if (event.type === "pointercancel") board.select(null);
      else if (isOver(table, event)) {
        const place = places.length === 1 ? places[0] : surface.placeAt(event.clientX, event.clientY);
        if (typeof place === "string") board.place(tile, place, origin);
        else if (!places.length) board.refuse(tile);
      } else {
        board.select(null);
        if (flips && furthest < FLICK) board.tap(tile);
        else if (flips) hand.flip(tile);
      }
    };

    addEventListener("pointermove", follow, listening);
    addEventListener("pointerup", release, listening);
    addEventListener("pointercancel", release, listening);
  });
}
