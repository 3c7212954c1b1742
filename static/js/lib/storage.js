// What this browser remembers, and the player's preferences in particular.

/** Stands in for storage that is full or forbidden. @type {Map<string, string>} */
const unsaved = new Map();

/** @param {string} key */
export function load(key) {
  try {
    return JSON.parse(unsaved.get(key) ?? localStorage.getItem(key) ?? "{}") ?? {};
  } catch {
    return {};
  }
}

/** @param {string} key @param {object} value @returns {boolean} Whether it will outlast the page. */
export function save(key, value) {
  const text = JSON.stringify(value);
  try {
    localStorage.setItem(key, text);
    unsaved.delete(key);
  } catch {
    unsaved.set(key, text);
  }
  return !unsaved.has(key);
}

/** @param {string} key */
export function forget(key) {
  unsaved.delete(key);
  try {
    localStorage.removeItem(key);
  } catch {
    // Storage is forbidden, so it was never there.
  }
}

/** @param {string} prefix */
export function keysFrom(prefix) {
  const keys = new Set(unsaved.keys());
  try {
    for (const key of Object.keys(localStorage)) keys.add(key);
  } catch {
    // Storage is forbidden.
  }
  return [...keys].filter((key) => key.startsWith(prefix));
}

/** These are saved with the account, as the theme and the felt are. The API's PreferenceChanges has the same list. */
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
export const preferences = () => ({ ...DEFAULTS, ...load("preferences"), ...globalThis.choices?.all() });

/** @param {Partial<typeof DEFAULTS>} changes */
export function prefer(changes) {
  for (const [key, value] of Object.entries(changes)) {
    if (key in FOLLOWING) choices.choose({ [key]: value });
    else save("preferences", { ...load("preferences"), [key]: value });
  }
}

/** @param {boolean} large */
export function setLargePrint(large) {
  const { numerals, confirmMoves } = preferences();
  prefer({ large, ...(large && { numerals: numerals || null, confirmMoves: confirmMoves || null }) });
}

/** Large print turns these two preferences on, unless the player has chosen otherwise. @param {"numerals" | "confirmMoves"} name */
export const wants = (name) => preferences()[name] ?? preferences().large;
