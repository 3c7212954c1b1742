// A socket that comes back by itself.

const HANDSHAKE_MS = 12_000;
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

export class Socket {
  /** @type {WebSocket | null} */
  #socket = null;
  #failures = 0;
  #timer = 0;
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

  /** Sets how long the next frame may take. */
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

  #open() {
    const socket = (this.#socket = new WebSocket(this.#url));
    socket.onopen = () => {
      this.#listen();
      this.#owner.onOpen?.();
    };
    socket.onmessage = ({ data }) => this.#receive(JSON.parse(data));
    socket.onclose = ({ code }) => (code === SIGNED_OUT ? this.#signOut() : this.#drop());
    this.#next(() => this.#drop(), HANDSHAKE_MS);
  }

  /** @param {{type: string, code?: string}} message */
  #receive(message) {
    // A socket that is let in only to be refused must still back off.
    if (message.type !== "error") this.#failures = 0;
    if (message.type === "pong") this.#pings.shift()?.settle(true);
    // What was refused may have been a ping, which would leave every later pong one behind.
    if (message.code === "rate_limited") this.#giveUpPings();
    this.#listen();
    this.#owner.onMessage(message);
  }

  #probe() {
    if (this.#socket) this.confirm();
    else this.#open();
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
    this.#next(() => this.#open(), longest * (0.5 + Math.random() / 2));
    this.#owner.onLoss();
  }

  #signOut() {
    this.#abandon();
    this.#owner.onSignOut();
  }
}
