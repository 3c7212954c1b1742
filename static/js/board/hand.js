// My tiles, in the order and way round that I left them.

import { element, find } from "../lib/dom.js";
import { gettext } from "../lib/i18n.js";
import { note, recall } from "../room/notes.js";
import { fit, inOrder, moved, sorted } from "./arrangement.js";
import { createTile, halvesOf, tileLabel } from "./tile.js";

/** @import {Room} from "../room/room.js" */

export class Hand {
  node = find("#hand");
  /** @type {string | null} */
  selected = null;
  /** @type {Map<string, HTMLButtonElement>} */
  buttons = new Map();
  /** @type {string[]} */
  order = [];
  /** @type {string[]} */
  #flipped = [];
  #round = 0;
  /** The hand's space never shrinks within a round, so that the table does not jump as tiles are played. */
  #depth = 0;
  #size = fit(0, { width: 0, height: 0, largest: 0 }, false);
  #room;

  /** @param {Room} room */
  constructor(room) {
    this.#room = room;
    addEventListener("resize", () => (this.#depth = 0));
    new ResizeObserver(() => requestAnimationFrame(() => room.state.round && this.draw())).observe(this.node);
    this.node.addEventListener("focusin", () => this.#keepOneTabStop());
  }

  /** Of the tiles, once there have been some on screen. */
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

  /** @param {string} tile */
  placesFor(tile) {
    const legal = this.#room.myTurn ? this.#room.shown.legal : [];
    return legal.flatMap((move) => (move.split("@")[0] === tile ? (move.split("@")[1] ?? "") : []));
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
    this.#room.emit("announce", this.order.map(tileLabel).join(", "));
  }

  /** @param {string[]} order @param {string[]} flipped */
  arrange(order, flipped) {
    [this.order, this.#flipped] = [order, flipped];
    note(this.#room.state.code, { hand: { round: this.#round, order, flipped } });
    this.draw();
    this.#room.emit("arranged");
  }

  draw() {
    const { state, shown, myTurn, pending } = this.#room;
    if (state.round !== this.#round) {
      const kept = recall(state.code).hand;
      const { order, flipped } = kept?.round === state.round ? kept : { order: sorted(state.hand), flipped: [] };
      [this.#round, this.#depth, this.order, this.#flipped] = [state.round, 0, order, flipped];
      this.arrange(order, flipped);
      return;
    }
    // A tile that is on its way to the table keeps its place in the order, in case it is sent back.
    this.order = inOrder(this.order, state.hand);
    this.#measure(state.hand.length);
    for (const [tile, button] of this.buttons) {
      if (shown.hand.includes(tile)) continue;
      button.remove();
      this.buttons.delete(tile);
    }
    const focused = this.tileAt(document.activeElement);
    inOrder(this.order, shown.hand).forEach((tile, index) => {
      const button = this.#button(tile);
      if (this.node.children[index] !== button) this.node.insertBefore(button, this.node.children[index] ?? null);
    });
    if (focused) this.buttons.get(focused)?.focus();
    this.node.classList.toggle("choosing", myTurn && !pending);
    this.#keepOneTabStop();
  }

  /** @param {number} count */
  #measure(count) {
    // clientWidth may round up, and promise room for one more tile in a row. Behind a sheet there is none at all.
    const width = Math.floor(this.node.getBoundingClientRect().width);
    if (!width) return;
    const style = getComputedStyle(this.node);
    const largest = parseFloat(style.getPropertyValue("--largest"));
    const upright = parseFloat(style.getPropertyValue("--upright")) > 0;
    // Beside the table it has no limit of its own, and fills what the lines above it leave.
    const most = parseFloat(style.maxHeight) || this.node.clientHeight - 6;
    this.#size = fit(count, { width, height: most, largest }, upright);
    const { half, cellWidth, cellHeight, height } = this.#size;
    const depth = (this.#depth = Math.max(Math.min(this.#depth, most), height));
    for (const [name, pixels] of Object.entries({ half, across: cellWidth, down: cellHeight, depth })) {
      this.node.style.setProperty(`--${name}`, `${pixels}px`);
    }
    find("#toasts").style.setProperty("--above-hand", `${depth + 70}px`);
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
    const fits = this.placesFor(tile).length > 0;
    const label = tileLabel(`${first}-${second}`);
    button.classList.toggle("fits", fits);
    button.setAttribute("aria-label", fits ? gettext("%(tile)s, fits", { tile: label }) : label);
    button.setAttribute("aria-pressed", String(tile === this.selected));
    return button;
  }

  #keepOneTabStop() {
    const buttons = [...this.node.querySelectorAll("button")];
    const stop = this.node.querySelector(":focus") ?? this.node.querySelector(".fits") ?? buttons[0];
    for (const button of buttons) button.tabIndex = button === stop ? 0 : -1;
  }
}
