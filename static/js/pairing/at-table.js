// Quick pairing from a table of bots: the search goes on for as long as the player is really here.

import { find } from "../lib/dom.js";
import { Socket } from "../lib/socket.js";
import { extendRoom } from "../room/feature.js";
import { MatchFound } from "./match-found.js";

/** @import {FromSite} from "../lib/protocol.js" */
/** @import {Room} from "../room/room.js" */
/** @typedef {"connecting" | "seeking" | "paused" | "called" | "missed" | "ended" | "stopping" | "stopped"} Stage */

const ASK_EVERY_MS = 2000;
const ANSWER_MS = 10_000;
/** With no touch or key for so long, the player may have walked away, and would leave an opponent waiting. */
const IDLE_MS = 3 * 60_000;

class Search {
  #strip = find("#seeking");
  /** @type {Stage} */
  #stage = "connecting";
  /** A page that opens in the background, as a restored tab does, has not been seen yet. */
  #activeAt = document.hidden ? -Infinity : Date.now();
  #waitingSince = Date.now();
  #asking = 0;
  /** Whether the server has yet to confirm that a paused search is out of the queue. */
  #isPausing = false;
  #socket;
  #matchFound;
  #room;

  /** @param {Room} room */
  constructor(room) {
    this.#room = room;
    find("#banners").append(this.#strip);
    this.#strip.hidden = false;
    this.#matchFound = new MatchFound(room, (ending) => {
      if (ending === "fell_through") this.#begin();
      else this.#enter(ending === "missed" ? "missed" : "stopped");
    });
    this.#socket = new Socket("/ws/v1/me", {
      quietMs: 60_000,
      onOpen: () => this.#ask(),
      onMessage: (message) => this.#hear(message),
      // The server ends a search with its socket.
      onLoss: () => (this.#isLooking ? this.#enter("connecting") : this.#noteOutOfQueue()),
      onSignOut: () => this.#isLooking && this.#enter("ended"),
    });
    find("#stop-seeking").onclick = () => {
      this.#enter(this.#socket.send({ type: "stop_seeking" }) ? "stopping" : "stopped");
      room.emit("say", this.#strip.dataset.stopped);
    };
    find("#seek-again").onclick = () => this.#begin();
    find("#close-seeking").onclick = () => this.#enter("stopped");
    for (const type of ["click", "pointerup", "keydown"]) addEventListener(type, () => this.#noteActivity(), true);
    document.addEventListener("visibilitychange", () => document.hidden || this.#noteActivity());
    setInterval(() => this.#drawClock(), 1000);
  }

  get #isLooking() {
    return this.#stage === "connecting" || this.#stage === "seeking";
  }

  #noteActivity() {
    this.#activeAt = Date.now();
    if (this.#stage === "paused") this.#begin();
  }

  #noteOutOfQueue() {
    this.#isPausing = false;
    if (this.#stage === "stopping") this.#enter("stopped");
  }

  #begin() {
    // Stop first: if another player's search paired this socket's last one, `seek` would only ask after that again.
    this.#socket.send({ type: "stop_seeking" });
    this.#enter("connecting");
    this.#ask();
  }

  #ask() {
    clearTimeout(this.#asking);
    if (!this.#isLooking) return;
    if (Date.now() - this.#activeAt > IDLE_MS) {
      this.#isPausing = this.#socket.send({ type: "stop_seeking" });
      this.#enter("paused");
    } else if (this.#socket.send({ type: "seek", game: this.#strip.dataset.game })) this.#socket.confirm(ANSWER_MS);
  }

  /** The timer is set from each answer and not from the last timer, since a hidden tab slows a chain of timers to one a minute. */
  #askSoon() {
    clearTimeout(this.#asking);
    this.#asking = setTimeout(() => this.#ask(), ASK_EVERY_MS * (0.8 + 0.2 * Math.random()));
  }

  /** @param {FromSite} message */
  #hear(message) {
    if (message.type === "paired") return this.#paired(message.code);
    if (message.type === "seek_stopped") this.#noteOutOfQueue();
    if (!this.#isLooking) return;
    if (message.type === "seeking") {
      this.#waitingSince = Date.now() - 1000 * message.seconds;
      if (this.#stage !== "seeking") this.#enter("seeking");
      this.#askSoon();
    } else if (message.type === "error" && message.code === "unavailable") {
      this.#enter("connecting");
      this.#askSoon();
    } else if (message.type === "error" || message.type === "seek_ended") {
      if (message.type === "error") this.#room.emit("say", message.message);
      this.#enter("ended");
    }
  }

  /** Every page of the player hears of a pairing, so it is left to the page whose search it was. @param {string} code */
  #paired(code) {
    if (this.#stage === "stopping") {
      this.#matchFound.turnDown(code);
    } else if (this.#isLooking || (this.#stage === "paused" && this.#isPausing)) {
      this.#enter("called");
      this.#matchFound.begin(code);
    }
  }

  /** @param {Stage} stage */
  #enter(stage) {
    this.#stage = this.#strip.dataset.stage = stage;
    for (const node of this.#strip.querySelectorAll("[data-at]")) {
      node.toggleAttribute("hidden", !node.getAttribute("data-at")?.split(" ").includes(stage));
    }
    this.#drawClock();
    const isGone = stage === "stopping" || stage === "stopped";
    // The address says whether a reload, or a rematch, carries the search on.
    const isOver = isGone || stage === "missed" || stage === "ended";
    history.replaceState(null, "", isOver ? location.pathname : "?seeking=1");
    this.#strip.hidden = isGone;
  }

  #drawClock() {
    const seconds = Math.round((Date.now() - this.#waitingSince) / 1000);
    find("#sought-for").textContent = `${Math.floor(seconds / 60)}:${String(seconds % 60).padStart(2, "0")}`;
  }
}

extendRoom({ start: (room) => new Search(room) });
