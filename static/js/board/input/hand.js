// The player's tiles, in the order and the way round that they left them.

import { element, find } from "../../lib/dom.js";
import { gettext } from "../../lib/i18n.js";
import { createTile, halvesOf, tileLabel } from "../tile.js";
import { fit, inOrder, moved, sorted } from "./arrangement.js";

/** @import {Arrangement} from "./arrangement.js" */

/**
 * @typedef {object} HandState
 * @property {number} round
 * @property {string[]} held
 * @property {string[]} shown The tiles that are held, less any that is on its way to the table.
 * @property {string[]} fitting
 * @property {string | null} selected
 * @property {boolean} canMove
 */

/**
 * @typedef {object} HandOwner
 * @property {(round: number) => Arrangement | undefined} [savedArrangement]
 * @property {(round: number, arrangement: Arrangement) => void} [onArrange]
 */

export class Hand {
  node = find("#hand");
  /** @type {Map<string, HTMLButtonElement>} */
  buttons = new Map();
  /** @type {string[]} */
  order = [];
  /** @type {string[]} */
  #flipped = [];
  /** @type {HandState} */
  #state = { round: 0, held: [], shown: [], fitting: [], selected: null, canMove: false };
  /** The hand's space never shrinks within a round, so that the table does not jump as tiles are played. */
  #depth = 0;
  #size = fit(0, { width: 0, height: 0, largest: 0 }, false);
  #owner;

  /** @param {HandOwner} owner */
  constructor(owner) {
    this.#owner = owner;
    new ResizeObserver(() => requestAnimationFrame(() => this.#state.round && this.#draw())).observe(this.node);
    this.node.addEventListener("focusin", () => this.#keepOneTabStop());
  }

  /** @param {HandState} state */
  set(state) {
    const isNewRound = state.round !== this.#state.round;
    this.#state = state;
    if (!isNewRound) return this.#draw();
    const { order, flipped } = this.#owner.savedArrangement?.(state.round) ?? {
      order: sorted(state.held),
      flipped: [],
    };
    this.releaseSpace();
    this.arrange(order, flipped);
  }

  /** Lets the hand shrink when it is next drawn. Call it when the page's layout has changed. */
  releaseSpace() {
    this.#depth = 0;
  }

  /** The size of half a tile in pixels, once there have been tiles on screen. */
  get half() {
    return this.#depth ? this.#size.half : undefined;
  }

  /** @param {EventTarget | null} target */
  tileAt(target) {
    return [...this.buttons].find(([, button]) => target instanceof Node && button.contains(target))?.[0];
  }

  /** @param {string} tile */
  boxOf(tile) {
    return this.buttons.get(tile)?.children[0].getBoundingClientRect();
  }

  /** @param {string} tile @param {number} index */
  move(tile, index) {
    this.arrange(moved(this.order, tile, Math.max(0, index)), this.#flipped);
  }

  /** @param {string} tile */
  flip(tile) {
    const others = this.#flipped.filter((other) => other !== tile);
    this.arrange(this.order, others.length < this.#flipped.length ? others : [...others, tile]);
  }

  sort() {
    this.arrange(sorted(this.order), []);
  }

  /** @param {string[]} order @param {string[]} flipped */
  arrange(order, flipped) {
    [this.order, this.#flipped] = [order, flipped];
    this.#draw();
    this.#owner.onArrange?.(this.#state.round, { order: this.order, flipped });
  }

  #draw() {
    const { held, shown, canMove } = this.#state;
    // A tile that is on its way to the table keeps its place in the order, in case it is sent back.
    this.order = inOrder(this.order, held);
    this.#measure(held.length);
    for (const [tile, button] of this.buttons) {
      if (shown.includes(tile)) continue;
      button.remove();
      this.buttons.delete(tile);
    }
    const focused = this.tileAt(document.activeElement);
    inOrder(this.order, shown).forEach((tile, index) => {
      const button = this.#button(tile);
      if (this.node.children[index] !== button) this.node.insertBefore(button, this.node.children[index] ?? null);
    });
    if (focused) this.buttons.get(focused)?.focus();
    this.node.classList.toggle("choosing", canMove);
    this.#keepOneTabStop();
  }

  /** @param {number} count */
  #measure(count) {
    // clientWidth may round up, and so promise room for one more tile in a row. A hidden hand has no width.
    const width = Math.floor(this.node.getBoundingClientRect().width);
    if (!width) return;
    const style = getComputedStyle(this.node);
    const largest = parseFloat(style.getPropertyValue("--largest"));
    const upright = parseFloat(style.getPropertyValue("--upright")) > 0;
    // When the hand is beside the table it has no max-height, and fills the space that is left there.
    const most = parseFloat(style.maxHeight) || this.node.clientHeight - 6;
    this.#size = fit(count, { width, height: most, largest }, upright);
    const { half, cellWidth, cellHeight, height } = this.#size;
    const depth = (this.#depth = Math.max(Math.min(this.#depth, most), height));
    // Margins even out the rows, so that six tiles lie three and three, and not five and one.
    const abreast = Math.ceil(count / (height / cellHeight || 1));
    const spare = Math.max(0, Math.floor((width - abreast * cellWidth) / 2) - 1);
    for (const [name, pixels] of Object.entries({ half, across: cellWidth, down: cellHeight, depth, spare })) {
      this.node.style.setProperty(`--${name}`, `${pixels}px`);
    }
  }

  /** @param {string} tile */
  #button(tile) {
    const button = this.buttons.get(tile) ?? element("button", { type: "button", "data-hand-tile": tile });
    this.buttons.set(tile, button);
    const { vertical } = this.#size;
    const [first, second] = this.#flipped.includes(tile) ? halvesOf(tile).reverse() : halvesOf(tile);
    if (button.dataset.lie !== `${first} ${vertical}`) {
      button.dataset.lie = `${first} ${vertical}`;
      button.replaceChildren(createTile(tile, { first, vertical }));
    }
    const fits = this.#state.fitting.includes(tile);
    const label = tileLabel(`${first}-${second}`);
    button.classList.toggle("fits", fits);
    button.setAttribute("aria-label", fits ? gettext("%(tile)s, fits", { tile: label }) : label);
    button.setAttribute("aria-pressed", String(tile === this.#state.selected));
    return button;
  }

  #keepOneTabStop() {
    const buttons = [...this.node.querySelectorAll("button")];
    const stop = this.node.querySelector(":focus") ?? this.node.querySelector(".fits") ?? buttons[0];
    for (const button of buttons) button.tabIndex = button === stop ? 0 : -1;
  }
}
