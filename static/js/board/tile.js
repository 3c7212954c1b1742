// One tile. tile.css draws it.

import { element } from "../lib/dom.js";
import { gettext } from "../lib/i18n.js";

/** @import {State} from "../lib/protocol.js" */

/** @param {string[]} moves */
export const playsIn = (moves) => moves.filter((move) => move.includes("-"));

/** @param {string} tile */
export const halvesOf = (tile) => tile.split("-").map(Number);

/**
 * @param {string} tile
 * @param {{first?: number, vertical?: boolean}} [how] `first` is the number on the left or top half.
 * @returns {HTMLElement}
 */
export function createTile(tile, how) {
  const node = element("span", { class: "tile", "data-tile": tile });
  node.append(element("span", { class: "half" }), element("span", { class: "half" }));
  turnTile(node, how);
  return node;
}

/**
 * @param {HTMLElement} node Made by `createTile`.
 * @param {{first?: number, vertical?: boolean}} [how]
 */
export function turnTile(node, { first, vertical = false } = {}) {
  const halves = halvesOf(node.dataset.tile ?? "");
  if (first === halves[1]) halves.reverse();
  halves.forEach((number, index) => node.children[index].setAttribute("data-n", String(number)));
  node.classList.toggle("vertical", vertical);
}

/** @param {string} tile */
export function tileLabel(tile) {
  const [high, low] = halvesOf(tile);
  if (high === low) return high ? gettext("double %(number)s", { number: high }) : gettext("double blank");
  return low ? gettext("%(high)s and %(low)s", { high, low }) : gettext("%(high)s and blank", { high });
}

/** A tile that names itself to a screen reader. @type {typeof createTile} */
export function labelledTile(tile, how) {
  const node = createTile(tile, how);
  node.setAttribute("role", "img");
  node.setAttribute("aria-label", tileLabel(tile));
  return node;
}

/** The tiles that a game is played with, from the double blank up. @param {State["rules"]} rules */
export function tilesInPlay({ set, held_out }) {
  const tiles = [];
  for (let high = 0; high <= set; high++) {
    for (let low = 0; low <= high; low++) tiles.push(`${high}-${low}`);
  }
  return tiles.filter((tile) => !held_out.includes(tile));
}

/** On a smaller half, in pixels, a numeral of 12 px has no room. Tiles inside a `.tiny` show their pips instead. */
export const NUMERAL_HALF = 14;
