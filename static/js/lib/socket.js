// A socket that comes back by itself.

const HANDSHAKE_MS = 12_000;
const ANSWER_MS = 6_000;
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

export class Socket {
  /** @type {WebSocket | null} */
  #socket = null;
  #failures = 0;
  #timer = 0;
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

  /** @param {() => void} step @param {number} delay */
  #next(step, delay) {
    clearTimeout(this.#timer);
    this.#timer = setTimeout(step, delay);
  }

  #open() {
    const socket = (this.#socket = new WebSocket(this.#url));
    socket.onopen = () => {
      this.#next(() => this.#probe(), this.#owner.quietMs);
      this.#owner.onOpen?.();
    };
    socket.onmessage = ({ data }) => this.#receive(JSON.parse(data));
    socket.onclose = ({ code }) => (code === SIGNED_OUT ? this.#signOut() : this.#drop());
    this.#next(() => this.#drop(), HANDSHAKE_MS);
  }

  /** @param {{type: string}} message */
  #receive(message) {
    // A socket that is let in only to be refused must still back off.
    if (message.type !== "error") this.#failures = 0;
    this.#next(() => this.#probe(), this.#owner.quietMs);
    this.#owner.onMessage(message);
  }

  #probe() {
    if (!this.#socket) this.#open();
    else if (this.send({ type: "ping" })) this.#next(() => this.#drop(), ANSWER_MS);
  }

  // A dead link can take minutes to report itself closed, so it is not waited for.
  #abandon() {
    const socket = this.#socket;
    clearTimeout(this.#timer);
    this.#socket = null;
    if (!socket) return;
    socket.onopen = socket.onmessage = socket.onclose = null;
    socket.close();
  }

  #drop() {
    this.#abandon();
    const longest = Math.min(LONGEST_WAIT_MS, 400 * 2 ** this.#failures++);
    this.#next(() => this.#open(), longest * (0.5 + Math.random() / 2));
    this.#owner.onLoss();
  }

  #signOut() {
    this.#abandon();
    this.#owner.onSignOut();
  }
}
