// At a round's end the leftover hands turn over where they lie, and their pips count up into the scores.

import { element } from "../../lib/dom.js";
import { ngettext } from "../../lib/i18n.js";
import { clamp } from "../../lib/numbers.js";
import { flightTime, pace } from "../../board/motion.js";
import { NUMERAL_HALF, createTile } from "../../board/tile.js";

/** @import {Sheet} from "../../lib/protocol.js" */
/** @import {Room} from "../room.js" */
/** @import {Seats} from "../seats.js" */

/** Even with no motion, the last tile is seen on the table before the sheet comes. */
const LEAST_PAUSE_MS = 450;
const TURN_OVER_MS = 500;
const COUNT_MS = 1100;
const LINGER_MS = 700;

/** It is hidden from screen readers, since the sheet says the same. @param {string[]} tiles @param {number} pips @param {boolean} isUpright */
function leftoverHand(tiles, pips, isUpright) {
  const faces = tiles.map((tile) => createTile(tile, { vertical: isUpright }));
  // Scripts look for played tiles by `data-tile`, so these must not have it.
  for (const tile of faces) tile.removeAttribute("data-tile");
  const sum = element("b", { class: "pips", "data-pips": pips }, `${pips}`);
  const label = element("small", {}, sum, element("span", {}, ngettext("pip", "pips", pips)));
  const hand = element("span", { class: "leftover-hand", "aria-hidden": "true" }, element("span", {}, ...faces), label);
  hand.style.setProperty("--tiles", `${tiles.length}`);
  return hand;
}

/** The largest half at which lying tiles fit a box. @param {number} count @param {Element} box */
function halfToFit(count, { clientWidth, clientHeight }) {
  let half = 36;
  const needed = () => Math.ceil(count / Math.floor(clientWidth / (2 * half + 1))) * (half + 1);
  while (half > 5 && needed() > clientHeight) half--;
  return half;
}

export class Reveal {
  /** While the last tile lands, and at a match's end until the count is done, no sheet opens. */
  isPausing = false;
  #isLanding = false;
  #round = 0;
  /** How far the count has got, from 0 to 1. */
  #counted = 1;
  #room;
  #seats;
  /** @type {Map<number, HTMLElement>} */
  #hands = new Map();
  #sizes = new ResizeObserver((boxes) => {
    for (const { target } of boxes) {
      const half = halfToFit(target.children.length, target);
      /** @type {HTMLElement} */ (target).style.setProperty("--half", `${half}px`);
      target.classList.toggle("tiny", half < NUMERAL_HALF);
    }
  });

  /** @param {Room} room @param {Seats} seats */
  constructor(room, seats) {
    this.#room = room;
    this.#seats = seats;
  }

  /** For a round that ends before the player's eyes. */
  begin() {
    if (document.hidden) return;
    const isLast = this.#room.state.phase === "finished";
    const landed = Math.max(2 * flightTime(), LEAST_PAUSE_MS);
    const countFrom = performance.now() + landed + TURN_OVER_MS * pace();
    [this.isPausing, this.#isLanding, this.#counted] = [true, true, pace() ? 0 : 1];
    /** @param {number} ms @param {() => void} step */
    const after = (ms, step) =>
      setTimeout(() => {
        step();
        this.#room.emit("change");
      }, ms);
    after(landed, () => ([this.#isLanding, this.isPausing] = [false, isLast]));
    if (isLast) after(landed + (TURN_OVER_MS + COUNT_MS + LINGER_MS) * pace(), () => (this.isPausing = false));
    if (!pace()) return;
    const counting = setInterval(() => {
      this.#counted = clamp((performance.now() - countFrom) / (COUNT_MS * pace() || 1), 0, 1);
      if (this.#counted === 1) clearInterval(counting);
      this.#count();
    }, 50);
  }

  draw() {
    const { sheet, round } = this.#room.state;
    if (!sheet || round !== this.#round) {
      for (const [seat, hand] of this.#hands) {
        hand.remove();
        this.#seats.node(seat).classList.remove("revealed");
      }
      this.#hands.clear();
      this.#sizes.disconnect();
    }
    this.#round = round;
    if (sheet && !this.#isLanding) sheet.hands.forEach((_, seat) => this.#lay(sheet, seat));
    this.#count();
  }

  /** @param {Sheet} sheet @param {number} seat */
  #lay({ hands, pips }, seat) {
    if (!hands[seat].length) return;
    const node = this.#seats.node(seat);
    const track = node.closest(".train")?.querySelector(".train-track");
    const hand = this.#hands.get(seat) ?? leftoverHand(hands[seat], pips[seat], !track);
    if (hand.isConnected) return;
    hand.classList.toggle("turning", !this.#hands.has(seat) && this.#counted < 1);
    this.#hands.set(seat, hand);
    node.classList.add("revealed");
    if (!track) return node.append(hand);
    track.prepend(hand);
    this.#sizes.observe(hand.children[0]);
  }

  /** The true figures stay in the page; the running ones are drawn over them. */
  #count() {
    const { sheet } = this.#room.state;
    for (const node of /** @type {NodeListOf<HTMLElement>} */ (
      document.querySelectorAll("[data-score-of], [data-pips]")
    )) {
      const { scoreOf, pips } = node.dataset;
      const added = pips ? Number(pips) : (sheet?.bonus[Number(scoreOf)] ?? 0);
      const running = Math.round(Number(node.textContent) - added * (1 - this.#counted));
      if (sheet && added && this.#counted < 1) node.dataset.counting = `${running}`;
      else delete node.dataset.counting;
    }
  }
}
