// Parts of the page that are fetched only when they are needed.

import { element, find } from "../lib/dom.js";
import { request } from "../lib/http.js";
import { note, recall } from "./memory.js";

/** @import {Room} from "./room.js" */

const RETRY_MS = 2000;
const RELOAD_AT_MOST_EVERY_MS = 20_000;

/** @type {Record<string, Promise<unknown>>} */
const sheets = {};

/** @param {string} name A file in static/css, which the page may have come with. */
export const styles = (name) =>
  (sheets[name] ??= new Promise((onload, onerror) => {
    const href = `${new URL(`../../css/${name}.css`, import.meta.url)}`;
    if ([...document.styleSheets].some((sheet) => sheet.href === href)) onload(href);
    else document.head.append(element("link", { rel: "stylesheet", href, onload, onerror }));
  }));

/** @type {Promise<unknown> | undefined} */
let words;

/** The page comes with the translations that play needs. This brings all the others. */
export function allWords() {
  const src = /** @type {HTMLElement | null} */ (document.querySelector("script[data-whole]"))?.dataset.whole;
  if (!src) return null;
  return (words ??= new Promise((onload, onerror) =>
    document.head.append(element("script", { src, onload, onerror })),
  ));
}

/** @param {Room} room */
async function reloadIfSafe(room) {
  const { code } = room.state;
  const isTooSoon = Date.now() - (recall(code).reloadedAt ?? 0) < RELOAD_AT_MOST_EVERY_MS;
  if (isTooSoon || (await request("/ping").catch(() => null)) === null || room.pending) return;
  const draft = /** @type {HTMLInputElement} */ (find("#chat-text")).value;
  note(code, { reloadedAt: Date.now(), carried: { draft, news: "" } });
  location.reload();
}

/**
 * For a part that the page cannot do without, with its translations. A browser does not try a failed import again, so the page is loaded
 * afresh once the site answers and no move is on its way.
 * @template Part
 * @param {Room} room
 * @param {Promise<Part>} loading
 * @returns {Promise<Part>} It never fails.
 */
export const later = (room, loading) =>
  new Promise((resolve) =>
    Promise.all([loading, allWords()]).then(
      ([part]) => resolve(part),
      () => setInterval(() => reloadIfSafe(room), RETRY_MS),
    ),
  );

/**
 * Starts a part the first time that it is wanted and can be fetched, which is asked at each change of the room.
 * @template Part
 * @param {Room} room
 * @param {() => unknown} isWanted
 * @param {() => Promise<Part>} load If it fails, the page goes on without the part.
 * @param {(part: Part) => void} start
 */
export function whenWanted(room, isWanted, load, start) {
  let isAsked = false;
  room.on("change", async () => {
    if (isAsked || room.link === "offline" || !isWanted()) return;
    isAsked = true;
    const part = await load().catch(() => null);
    if (!part) return;
    start(part);
    room.emit("change");
  });
}
