// The board under the room, the replay, puzzles and Try again. It draws the state that it is given, and knows no page.

import { find } from "../lib/dom.js";
import { createSurface, loadSurface } from "./surface/surface.js";

/** @import {State} from "../lib/protocol.js" */
/** @import {Furniture, Offer} from "./surface/surface.js" */
/** @import {Limits} from "./surface/tree-layout.js" */

/**
 * @typedef {object} BoardState
 * @property {State} position
 * @property {Limits} limits How small and how large the table's tiles may be drawn.
 * @property {DOMRect} [origin] Where the newest tile flies in from, if it is not on the table yet.
 * @property {boolean} [isUnsent] Whether the newest tile is shown as one that has not been played yet.
 * @property {boolean} [canMove] Whether the position's legal moves may be made now.
 * @property {string[]} [held] The position's hand, and any tile that has been played but may yet be sent back.
 * @property {boolean} [matchesHand] Whether the table's tiles are kept no larger than the hand's.
 */

/** For a position that is looked at as a whole: all of it matters more than the size of its tiles. @type {Limits} */
export const WHOLE_TABLE = { smallest: 14 };

/** @type {typeof import("./scoreboard.js") | null} */
let scoreboard = null;

/** Fetches the drawing code of one game. Wait for it before a board is given a state. @param {State["rules"]} rules */
export async function loadBoard({ surface }) {
  [scoreboard] = await Promise.all([
    document.querySelector("#scoreboard") && import("./scoreboard.js"),
    loadSurface(surface),
  ]);
}

/** It fills the page's `[data-table]`, and its `#scoreboard` if it has one. `PlayableBoard` adds a hand and input. */
export class Board {
  table = find("[data-table]");

  /** @param {Furniture & {onPlace?: (place: string) => void}} [given] */
  constructor(given) {
    this.surface = createSurface(this.table, given);
  }

  /** @param {BoardState} state */
  set(state) {
    this.drawScoreboard(state);
    this.drawTable(state);
  }

  /** @protected @param {BoardState} state */
  drawScoreboard({ position }) {
    scoreboard?.drawScoreboard(find("#scoreboard"), position);
  }

  /** @protected @param {BoardState} state @param {Offer} [offer] */
  drawTable({ position, limits, origin, isUnsent = false }, offer) {
    this.table.classList.toggle("proposing", isUnsent);
    this.surface.update(position, { ...offer, ...limits, origin });
  }
}
