// Parts of the page that are fetched only when they are needed.

import { element } from "../lib/dom.js";
import { request } from "../lib/http.js";
import { note, recall } from "./memory.js";

/** @import {Room} from "./room.js" */

const RELOAD_AT_MOST_EVERY_MS = 20_000;

/** @type {Record<string, Promise<unknown>>} */
const sheets = {};

/** @param {string} name A file in static/css. */
export const styles = (name) =>
  (sheets[name] ??= new Promise((onload, onerror) => {
    const href = `${new URL(`../../css/${name}.css`, import.meta.url)}`;
    document.head.append(element("link", { rel: "stylesheet", href, onload, onerror }));
  }));

/**
 * A browser does not try a failed import again, so the page is loaded afresh as soon as the site answers.
 * @template Part
 * @param {Room} room
 * @param {Promise<Part>} loading
 * @returns {Promise<Part>} It never fails.
 */
export const later = (room, loading) =>
  new Promise((resolve) => {
    loading.then(resolve, () => {
      const { code } = room.state;
      setInterval(async () => {
        if (Date.now() - (recall(code).reloadedAt ?? 0) < RELOAD_AT_MOST_EVERY_MS) return;
        if ((await request("/ping").catch(() => null)) === null) return;
        note(code, { reloadedAt: Date.now() });
        location.reload();
      }, 2000);
    });
  });

/**
 * Starts a part the first time that it is wanted, which is asked at each change of the room.
 * @template Part
 * @param {Room} room
 * @param {() => unknown} isWanted
 * @param {() => Promise<Part>} load
 * @param {(part: Part) => void} start
 */
export function whenWanted(room, isWanted, load, start) {
  let isAsked = false;
  room.on("change", async () => {
    if (isAsked || !isWanted()) return;
    isAsked = true;
    start(await later(room, load()));
    room.emit("change");
  });
}
