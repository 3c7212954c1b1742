// My chat lines that the server has not shown yet. Each has a key, so that it is said once however often it is sent.

import { visitorId } from "../../lib/widgets.js";
import { note, recall } from "../notes.js";

/** @import {Room} from "../room.js" */
/** @typedef {{key: string, author: string, text: string}} Draft */

const RESEND_MS = 5_000;

export const newKey = () =>
  Array.from(crypto.getRandomValues(new Uint32Array(3)), (part) => part.toString(36)).join("-");

export class Unsent {
  #room;
  #resending = 0;

  /** @param {Room} room */
  constructor(room) {
    this.#room = room;
    room.on("connected", () => this.#send(this.lines));
  }

  /** Only my own lines, since someone else may have used this browser. */
  get lines() {
    return this.#stored.filter(({ author }) => author === visitorId);
  }

  get #stored() {
    return recall(this.#room.state.code).unsent ?? [];
  }

  /** @param {string} text */
  add(text) {
    const line = { key: newKey(), author: visitorId ?? "", text };
    note(this.#room.state.code, { unsent: [...this.#stored, line] });
    this.#send([line]);
  }

  /** @param {string | null | undefined} key @returns {Draft | undefined} The line, if it was still waiting. */
  remove(key) {
    const line = this.lines.find((each) => each.key === key);
    if (line) note(this.#room.state.code, { unsent: this.#stored.filter((each) => each.key !== key) });
    return line;
  }

  /** @param {Draft[]} lines */
  #send(lines) {
    if (!lines.length) return;
    for (const { key, text } of lines) {
      this.#room.sendAndWatch({ type: "chat", key, text }, () => this.lines.some((line) => line.key === key));
    }
    clearTimeout(this.#resending);
    this.#resending = setTimeout(() => this.#send(this.lines), RESEND_MS);
  }
}
