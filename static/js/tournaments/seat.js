// Takes a player to their table, only once for each table, so that they can come back to look at the standings.

import { requestJson } from "../lib/http.js";

const LAST_TABLE = "last tournament table";

/** @param {string} code @returns {boolean} Whether this tab had not been there. */
export function noteTable(code) {
  try {
    const isNew = sessionStorage.getItem(LAST_TABLE) !== code;
    sessionStorage.setItem(LAST_TABLE, code);
    return isNew;
  } catch {
    return true;
  }
}

/** @param {string} url @returns {Promise<string | null>} The code of the room where the player should be. */
export const askForTable = (url) =>
  requestJson(url).then(
    ({ room }) => room,
    () => null,
  );
