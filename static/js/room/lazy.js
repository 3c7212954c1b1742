// Parts of the page that are fetched only when they are needed.

import { element } from "../lib/dom.js";

/** @import {Room} from "./room.js" */

/** @type {Record<string, Promise<unknown>>} */
const sheets = {};

/** @param {string} name A file under static/css, such as "play/sheet", which the page may have come with. */
export const loadStyles = (name) =>
  (sheets[name] ??= new Promise((onload, onerror) => {
    const href = `${new URL(`../../css/${name}.css`, import.meta.url)}`;
    if ([...document.styleSheets].some((sheet) => sheet.href === href)) onload(href);
    else document.head.append(element("link", { rel: "stylesheet", href, "data-lazy": true, onload, onerror }));
  }));

/**
 * Waits for a part that the page cannot do without. If it fails, site/failed_load.js reloads the page.
 * @template Part
 * @param {Promise<Part>} loading
 * @returns {Promise<Part>} It never fails.
 */
export const lazy = (loading) =>
  new Promise((resolve) => loading.then(resolve, () => dispatchEvent(new Event("loadfailure"))));

/**
 * Asks `isWanted` at each change of the room. The first time that it says yes while online, loads and starts a part.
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
