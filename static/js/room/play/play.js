// Making a move: choosing a tile and a place, drawing, passing, and asking for a hint.

import { find } from "../../lib/dom.js";
import { gettext } from "../../lib/i18n.js";
import { preferences, wants } from "../../lib/storage.js";
import { DOUBLE_TAP_MS } from "../../lib/taps.js";
import { whyHalted, whyNot } from "../../board/advice.js";
import { Hand } from "../../board/hand.js";
import { createSurface } from "../../board/surface/surface.js";
import { lazy } from "../lazy.js";
import { confirmThen } from "../menu.js";
import { Boneyard } from "./boneyard.js";

/** @import {Room} from "../room.js" */
/** @import {Seats} from "../seats.js" */

const AUTOMATIC_MS = 600;
const LARGE_PRINT_ZOOM = 1.3;
/** With nothing left to tap, the whole table matters more than the size of its tiles. */
const SMALLEST_AT_ROUND_END = 14;
const SHORT_SCREEN = "(max-height: 37.5rem)";
const DESKTOP = "(min-width: 44rem) and (min-height: 32.01rem)";

export class Play {
  drawButton = /** @type {HTMLButtonElement} */ (find("#draw"));
  passButton = /** @type {HTMLButtonElement} */ (find("#pass"));
  hintButton = /** @type {HTMLButtonElement} */ (find("#hint"));
  /** A move that lies on the table, but is not sent until the player says so. @type {string | null} */
  proposed = null;
  #table = find("[data-table]");
  /** @type {DOMRect | undefined} */
  #origin;
  /** @type {string | undefined} */
  #hintedPlace;
  /** A timer that runs while my last move is so recent that another would be the second half of a double tap. */
  #settling = 0;
  #automatic = 0;
  /** The last `seq` that was drawn, by which a live move is told from a page that is catching up. */
  #drawnAt = NaN;
  #room;
  #seats;

  /** @param {Room} room @param {Seats} seats */
  constructor(room, seats) {
    this.#room = room;
    this.#seats = seats;
    this.hand = new Hand(room);
    this.boneyard = new Boneyard(room, () => this.make("draw"));
    this.surface = createSurface(this.#table, {
      seat: seats.node,
      boneyard: this.boneyard.node,
      onPlace: (place) => this.hand.selected && this.place(this.hand.selected, place),
    });
    this.hand.node.addEventListener("click", (event) => {
      const tile = this.hand.tileAt(event.target);
      if (tile) this.tap(tile);
    });
    this.drawButton.onclick = () => this.make("draw");
    this.passButton.onclick = () => this.make("pass");
    /** @type {Promise<typeof import("./hint.js")> | undefined} */
    let hints;
    const askForHint = () => {
      const { seq } = room.state;
      if (room.send("hint")) (hints ??= lazy(import("./hint.js"))).then((it) => it.awaitHint(room, seq));
    };
    this.hintButton.onclick = () => {
      const { question = "", yes = "" } = this.hintButton.dataset;
      if (room.state.solo === "counts") confirmThen(question, [{ label: yes, action: askForHint }]);
      else askForHint();
    };
    find("#sort").onclick = () => this.hand.sort();
    find("#confirm-move").onclick = () => this.proposed && this.make(this.proposed);
    find("#take-back").onclick = () => this.select(null);
    addEventListener("resize", () => this.#draw());
    room.on("hint", async (hint) => (await hints)?.showHint(room, this, hint));
    room.on("change", () => this.#draw());
  }

  get isSettling() {
    return Boolean(this.#settling);
  }

  /** @param {string} tile */
  tap(tile) {
    const places = this.hand.placesFor(tile);
    const hinted = tile === this.hand.selected ? this.#hintedPlace : undefined;
    if (this.proposed && tile === this.hand.selected) return;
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
    this.proposed = null;
    this.#room.emit("change");
  }

  /** With no question asked. @param {string} tile @param {string} place */
  lay(tile, place) {
    this.#origin = this.hand.boxOf(tile);
    this.make(`${tile}@${place}`);
  }

  /** @param {string} tile @param {string} place @param {DOMRect} [origin] */
  place(tile, place, origin = this.hand.boxOf(tile)) {
    this.#origin = origin;
    const move = place ? `${tile}@${place}` : tile;
    if (!wants("confirmMoves")) return this.make(move);
    [this.hand.selected, this.#hintedPlace, this.proposed] = [tile, undefined, move];
    this.#room.emit("say", "");
    this.#room.emit("change");
    // The button is described by the question, which a screen reader then says.
    find("#confirm-move").focus();
  }

  /** @param {string} tile */
  explain(tile) {
    const room = this.#room;
    if (room.pending) return;
    this.select(null);
    const offTurn = gettext("It is not your turn. Drag tiles to arrange them; flick one to turn it round.");
    room.emit("say", room.myTurn ? whyNot(room.state, tile) : whyHalted(room.state) || offTurn);
  }

  /** @param {string} move */
  make(move) {
    clearTimeout(this.#settling);
    this.#settling = setTimeout(() => {
      this.#settling = 0;
      this.#room.emit("change");
    }, DOUBLE_TAP_MS);
    this.#room.emit("say", "");
    this.#room.play(move);
  }

  #draw() {
    const { shown, myTurn } = this.#room;
    const { hand } = this;
    if (!shown.round) return;
    const legal = myTurn ? shown.legal : [];
    const places = hand.selected ? hand.placesFor(hand.selected) : [];
    if (!places.length) hand.selected = null;
    if (this.proposed && !legal.includes(this.proposed)) this.proposed = null;
    const playing = shown.phase === "playing" && shown.seat !== null;
    this.#drawButtons(playing);
    hand.draw();
    this.#drawTable(places.filter((place) => place === (this.#hintedPlace ?? place)));
    this.#moveAutomatically(legal[0]);
  }

  /** @param {string[]} places */
  #drawTable(places) {
    const { shown } = this.#room;
    const { proposed, hand } = this;
    const mover = shown.movers[shown.moves.length - 1];
    const isLive = shown.seq === this.#drawnAt + 1 && shown.moves.length > 0 && !document.hidden;
    const isUnsent = this.#room.hasUnsentMove && shown.moves.length > this.#room.state.moves.length;
    this.#table.classList.toggle("proposing", proposed !== null || isUnsent);
    this.surface.update(proposed ? { ...shown, moves: [...shown.moves, proposed] } : shown, {
      places: proposed ? [] : places,
      origin: this.#origin ?? (isLive ? this.#seats.tilesOf(mover) : null),
      tile: hand.selected,
      zoom: preferences().large ? LARGE_PRINT_ZOOM : 1,
      smallest: shown.sheet ? SMALLEST_AT_ROUND_END : undefined,
      isShortScreen: matchMedia(SHORT_SCREEN).matches,
      largest: shown.seat !== null && matchMedia(DESKTOP).matches ? hand.half : undefined,
    });
    [this.#origin, this.#drawnAt] = [undefined, shown.seq];
  }

  /** @param {boolean} playing */
  #drawButtons(playing) {
    const { shown, state, myTurn } = this.#room;
    const legal = myTurn ? shown.legal : [];
    const forced = myTurn ? state.legal[0] : "";
    const passes = forced === "pass" || !shown.boneyard || !shown.rules.draws;
    this.drawButton.hidden = !playing || passes;
    this.passButton.hidden = !playing || !passes;
    this.drawButton.disabled = this.isSettling || legal[0] !== "draw";
    this.passButton.disabled = this.isSettling || legal[0] !== "pass";
    // It keeps its place between my turns, so that the buttons beside it do not jump.
    if (myTurn || !playing) this.hintButton.hidden = !this.#room.may("hint");
    this.hintButton.disabled = !legal[0]?.includes("-");
    find("#sort").hidden = !playing;
    find("#proposal").hidden = !this.proposed;
    find("#status").classList.toggle("forced", forced === "draw" || forced === "pass");
    find("#status").classList.toggle("proposing", this.proposed !== null);
  }

  /** @param {string | undefined} move */
  #moveAutomatically(move) {
    const { autoDraw, autoPass } = preferences();
    const isWanted = (move === "draw" && autoDraw) || (move === "pass" && autoPass);
    // A coach needs time to say why.
    if (isWanted && !this.#room.state.coach) {
      this.#automatic ||= setTimeout(() => this.make(move), AUTOMATIC_MS);
    } else {
      clearTimeout(this.#automatic);
      this.#automatic = 0;
    }
  }
}
