// A live page reads a part of itself again whenever it has news. The home page, clubs and tournaments all use this.

import { ApiError, request } from "../lib/http.js";
import { coalesced, parseFragment } from "./fragments.js";

const USUAL_PAUSE_MS = 1000;

/** It is common/out_of_date.html, which a page may go without. @returns {HTMLElement | null} */
const notice = () => document.querySelector("#out-of-date");

/**
 * If the visitor may no longer see the page, it is loaded again, and then says why.
 * @param {string} url
 * @returns {Promise<Element | null>} Null if the site cannot be reached. It never settles once the page is leaving.
 */
async function read(url) {
  try {
    return parseFragment(await request(url));
  } catch (error) {
    if (!(error instanceof ApiError)) throw error;
    if (["unavailable", "rate_limited"].includes(error.code)) return null;
    location.reload();
    return new Promise(() => {});
  }
}

/**
 * @param {object} part
 * @param {() => string} part.url
 * @param {string} part.selector What the answer must match. A Wi-Fi login may answer with a page of its own.
 * @param {(fresh: Element) => void} part.show
 * @param {() => void} [part.onFailure]
 * @returns {() => Promise<void>} Reads the part again, unless the page is hidden. Calls during a read make one more.
 */
export const livePart = ({ url, selector, show, onFailure }) =>
  coalesced(async () => {
    if (document.hidden) return;
    const fresh = await read(url());
    const isRead = !!fresh?.matches(selector);
    if (fresh && isRead) show(fresh);
    else onFailure?.();
    notice()?.toggleAttribute("hidden", isRead);
    // The server asks for a longer pause when more people have the page open.
    await new Promise((resolve) => setTimeout(resolve, Number(notice()?.dataset.pause ?? USUAL_PAUSE_MS)));
  }, 0);
