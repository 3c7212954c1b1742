// A socket that reconnects by itself, and the patches that it may carry.

const SLOW_HANDSHAKE_MS = 12_000;
const LONGEST_HANDSHAKE_MS = 60_000;
const KNOCK_MS = 2_000;
const PATIENT_KNOCK_MS = 15_000;
const ANSWER_MS = 4_000;
const LONGEST_WAIT_MS = 8_000;
const SIGNED_OUT = 4001;

/**
 * @typedef {object} Owner
 * @property {number} quietMs How long a silence may last before the link is probed.
 * @property {() => void} [onOpen]
 * @property {(message: any) => void} onMessage
 * @property {() => void} onLoss
 * @property {() => void} onSignOut The login has ended, and no new connection is tried.
 */

/** From half of the time to all of it, so that pages do not come back in step. @param {number} ms */
const about = (ms) => ms * (0.5 + Math.random() / 2);

/** Whether the server answers. A proxy with nothing behind it gives a 5xx. @param {number} patienceMs */
async function knock(patienceMs) {
  const stop = new AbortController();
  setTimeout(() => stop.abort(), patienceMs);
  const answer = await fetch("/ping", { cache: "no-store", signal: stop.signal }).catch(() => null);
  return answer !== null && answer.status < 500;
}

export class Socket {
  /** @type {WebSocket | null} */
  #socket = null;
  #failures = 0;
  #timer = 0;
  #knocking = 0;
  #isSignedOut = false;
  /** The pings that have had no answer yet, oldest first. @type {{patienceMs: number, settle: (answered: boolean) => void}[]} */
  #pings = [];
  #url;
  #owner;

  /** @param {string} path @param {Owner} owner */
  constructor(path, owner) {
    this.#url = location.origin.replace("http", "ws") + path;
    this.#owner = owner;
    addEventListener("online", () => this.#probe());
    addEventListener("offline", () => this.#drop());
    // An open socket would keep the page out of the browser's back-forward cache.
    addEventListener("pagehide", () => this.#drop());
    addEventListener("pageshow", ({ persisted }) => persisted && this.#probe());
    document.addEventListener("visibilitychange", () => document.hidden || this.#probe());
    this.#open();
  }

  get isOpen() {
    return this.#socket?.readyState === WebSocket.OPEN;
  }

  /** @param {object} message @returns {boolean} Whether there was a connection to send it on. */
  send(message) {
    if (!this.isOpen) return false;
    this.#socket?.send(JSON.stringify(message));
    return true;
  }

  /**
   * Pings, and replaces a link that stays silent. The server answers in order, so its pong is a receipt for all that
   * was sent before.
   * @param {number} [patienceMs]
   * @returns {Promise<boolean>} Whether the answer came.
   */
  confirm(patienceMs = ANSWER_MS) {
    return new Promise((settle) => {
      if (!this.send({ type: "ping" })) return settle(false);
      this.#pings.push({ patienceMs, settle });
      if (this.#pings.length === 1) this.#listen();
    });
  }

  /** Restarts the timer for the next frame: an unanswered ping drops the socket, and silence sends a ping. */
  #listen() {
    const [oldest] = this.#pings;
    if (oldest) this.#next(() => this.#drop(), oldest.patienceMs);
    else this.#next(() => this.confirm(), this.#owner.quietMs);
  }

  #giveUpPings() {
    for (const { settle } of this.#pings.splice(0)) settle(false);
  }

  /** @param {() => void} step @param {number} delay */
  #next(step, delay) {
    clearTimeout(this.#timer);
    this.#timer = setTimeout(step, delay);
  }

  /**
   * Knocks until the server answers, and only then opens a socket: after each that fails, Firefox holds the next back
   * for longer, up to a minute.
   */
  async #seek() {
    this.#next(() => this.#seek(), about(KNOCK_MS));
    // The first knock waits for a slow server. The others are brief, in case it went into a dead link.
    const patienceMs = this.#knocking++ ? KNOCK_MS : PATIENT_KNOCK_MS;
    const isBack = await knock(patienceMs);
    this.#knocking--;
    if (isBack && !this.#socket && !this.#isSignedOut) this.#open();
  }

  #open() {
    const socket = (this.#socket = new WebSocket(this.#url));
    socket.onopen = () => {
      this.#listen();
      this.#owner.onOpen?.();
    };
    socket.onmessage = ({ data }) => this.#receive(JSON.parse(data));
    socket.onclose = ({ code }) => (code === SIGNED_OUT ? this.#signOut() : this.#drop());
    this.#next(() => this.#waitForHandshake(), SLOW_HANDSHAKE_MS);
  }

  /** A busy server is waited for, since asking again would only lengthen its queue. */
  async #waitForHandshake() {
    const socket = this.#socket;
    this.#next(() => this.#drop(), LONGEST_HANDSHAKE_MS - SLOW_HANDSHAKE_MS);
    const isThere = await knock(PATIENT_KNOCK_MS);
    if (!isThere && socket === this.#socket && !this.isOpen) this.#drop();
  }

  /** @param {{type: string, code?: string}} message */
  #receive(message) {
    // An error does not reset the back-off, since the server may accept a socket only to refuse it.
    if (message.type !== "error") this.#failures = 0;
    if (message.type === "pong") this.#pings.shift()?.settle(true);
    // What was refused may have been a ping, which would leave every later pong one behind.
    if (message.code === "rate_limited") this.#giveUpPings();
    this.#listen();
    this.#owner.onMessage(message);
  }

  #probe() {
    // The player may have logged in again in another tab.
    this.#isSignedOut = false;
    if (this.#socket) this.confirm();
    else this.#seek();
  }

  // A dead link can take minutes to report itself closed, so it is not waited for.
  #abandon() {
    const socket = this.#socket;
    clearTimeout(this.#timer);
    this.#socket = null;
    this.#giveUpPings();
    if (!socket) return;
    socket.onopen = socket.onmessage = socket.onclose = null;
    socket.close();
  }

  #drop() {
    this.#abandon();
    const longest = Math.min(LONGEST_WAIT_MS, 400 * 2 ** this.#failures++);
    this.#next(() => this.#seek(), about(longest));
    this.#owner.onLoss();
  }

  #signOut() {
    this.#isSignedOut = true;
    this.#abandon();
    this.#owner.onSignOut();
  }
}

/** @param {unknown} value @returns {boolean} */
const hasParts = (value) => typeof value === "object" && value !== null;

/** Applies a patch to a copy, which shares whatever is unchanged. @param {any} old @param {any} change @returns {any} */
export function patched(old, change) {
  if (!hasParts(old) || !hasParts(change) || Array.isArray(change)) return change;
  const copy = Array.isArray(old) ? [...old] : { ...old };
  for (const key in change) copy[key] = patched(old[key], change[key]);
  return copy;
}
