// A board with a hand, on which a tile and its place are chosen by tapping, dragging or keys.

import { find } from "../../lib/dom.js";
import { Board } from "../board.js";
import { enableDragging } from "./drag.js";
import { Hand } from "./hand.js";

/** @import {BoardState} from "../board.js" */
/** @import {Furniture} from "../surface/surface.js" */
/** @import {HandOwner} from "./hand.js" */

/**
 * What a page does about the player's input.
 * @typedef {object} Handlers
 * @property {(move: string) => void} onMove
 * @property {() => void} onChange The chosen tile has changed. The page draws the board again, by calling `set`.
 * @property {(tile: string) => void} onMisfit The player tried a tile that has no place.
 * @property {(places: string[]) => boolean} isOneTap Whether a tap plays a tile that has these places, on the first.
 * @property {(tile: string) => void} [onPick] A tap has chosen a tile, and a place is wanted next.
 * @property {() => boolean} [asksFirst] Whether a move is only proposed, and waits for the page to confirm it.
 * @property {() => void} [onPropose]
 */

export class PlayableBoard extends Board {
  /** The tile for which places are offered. @type {string | null} */
  selected = null;
  /** A move that lies on the table, but is not made until the player confirms it. @type {string | null} */
  proposed = null;
  /** The only place that is offered for the selected tile, as after a hint. @type {string | undefined} */
  #suggested;
  /** The moves that may be made now. @type {string[]} */
  #legal = [];
  /** Where the tile was when the player let go of it. @type {DOMRect | undefined} */
  #origin;
  #page;

  /** @param {Handlers & HandOwner} page @param {Furniture} [furniture] */
  constructor(page, furniture) {
    super({ ...furniture, onPlace: (place) => this.selected && this.place(this.selected, place) });
    this.#page = page;
    this.hand = new Hand(page);
    this.hand.node.addEventListener("click", ({ target }) => {
      const tile = this.hand.tileAt(target);
      if (tile) this.tap(tile);
    });
    enableDragging(this);
  }

  /** @param {BoardState} state */
  set(state) {
    const { position, canMove = false, held = position.hand, limits } = state;
    this.#legal = canMove ? position.legal : [];
    const places = this.placesFor(this.selected);
    if (!places.length) this.selected = null;
    if (!this.#legal.includes(this.proposed ?? "")) this.proposed = null;
    const { selected, proposed } = this;

    // The table is drawn last, since it gets the space that the others leave.
    this.drawScoreboard(state);
    const fitting = position.hand.filter((tile) => this.placesFor(tile).length);
    this.hand.set({ round: position.round, held, shown: position.hand, fitting, selected, canMove });
    this.drawTable(
      {
        position: proposed ? { ...position, moves: [...position.moves, proposed] } : position,
        limits: state.matchesHand ? { ...limits, largest: this.hand.half } : limits,
        origin: this.#origin ?? state.origin,
        isUnsent: state.isUnsent || proposed !== null,
      },
      { tile: selected, places: proposed ? [] : places.filter((place) => place === (this.#suggested ?? place)) },
    );
    this.#origin = undefined;
  }

  /** A lead has one place, the empty string. @param {string | null} tile */
  placesFor(tile) {
    return this.#legal.flatMap((move) => (move.split("@")[0] === tile ? (move.split("@")[1] ?? "") : []));
  }

  /** @param {string} tile */
  tap(tile) {
    const places = this.placesFor(tile);
    const isSelected = tile === this.selected;
    if (isSelected && this.proposed) return;
    if (!places.length) this.refuse(tile);
    else if (isSelected && this.#suggested !== undefined) this.place(tile, this.#suggested);
    else if (this.#page.isOneTap(places)) this.place(tile, places[0]);
    else if (isSelected) this.select(null);
    else {
      this.select(tile);
      this.#page.onPick?.(tile);
      if (this.hand.node.querySelector(":focus-visible")) find("[data-place]", this.table).focus();
    }
  }

  /** @param {string | null} tile @param {string} [suggested] The only place to offer for it. */
  select(tile, suggested) {
    [this.selected, this.#suggested, this.proposed] = [tile, suggested, null];
    this.#page.onChange();
  }

  /** @param {string} tile One that has no place. */
  refuse(tile) {
    this.#page.onMisfit(tile);
  }

  /** Makes the move, or proposes it. @param {string} tile @param {string} place @param {DOMRect} [origin] */
  place(tile, place, origin = this.hand.boxOf(tile)) {
    if (!this.#page.asksFirst?.()) return this.lay(tile, place, origin);
    [this.selected, this.#suggested, this.proposed, this.#origin] = [tile, undefined, moveOf(tile, place), origin];
    this.#page.onChange();
    this.#page.onPropose?.();
  }

  /** Makes the move without asking. @param {string} tile @param {string} place @param {DOMRect} [origin] */
  lay(tile, place, origin = this.hand.boxOf(tile)) {
    this.#origin = origin;
    this.#page.onMove(moveOf(tile, place));
  }
}

/** @param {string} tile @param {string} place */
const moveOf = (tile, place) => (place ? `${tile}@${place}` : tile);
