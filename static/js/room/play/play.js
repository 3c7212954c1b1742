// Connects the board to the room, and adds the room's own controls: draw, pass, hint, sort and confirm.

import { find } from "../../lib/dom.js";
import { gettext } from "../../lib/i18n.js";
import { preferences, wants } from "../../lib/storage.js";
import { DOUBLE_TAP_MS } from "../../lib/taps.js";
import { whyHalted, whyNot } from "../../board/advice.js";
import { WHOLE_TABLE } from "../../board/board.js";
import { PlayableBoard } from "../../board/input/playable-board.js";
import { tileLabel } from "../../board/tile.js";
import { hasTeams } from "../../board/words.js";
import { feature } from "../feature.js";
import { lazy } from "../lazy.js";
import { confirmThen } from "../menu.js";
import { note, recall } from "../notes.js";
import { Boneyard } from "./boneyard.js";

/** @import {Room} from "../room.js" */
/** @import {Seats} from "../seats.js" */

const AUTOMATIC_MS = 600;
const LARGE_PRINT_ZOOM = 1.3;
const SHORT_SCREEN = "(max-height: 37.5rem)";
const DESKTOP = "(min-width: 44rem) and (min-height: 32.01rem)";

export class Play {
  drawButton = /** @type {HTMLButtonElement} */ (find("#draw"));
  passButton = /** @type {HTMLButtonElement} */ (find("#pass"));
  hintButton = /** @type {HTMLButtonElement} */ (find("#hint"));
  /** A timer that runs just after a move, while another tap could be the second half of a double tap. */
  #settling = 0;
  #automatic = 0;
  /** The last `seq` that was drawn. Only the very next move is animated, and not one that the page catches up on. */
  #drawnAt = NaN;
  /** The size of the table's tiles as the round ended, and the screen's then. @type {{half?: number, screen: number} | null} */
  #atEnd = null;
  #room;
  #seats;

  /** @param {Room} room @param {Seats} seats */
  constructor(room, seats) {
    this.#room = room;
    this.#seats = seats;
    this.boneyard = new Boneyard(room, () => this.make("draw"));
    this.board = new PlayableBoard(this.#handlers(), { seat: seats.node, boneyard: this.boneyard.node });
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
    find("#sort").onclick = () => this.sort();
    find("#confirm-move").onclick = () => this.board.proposed && this.make(this.board.proposed);
    find("#take-back").onclick = () => this.board.select(null);
    room.on("layout", () => {
      this.board.hand.releaseSpace();
      this.#draw();
    });
    room.on("hint", async (hint) => (await hints)?.showHint(room, this.board, hint));
    room.on("change", () => this.#draw());
  }

  get isSettling() {
    return Boolean(this.#settling);
  }

  sort() {
    const { hand } = this.board;
    hand.sort();
    this.#room.emit("announce", hand.order.map(tileLabel).join(", "));
  }

  /** @returns {ConstructorParameters<typeof PlayableBoard>[0]} */
  #handlers() {
    const room = this.#room;
    const { code } = room.state;
    return {
      onMove: (move) => this.make(move),
      onChange: () => room.emit("change"),
      onMisfit: (tile) => this.#explain(tile),
      isOneTap: (places) => places[0] === "" || (places.length === 1 && preferences().oneTap),
      asksFirst: () => wants("confirmMoves"),
      onPropose() {
        room.emit("say", "");
        // The button is described by the question, which a screen reader then says.
        find("#confirm-move").focus();
      },
      savedArrangement(round) {
        const { hand } = recall(code);
        return hand?.round === round ? hand : undefined;
      },
      onArrange(round, arrangement) {
        note(code, { hand: { round, ...arrangement } });
        room.emit("arranged");
      },
    };
  }

  /** @param {string} tile */
  #explain(tile) {
    const room = this.#room;
    if (room.pending) return;
    this.board.select(null);
    if (room.isOld) return room.emit("say", gettext("There is no connection. Try again in a moment."));
    const offTurn = gettext("It is not your turn. You can drag your tiles into order.");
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
    const { shown, state, myTurn, pending, hasUnsentMove } = this.#room;
    if (!shown.round) return;
    const legal = myTurn ? shown.legal : [];
    const isLive = shown.seq === this.#drawnAt + 1 && shown.moves.length > 0 && !document.hidden;
    this.#drawButtons(legal);
    this.board.set({
      position: shown,
      held: state.hand,
      canMove: myTurn && !pending,
      isUnsent: hasUnsentMove && shown.moves.length > state.moves.length,
      origin: isLive ? this.#seats.tilesOf(shown.movers[shown.moves.length - 1]) : undefined,
      matchesHand: shown.seat !== null && matchMedia(DESKTOP).matches,
      limits: this.#limits(),
    });
    this.#drawnAt = shown.seq;
    this.#moveAutomatically(legal[0]);
  }

  /** At a round's end the whole table is shown, except in large print, where the tiles keep their size. */
  #limits() {
    const { shown } = this.#room;
    const { large } = preferences();
    this.#atEnd = shown.sheet && (this.#atEnd ?? { half: this.board.surface.half(), screen: innerWidth });
    const kept = this.#atEnd?.screen === innerWidth ? this.#atEnd.half : 0;
    return {
      ...(large ? { zoom: LARGE_PRINT_ZOOM, kept } : shown.sheet && WHOLE_TABLE),
      isShortScreen: matchMedia(SHORT_SCREEN).matches,
      isFlanked: hasTeams(shown) && !matchMedia(DESKTOP).matches,
    };
  }

  /** @param {string[]} legal The moves that may be made now. */
  #drawButtons(legal) {
    const { shown, state, myTurn } = this.#room;
    const playing = shown.phase === "playing" && shown.seat !== null;
    const isProposing = legal.includes(this.board.proposed ?? "");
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
    find("#proposal").hidden = !isProposing;
    find("#status").classList.toggle("forced", forced === "draw" || forced === "pass");
    find("#status").classList.toggle("proposing", isProposing);
  }

  /** @param {string | undefined} move */
  #moveAutomatically(move) {
    const { autoDraw, autoPass } = preferences();
    const isWanted = (move === "draw" && autoDraw) || (move === "pass" && autoPass);
    if (isWanted && feature.movesAutomatically(this.#room.state)) {
      this.#automatic ||= setTimeout(() => this.make(move), AUTOMATIC_MS);
    } else {
      clearTimeout(this.#automatic);
      this.#automatic = 0;
    }
  }
}
