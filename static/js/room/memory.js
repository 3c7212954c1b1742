// What this browser remembers: the player's preferences, and a few notes on each recent room.

const ROOMS_KEPT = 60;

/** Stands in for storage that is full or forbidden. @type {Map<string, string>} */
const unsaved = new Map();

/** @param {string} key */
function read(key) {
  try {
    return JSON.parse(unsaved.get(key) ?? localStorage.getItem(key) ?? "{}") ?? {};
  } catch {
    return {};
  }
}

/** @param {string} key @param {object} value */
function write(key, value) {
  const text = JSON.stringify(value);
  try {
    localStorage.setItem(key, text);
    unsaved.delete(key);
  } catch {
    unsaved.set(key, text);
  }
}

/** These follow an account, as does the theme. The API's PreferenceChanges has the same list. */
const FOLLOWING = {
  oneTap: true,
  autoDraw: false,
  autoPass: false,
  sound: true,
  vibrate: true,
  tips: true,
  letterKeys: true,
  large: false,
  showPasses: false,
  /** Null means "as `large`". @type {boolean | null} */
  numerals: null,
  /** Null means "as `large`". @type {boolean | null} */
  confirmMoves: null,
};

const DEFAULTS = {
  ...FOLLOWING,
  notify: false,
  notifyAnswered: false,
  /** The tables at which notifications have been offered. @type {string[]} */
  notifyOfferedAt: [],
  subscribedAs: "",
  /** @type {string[]} */
  taught: [],
};

/** @returns {typeof DEFAULTS} */
export const preferences = () => ({ ...DEFAULTS, ...read("preferences"), ...globalThis.choices?.all() });

/** @param {Partial<typeof DEFAULTS>} changes */
export function prefer(changes) {
  for (const [key, value] of Object.entries(changes)) {
    if (key in FOLLOWING) choices.choose({ [key]: value });
    else write("preferences", { ...read("preferences"), [key]: value });
  }
}

/**
 * @typedef {object} Notes
 * @property {import("../play/arrangement.js").Arrangement & {round: number}} [hand]
 * @property {import("../scores/deal.js").Witness[]} [witnesses] For the latest two rounds.
 * @property {import("../lib/protocol.js").State | null} [unread] The end of a round whose sheet is still open.
 * @property {Record<number, import("../scores/deal.js").Witness>} [evidence] The witness of each finished round.
 * @property {number} [roundsSeen] How many rounds were finished when the table was last on screen.
 * @property {number} [seen] The `seq` that was last on screen.
 * @property {boolean} [started] Whether the host has asked for the first deal.
 * @property {{draft: string, news: string} | null} [carried] For the page that replaces this one.
 * @property {number} [refusalSeen] The `rev` of the last no that was put away.
 * @property {number} [letInSeen] When the owner let in the last device whose notice was put away.
 * @property {import("./room.js").Pending | null} [pending] My move, until the server has answered it.
 * @property {string[]} [muted]
 * @property {import("../company/unsent.js").Draft[]} [unsent]
 */

/** Read afresh each time, because another tab may have written. @param {string} code @returns {Notes} */
export const recall = (code) => read(`room:${code}`);

/** @param {string} code @param {Notes} changes */
export const note = (code, changes) => write(`room:${code}`, { ...recall(code), ...changes, at: Date.now() });

export function forgetOldRooms() {
  try {
    const keys = Object.keys(localStorage).filter((key) => key.startsWith("room:"));
    if (keys.length <= ROOMS_KEPT) return;
    keys.sort((a, b) => read(b).at - read(a).at);
    for (const key of keys.slice(ROOMS_KEPT)) localStorage.removeItem(key);
  } catch {
    // Without storage there is nothing to forget.
  }
}
