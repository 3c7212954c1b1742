// The page's one state: the latest that the server sent, and at most one move of mine that it has not confirmed.

import { gettext } from "../lib/i18n.js";
import { Socket, patched } from "../lib/socket.js";
import { tell } from "../site/news.js";
import { note, recall } from "./notes.js";

/** @import {FromRoom, MessageType, Presence, State} from "../lib/protocol.js" */
/** @typedef {{seq: number, move: string, round: number, index: number, player: string | null}} Pending `index` is its place in the round. */

/**
 * @typedef {object} PageEvents
 * @property {State | undefined} state A new state has come. The detail is the one before it, if any.
 * @property {void} change Something has changed, and every part draws itself again.
 * @property {void} layout The window or a part of the page has another size, so sizes are measured again.
 * @property {void} connected
 * @property {void} arranged The hand has another order.
 * @property {string} say A remark to show for a moment.
 * @property {string} announce Words for a screen reader only.
 * @property {string} call Why the player is wanted at another table, or nothing once that is over.
 * @property {string} sound
 * @property {string} panel The side panel to open.
 */

/** @typedef {Exclude<FromRoom, {type: "state" | "patch" | "pong" | "presence"}>} PassedOn */
/** @typedef {PageEvents & {[Message in PassedOn as Message["type"]]: Message}} Events */

const QUIET_MS = 15_000;
const NEW_COOKIE_MS = 1500;
const USUAL_ANSWER_MS = 1000;
/** Messages that do nothing the second time, and so are sent again if they may have been lost. */
const REPEATABLE = ["ready", "report"];

export class Room {
  /** @type {Pending | null} */
  pending = null;
  /** @type {Presence | null} */
  presence = null;
  /** @type {"connecting" | "online" | "offline"} */
  link = "connecting";
  /** Set once another page is being loaded in place of this one. Only that page should then ask for a deal. */
  isLeaving = false;
  /** Whether the state is one that this device kept, and the server has not been heard from yet. */
  isOld = false;
  /** @type {Map<string, ((detail: any) => void)[]>} */
  #listeners = new Map();
  /** @type {Socket | undefined} */
  #socket;
  /** Messages that were on their way when the link was lost. @type {{type: MessageType}[]} */
  #inDoubt = [];
  #clockOffset;

  /** @param {State} state */
  constructor(state) {
    this.state = state;
    /** The state that the page came with. */
    this.firstState = state;
    this.#clockOffset = state.now - Date.now();
  }

  open() {
    // Take up a move that an earlier page could not send, unless it was made by another user of this browser.
    const { pending } = recall(this.state.code);
    if (pending && pending.player === this.me?.id) this.pending = pending;
    if (!this.isOld) this.#settleMove();
    this.#socket = new Socket(`/ws/v1/rooms/${this.state.code}?social=1&patches=1&news=1&roll_call=1`, {
      quietMs: QUIET_MS,
      onOpen: () => tell("connected"),
      onMessage: (message) => this.#receive(message),
      onLoss: () => {
        this.link = "offline";
        this.emit("change");
      },
      // Logging in from another tab ends this socket just before the new cookie arrives.
      onSignOut: () => setTimeout(() => location.reload(), NEW_COOKIE_MS),
    });
    this.emit("state");
    this.emit("change");
  }

  /** @template {keyof Events} Type @param {Type} type @param {(detail: Events[Type]) => void} listener */
  on(type, listener) {
    this.#listeners.set(type, [...(this.#listeners.get(type) ?? []), listener]);
  }

  /** @template {keyof Events} Type @param {Type} type @param {Events[Type]} [detail] */
  emit(type, detail) {
    for (const listener of this.#listeners.get(type) ?? []) listener(detail);
  }

  /** The state to draw. @returns {State} */
  get shown() {
    const { state, pending } = this;
    if (!pending || state.seat === null || pending.seq !== state.seq) return state;
    if (!pending.move.includes("-")) return { ...state, legal: [] };
    const [tile] = pending.move.split("@");
    return {
      ...state,
      legal: [],
      hand: state.hand.filter((other) => other !== tile),
      hand_sizes: state.hand_sizes.map((size, seat) => (seat === state.seat ? state.hand.length - 1 : size)),
      moves: [...state.moves, pending.move],
      movers: [...state.movers, state.seat],
      points: [...state.points, 0],
    };
  }

  get me() {
    return this.state.seat === null ? null : this.state.players[this.state.seat];
  }

  /** Whether the room would take this type of message from me now. @param {MessageType} type */
  may(type) {
    return this.state.allowed.includes(type);
  }

  get myTurn() {
    return this.may("move");
  }

  /** Whether the clock stands still after downtime. */
  get isHeld() {
    return (this.state.held_until ?? 0) > this.now;
  }

  /** Whether a move of mine waits for a connection. */
  get hasUnsentMove() {
    return this.pending !== null && this.link !== "online";
  }

  /** The time by the server's clock. */
  get now() {
    return Date.now() + this.#clockOffset;
  }

  /** @param {MessageType} type @param {object} [fields] */
  send(type, fields) {
    const socket = this.#socket;
    const message = { type, ...fields };
    if (!socket?.send(message)) {
      this.emit("say", gettext("There is no connection. Try again in a moment."));
      return false;
    }
    socket.confirm().then((arrived) => {
      // Each new socket is told the page's attention afresh, and an older message must not overwrite that.
      if (!arrived && !socket.isOpen && type !== "attention") this.#inDoubt.push(message);
    });
    return true;
  }

  /**
   * Sends a message that the caller keeps until it is answered. If the answer is late, a ping tests the socket.
   * @param {object} message Not sent while there is no connection.
   * @param {() => boolean} isUnanswered
   */
  sendAndWatch(message, isUnanswered) {
    if (this.link !== "online" || !this.#socket?.send(message)) return;
    setTimeout(() => isUnanswered() && this.#socket?.confirm(), USUAL_ANSWER_MS);
  }

  /** A move that is made offline is sent on reconnecting, after a reload too; its `seq` keeps it from counting twice. @param {string} move */
  play(move) {
    if (!this.myTurn || !this.shown.legal.includes(move)) return;
    const { seq, round, moves } = this.state;
    this.#keepMove({ seq, move, round, index: moves.length, player: this.me?.id ?? null });
    this.#sendMove();
    this.emit("change");
  }

  /** A state that came by a request. An open socket brings its own, and its patches need the last one that it sent. @param {State} state */
  showUntilOnline(state) {
    if (this.link === "online") return;
    const before = this.state;
    this.state = state;
    this.emit("state", before);
  }

  /** @param {FromRoom} message */
  #receive(message) {
    if (message.type === "state") this.#accept(message);
    else if (message.type === "patch") this.#accept(patched(this.state, message.changes));
    else if (message.type === "pong") this.#clockOffset = message.now - Date.now();
    else if (message.type === "presence") this.presence = message;
    else {
      if (message.type === "error") {
        // A refusal that has a key is about a chat line, and not about the move.
        if (!message.key && this.pending) this.#keepMove(null);
        this.emit("say", message.message);
      }
      this.emit(message.type, message);
      tell(message.type, message);
    }
    this.emit("change");
  }

  /** @param {State} state */
  #accept(state) {
    const before = this.state;
    this.state = state;
    this.isOld = false;
    this.#clockOffset = state.now - Date.now();
    this.#settleMove();
    const wasOnline = this.link === "online";
    this.link = "online";
    this.emit("state", before);
    if (!wasOnline) this.#catchUp();
  }

  #catchUp() {
    this.#sendMove();
    for (const message of this.#inDoubt.splice(0)) {
      if (REPEATABLE.includes(message.type)) this.send(message.type, message);
      else this.emit("say", gettext("The connection dropped. If nothing has changed, ask again."));
    }
    this.emit("connected");
  }

  /** @param {Pending | null} pending */
  #keepMove(pending) {
    this.pending = pending;
    note(this.state.code, { pending });
  }

  /** Forgets my pending move once the table has moved on, and says so if it was not played. */
  #settleMove() {
    const { state, pending } = this;
    if (!pending || (state.seq === pending.seq && this.myTurn)) return;
    this.#keepMove(null);
    if (state.round === pending.round && state.moves[pending.index] !== pending.move) {
      this.emit("say", gettext("Your move came too late, and was taken back."));
    }
  }

  #sendMove() {
    const { pending } = this;
    if (!pending) return;
    this.sendAndWatch({ type: "move", seq: pending.seq, move: pending.move }, () => this.pending === pending);
  }
}
