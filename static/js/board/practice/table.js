// The board with one position on it, outside any match. The server says what is legal.

import { find } from "../../lib/dom.js";
import { gettext } from "../../lib/i18n.js";
import { wants } from "../../lib/storage.js";
import { write } from "../../lib/widgets.js";
import { advice, whyNot } from "../advice.js";
import { WHOLE_TABLE, loadBoard } from "../board.js";
import { enableKeys } from "../input/keys.js";
import { PlayableBoard } from "../input/playable-board.js";
import { drawPast, drawSeats } from "./clues.js";

/** @import {State} from "../../lib/protocol.js" */
/** @typedef {State & {seat: number, stuck: {passed: number[], drew: number[]}[]}} Scene */
/** @typedef {Pick<State, "moves" | "movers" | "points" | "turn" | "scores" | "hand" | "legal" | "table">} Frame */

/**
 * @typedef {object} Options
 * @property {(move: string) => void} onMove
 * @property {boolean} [isOneTap] Leave it off where a move cannot be undone, so that each takes a second tap.
 */

export class PracticeTable {
  /** The position that is on show. @type {Scene} */
  shown;
  #canMove = false;
  #hadSelection = false;
  #first;
  #isOneTap;
  #board;

  /** @param {Scene} scene @param {Options} options */
  static async open(scene, options) {
    await loadBoard(scene.rules);
    return new PracticeTable(scene, options);
  }

  /** @param {Scene} scene @param {Options} options */
  constructor(scene, { onMove, isOneTap = false }) {
    this.shown = this.#first = { ...scene, events: [], sheet: null };
    this.#isOneTap = isOneTap;
    this.#board = new PlayableBoard({
      onMove,
      onChange: () => {
        if (this.#hadSelection && !this.#board.selected) this.#prompt();
        this.#draw();
      },
      onMisfit: (tile) => {
        if (!this.#canMove) return;
        this.#board.select(null);
        this.say(whyNot(this.shown, tile));
      },
      onPick: (tile) => this.say(gettext("Now tap where %(tile)s goes.", { tile })),
      isOneTap: (places) => isOneTap && places.length === 1,
    });
    find("#board").classList.toggle("numerals", wants("numerals"));
    find("#board").toggleAttribute("data-crowded", scene.players.length > 2);
    enableKeys(this.#board, find("#board"));
    addEventListener("resize", () => this.#board.hand.releaseSpace());
    drawPast(this.#first);
  }

  get isBusy() {
    return find("#board").hasAttribute("data-busy");
  }

  /** Show a position and take a move in it. @param {Partial<Frame>} [frame] By default, the first. */
  ask(frame = {}) {
    this.#show(frame, true);
    this.#prompt();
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
      this.#board.select(null);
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
    const { node } = this.#board.hand;
    const tile = node.querySelector(".fits") ?? document.querySelector("#done:not([hidden])");
    if (tile instanceof HTMLElement) tile.focus({ preventScroll: true });
  }

  get #startsChain() {
    const { options, table, legal } = this.shown;
    return options.opening === "chain" && table?.only === "own_train" && legal.some((move) => move.includes("@"));
  }

  #prompt() {
    const start = this.#isOneTap ? gettext("Tap a tile to lay it.") : gettext("Tap a tile, then where it goes.");
    this.say((!this.#startsChain && advice(this.shown)) || start);
  }

  /** @param {Partial<Frame>} frame @param {boolean} canMove */
  #show(frame, canMove) {
    [this.shown, this.#canMove] = [{ ...this.#first, ...frame }, canMove];
    this.#board.selected = null;
    const mayStop = this.shown.legal.includes("done");
    find("#done").hidden = !canMove || !(mayStop || this.#startsChain);
    find("#done").toggleAttribute("disabled", !mayStop);
    drawSeats(this.shown);
    this.#draw();
  }

  #draw() {
    this.#board.set({ position: this.shown, held: this.#first.hand, canMove: this.#canMove, limits: WHOLE_TABLE });
    this.#hadSelection = this.#board.selected !== null;
  }
}
