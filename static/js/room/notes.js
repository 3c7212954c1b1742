// What this browser remembers of each recent room.

import { load, save } from "../lib/storage.js";

const ROOMS_KEPT = 60;

/**
 * @typedef {object} Notes
 * @property {import("../board/input/arrangement.js").Arrangement & {round: number}} [hand]
 * @property {import("./scores/deal.js").Witness[]} [witnesses] For the latest two rounds.
 * @property {import("../lib/protocol.js").State | null} [unread] The end of a round whose sheet is still open.
 * @property {Record<number, import("./scores/deal.js").Witness>} [evidence] The witness of each finished round.
 * @property {number} [roundsSeen] How many rounds were finished when the table was last on screen.
 * @property {number} [seen] The `seq` that was last on screen.
 * @property {boolean} [started] Whether the host has asked for the first deal.
 * @property {{draft: string, news: string} | null} [carried] A chat draft and a remark, for the page that replaces this one.
 * @property {number} [refusalSeen] The `rev` of the last declined vote whose notice was dismissed.
 * @property {number} [letInSeen] The time of the last let-in device whose notice was dismissed.
 * @property {import("./room.js").Pending | null} [pending] My move, until the server has answered it.
 * @property {string[]} [muted]
 * @property {import("./social/unsent.js").Draft[]} [unsent]
 */

/** Read afresh each time, because another tab may have written. @param {string} code @returns {Notes} */
export const recall = (code) => load(`room:${code}`);

/** @param {string} code @param {Notes} changes */
export const note = (code, changes) => save(`room:${code}`, { ...recall(code), ...changes, at: Date.now() });

export function forgetOldRooms() {
  try {
    const keys = Object.keys(localStorage).filter((key) => key.startsWith("room:"));
    if (keys.length <= ROOMS_KEPT) return;
    keys.sort((a, b) => load(b).at - load(a).at);
    for (const key of keys.slice(ROOMS_KEPT)) localStorage.removeItem(key);
  } catch {
    // Without storage there is nothing to forget.
  }
}
