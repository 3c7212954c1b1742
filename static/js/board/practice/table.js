// The real table and hand, for one position outside any match. The server says what is legal.

import { find } from "../../lib/dom.js";
import { gettext } from "../../lib/i18n.js";
import { preferences } from "../../lib/storage.js";
import { write } from "../../lib/widgets.js";
import { note } from "../../room/notes.js";
import { advice, whyNot } from "../advice.js";
import { enableDragging } from "../drag.js";
import { Hand } from "../hand.js";
import { createSurface, loadSurface } from "../surface/surface.js";
import { drawPast, drawSeats } from "./clues.js";

/** @import {State} from "../../lib/protocol.js" */
/** @typedef {State & {seat: number, stuck: {passed: number[], drew: number[]}[]}} Scene */
/** @typedef {Pick<State, "moves" | "movers" | "points" | "turn" | "scores" | "hand" | "legal" | "table">} Frame */

/** Every tile may matter, so the whole table comes before the size of its tiles. */
const SMALLEST_HALF = 14;
/** The hand keeps its order under a room's code. All positions share this one, so none crowds out a room's notes. */
const CODE = "practice";
/** @type {Record<string, number>} */
const STEPS = { ArrowLeft: -1, ArrowUp: -1, ArrowRight: 1, ArrowDown: 1 };

/** @param {string} selector @param {number} step */
function focusNext(selector, step) {
  const nodes = [.../** @type {NodeListOf<HTMLElement>} */ (document.querySelectorAll(selector))];
  nodes.at((nodes.findIndex((node) => node === document.activeElement) + step) % nodes.length)?.focus();
}

export class PracticeTable {
  /** As much of a room as the hand reads. */
  #room;
  #onMove;
  #isOneTap;
  /** @type {DOMRect | undefined} */
  #origin;

  /**
   * @param {Scene} scene
   * @param {{onMove(move: string): void, isOneTap?: boolean}} how A move that cannot be undone takes a second tap.
   */
  static async open(scene, how) {
    await loadSurface(scene.rules.surface);
    return new PracticeTable(scene, how);
  }

  /** @param {Scene} scene @param {{onMove(move: string): void, isOneTap?: boolean}} how */
  constructor(scene, { onMove, isOneTap = false }) {
    /** @type {Scene} */
    const state = { ...scene, code: CODE, events: [], sheet: null };
    this.#room = { state, shown: state, myTurn: false, pending: null, emit() {} };
    this.#onMove = onMove;
    this.#isOneTap = isOneTap;
    note(CODE, { hand: undefined });
    find("#board").classList.toggle("numerals", preferences().numerals ?? preferences().large);
    find("#board").toggleAttribute("data-crowded", state.players.length > 2);
    this.hand = new Hand(/** @type {any} */ (this.#room));
    this.surface = createSurface(find("[data-table]"), {
      onPlace: (place) => this.hand.selected && this.place(this.hand.selected, place),
    });
    this.hand.node.addEventListener("click", (event) => {
      const tile = this.hand.tileAt(event.target);
      if (tile) this.tap(tile);
    });
    find("#board").addEventListener("keydown", (event) => this.#onKey(event));
    enableDragging(/** @type {any} */ (this));
    drawPast(state);
  }

  get isBusy() {
    return find("#board").hasAttribute("data-busy");
  }

  /** The position on show. */
  get shown() {
    return this.#room.shown;
  }

  /** Show a position and take a move in it. @param {Partial<Frame>} [frame] By default, the first. */
  ask(frame = {}) {
    this.#show(frame, true);
    const start = this.#isOneTap ? gettext("Tap a tile to lay it.") : gettext("Tap a tile, then where it goes.");
    this.say(advice(this.shown) || start);
  }

  /** Show a position, to be looked at only. @param {Partial<Frame>} frame @param {string} caption */
  present(frame, caption) {
    this.#show(frame, false);
    this.say(caption);
  }

  /**
   * Take no other move until the server has answered. If it fails, say why and take one again.
   * @template Answer
   * @param {() => Promise<Answer>} request
   * @returns {Promise<Answer | null>} Null if it failed, or if another is under way.
   */
  async during(request) {
    const board = find("#board");
    if (this.isBusy) return null;
    board.toggleAttribute("data-busy", true);
    try {
      return await request();
    } catch (error) {
      this.select(null);
      this.say(/** @type {Error} */ (error).message);
      return null;
    } finally {
      board.removeAttribute("data-busy");
    }
  }

  /** @param {string} words */
  say(words) {
    write(find("#prompt"), words);
  }

  /** On a small screen, scroll towards the hand. @param {string} keep A selector: what must not leave the screen. */
  showHand(keep) {
    const hidden = find("#board").getBoundingClientRect().bottom - innerHeight;
    scrollBy(0, Math.max(0, Math.min(hidden, find(keep).getBoundingClientRect().top)));
  }

  focusHand() {
    const { node } = this.hand;
    const tile = node.querySelector(".fits") ?? document.querySelector("#done:not([hidden])");
    if (tile instanceof HTMLElement) tile.focus({ preventScroll: true });
  }

  /** @param {string} tile */
  tap(tile) {
    const places = this.hand.placesFor(tile);
    if (!places.length) this.explain(tile);
    else if (this.#isOneTap && places.length === 1) this.place(tile, places[0]);
    else if (tile === this.hand.selected) this.select(null);
    else {
      this.select(tile);
      this.say(gettext("Now tap where %(tile)s goes.", { tile }));
      if (this.hand.node.querySelector(":focus-visible")) find("[data-place]").focus();
    }
  }

  /** @param {string | null} tile */
  select(tile) {
    if (this.hand.selected && !tile) this.ask(this.shown);
    this.hand.selected = tile;
    this.#draw();
  }

  /** @param {string} tile @param {string} place @param {DOMRect} [origin] */
  place(tile, place, origin = this.hand.boxOf(tile)) {
    this.#origin = origin;
    this.#onMove(place ? `${tile}@${place}` : tile);
  }

  /** @param {string} tile */
  explain(tile) {
    if (!this.#room.myTurn) return;
    this.select(null);
    this.say(whyNot(this.shown, tile));
  }

  /** @param {Partial<Frame>} frame @param {boolean} myTurn */
  #show(frame, myTurn) {
    Object.assign(this.#room, { shown: { ...this.#room.state, ...frame }, myTurn });
    this.hand.selected = null;
    find("#done").hidden = !myTurn || !this.shown.legal.includes("done");
    drawSeats(this.shown);
    this.#draw(this.#origin);
    this.#origin = undefined;
  }

  /** @param {DOMRect} [origin] */
  #draw(origin) {
    const tile = this.hand.selected;
    this.hand.draw();
    const places = tile ? this.hand.placesFor(tile) : [];
    this.surface.update(this.shown, { places, tile, origin, smallest: SMALLEST_HALF });
  }

  /** @param {KeyboardEvent} event */
  #onKey(event) {
    const { key, target, shiftKey } = event;
    const { hand } = this;
    const [tile, step] = [hand.tileAt(target), STEPS[key]];
    if (event.altKey || event.ctrlKey || event.metaKey) return;
    // A key that is held down must not choose a tile and then play it.
    if (event.repeat && !step && key !== "Tab") return event.preventDefault();
    if (step && tile && shiftKey) hand.move(tile, hand.order.indexOf(tile) + step);
    else if (step && tile) focusNext("#hand button", step);
    else if (step && target instanceof Element && target.matches("[data-place]")) focusNext("[data-place]", step);
    else if (key === "Escape" && hand.selected) {
      hand.buttons.get(hand.selected)?.focus();
      this.select(null);
    } else return;
    event.preventDefault();
  }
}
