// Making a move: choosing a tile and a place, drawing, passing, and asking for a hint.

import { find } from "../lib/dom.js";
import { gettext } from "../lib/i18n.js";
import { createSurface } from "../surface/surface.js";
import { whyNot } from "./advice.js";
import { Hand } from "./hand.js";
import { preferences } from "../room/memory.js";

/** @import {Room} from "../room/room.js" */

const DOUBLE_TAP_MS = 400;
const DOUBLE_TAP_PIXELS = 30;
const AUTOMATIC_MS = 600;

export class Play {
  drawButton = /** @type {HTMLButtonElement} */ (find("#draw"));
  passButton = /** @type {HTMLButtonElement} */ (find("#pass"));
  hintButton = /** @type {HTMLButtonElement} */ (find("#hint"));
  #table = find("[data-table]");
  /** @type {DOMRect | undefined} */
  #origin;
  /** @type {string | undefined} */
  #hintedPlace;
  /** A timer that runs while my last move is so recent that another would be the second half of a double tap. */
  #settling = 0;
  #automatic = 0;
  #room;

  /** @param {Room} room */
  constructor(room) {
    this.#room = room;
    this.hand = new Hand(room);
    this.surface = createSurface(this.#table, {
      onPlace: (place) => this.hand.selected && this.place(this.hand.selected, place),
    });
    this.hand.node.addEventListener("click", (event) => {
      const tile = this.hand.tileAt(event.target);
      if (tile) this.tap(tile);
    });
    this.drawButton.onclick = () => this.#make("draw");
    this.passButton.onclick = () => this.#make("pass");
    this.hintButton.onclick = () => room.send("hint");
    find("#sort").onclick = () => this.hand.sort();
    this.#swallowSecondTaps();
    room.on("hint", ({ seq, move }) => seq === room.state.seq && this.#showHint(move));
    room.on("change", () => this.#draw());
  }

  /** @param {string} tile */
  tap(tile) {
    const places = this.hand.placesFor(tile);
    const hinted = tile === this.hand.selected ? this.#hintedPlace : undefined;
    if (!places.length) this.explain(tile);
    else if (hinted !== undefined) this.place(tile, hinted);
    else if (places[0] === "" || (places.length === 1 && preferences().oneTap)) this.place(tile, places[0]);
    else if (tile === this.hand.selected) this.select(null);
    else {
      this.select(tile);
      if (this.hand.node.querySelector(":focus-visible")) find("[data-place]", this.#table).focus();
    }
  }

  /** @param {string | null} tile @param {string} [hintedPlace] */
  select(tile, hintedPlace) {
    this.hand.selected = tile;
    this.#hintedPlace = hintedPlace;
    this.#room.emit("change");
  }

  /** @param {string} tile @param {string} place @param {DOMRect} [origin] */
  place(tile, place, origin = this.hand.buttons.get(tile)?.children[0].getBoundingClientRect()) {
    this.#origin = origin;
    this.#make(place ? `${tile}@${place}` : tile);
  }

  /** @param {string} tile */
  explain(tile) {
    const room = this.#room;
    if (room.pending) return;
    this.select(null);
    const offTurn = gettext("It is not your turn. Drag tiles to arrange them; flick one to turn it round.");
    room.emit("say", room.myTurn ? whyNot(room.state, tile) : offTurn);
  }

  /** @param {string} move */
  #make(move) {
    clearTimeout(this.#settling);
    this.#settling = setTimeout(() => {
      this.#settling = 0;
      this.#room.emit("change");
    }, DOUBLE_TAP_MS);
    this.#room.emit("say", "");
    this.#room.play(move);
  }

  // After a move another tile slides under the finger, and a quick answer can make it playable.
  #swallowSecondTaps() {
    let last = { x: NaN, y: NaN };
    /** @param {MouseEvent} event */
    const filter = (event) => {
      const again = Math.hypot(event.clientX - last.x, event.clientY - last.y) < DOUBLE_TAP_PIXELS;
      if (this.#settling && again && event.detail) event.stopPropagation();
      else last = { x: event.clientX, y: event.clientY };
    };
    find("#stage").addEventListener("click", filter, true);
  }

  /** @param {string} move */
  #showHint(move) {
    const [tile, place = ""] = move.split("@");
    this.select(tile, place);
    this.#room.emit("say", gettext("Hint: play %(tile)s.", { tile }));
  }

  #draw() {
    const { shown, myTurn } = this.#room;
    const { hand } = this;
    if (!shown.round) return;
    const legal = myTurn ? shown.legal : [];
    const places = hand.selected ? hand.placesFor(hand.selected) : [];
    if (!places.length) hand.selected = null;
    hand.draw();
    this.surface.update(shown, {
      places: places.filter((place) => place === (this.#hintedPlace ?? place)),
      origin: this.#origin,
      tile: hand.selected,
    });
    this.#origin = undefined;

    const playing = shown.phase === "playing" && shown.seat !== null;
    const passes = legal[0] === "pass" || !shown.boneyard || shown.options.drawing === "never";
    this.drawButton.hidden = !playing || passes;
    this.passButton.hidden = !playing || !passes;
    this.drawButton.disabled = Boolean(this.#settling) || legal[0] !== "draw";
    this.passButton.disabled = Boolean(this.#settling) || legal[0] !== "pass";
    // It keeps its place between my turns, so that the buttons beside it do not jump.
    if (myTurn || !playing) this.hintButton.hidden = !this.#room.may("hint");
    this.hintButton.disabled = !legal[0]?.includes("-");
    find("#sort").hidden = !playing;
    this.#moveAutomatically(legal[0]);
  }

  /** @param {string | undefined} move */
  #moveAutomatically(move) {
    const { autoDraw, autoPass } = preferences();
    if ((move === "draw" && autoDraw) || (move === "pass" && autoPass)) {
      this.#automatic ||= setTimeout(() => this.#make(move), AUTOMATIC_MS);
    } else {
      clearTimeout(this.#automatic);
      this.#automatic = 0;
    }
  }
}
