// The dialog that calls a player from a table of bots to the room that quick pairing has opened, while that room waits.

import { find } from "../lib/dom.js";
import { api, requestJson } from "../lib/http.js";
import { dialog, write } from "../lib/widgets.js";
import { namesOf } from "../board/words.js";

/** @import {State} from "../lib/protocol.js" */
/** @import {Room} from "../room/room.js" */
/** @typedef {"answered" | "turned_down" | "missed" | "fell_through"} Ending */

const LOOK_EVERY_MS = 2000;
/** A tap or a key this soon after the dialog opens was meant for a tile, and is ignored. */
const STARTLED_MS = 600;

export class MatchFound {
  #box = dialog("match-found");
  #code = "";
  #shownAt = 0;
  /** By the server's clock. @type {number | null} */
  #deadline = null;
  #looking = 0;
  #room;
  #onEnd;

  /** @param {Room} room @param {(ending: Ending) => void} onEnd */
  constructor(room, onEnd) {
    this.#room = room;
    this.#onEnd = onEnd;
    /** @param {Event} event */
    const ignoreIfStartled = (event) => {
      if (performance.now() - this.#shownAt > STARTLED_MS) return;
      event.preventDefault();
      event.stopPropagation();
    };
    this.#box.addEventListener("click", ignoreIfStartled, true);
    // Someone is waiting, so only an answer closes it.
    this.#box.addEventListener("close", () => this.#code && !this.#box.open && this.#box.showModal());
    find("#go-to-match").onclick = () => this.#end("answered");
    find("#turn-down").onclick = () => this.turnDown(this.#code);
    setInterval(() => this.#drawClock(), 500);
  }

  /** @param {string} code */
  begin(code) {
    [this.#code, this.#deadline, this.#shownAt] = [code, null, performance.now()];
    find("#go-to-match").setAttribute("href", `/r/${code}`);
    write(find("#match-found-names"), "");
    find("#match-found-kept").hidden = this.#room.state.phase === "finished";
    this.#drawClock();
    this.#box.showModal();
    find("#match-found-title").focus();
    this.#room.emit("call", find("#match-found-title").textContent);
    this.#look();
  }

  /** If the request is lost, the room lapses by itself. @param {string} code */
  turnDown(code) {
    requestJson(`/r/${code}/turn-down`, {}).catch(() => {});
    this.#end("turned_down");
  }

  async #look() {
    const code = this.#code;
    /** @type {State | null} */
    const state = await api(`rooms/${code}`).catch(() => null);
    if (code !== this.#code) return;
    if (state?.closed) {
      const isAnothersDoing = state.closed.reason !== "expired" && state.closed.seat !== state.seat;
      return this.#end(isAnothersDoing ? "fell_through" : "missed");
    }
    // The player has gone there in another tab.
    if (state?.round) return this.#end("answered");
    if (state) {
      const others = [...state.players.keys()].filter((seat) => seat !== state.seat);
      write(find("#match-found-names"), namesOf(state, others));
      this.#deadline = state.deadline;
      this.#drawClock();
    }
    this.#looking = setTimeout(() => {
      this.#room.emit("sound", "turn");
      this.#look();
    }, LOOK_EVERY_MS);
  }

  #drawClock() {
    find("#match-found-clock").hidden = this.#deadline === null;
    const seconds = Math.max(0, Math.floor((Number(this.#deadline) - this.#room.now) / 1000));
    write(find("#match-found-clock b"), `${seconds}`);
  }

  /** @param {Ending} ending */
  #end(ending) {
    clearTimeout(this.#looking);
    this.#code = "";
    this.#box.close();
    this.#room.emit("call", "");
    this.#onEnd(ending);
  }
}
