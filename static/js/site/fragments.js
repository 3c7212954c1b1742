// Parts of a page that the server renders again. Parsing them is safe: templates escape players' text.

import { request } from "../lib/http.js";

/** @param {string} html */
export const parseFragment = (html) => new DOMParser().parseFromString(html, "text/html").body.firstElementChild;

/**
 * @param {string} url
 * @param {AbortSignal} [signal]
 * @returns {Promise<Element | null>} Null if it cannot be had just now.
 */
export async function fetchFragment(url, signal) {
  try {
    return parseFragment(await request(url, { signal }));
  } catch {
    return null;
  }
}

/** @param {Node} shown @param {Node} fresh */
function patch(shown, fresh) {
  if (shown.isEqualNode(fresh)) return;
  const [before, after] = [[...shown.childNodes], [...fresh.childNodes]];
  const alike = before.length === after.length && shown.cloneNode().isEqualNode(fresh.cloneNode());
  if (alike && !(shown instanceof HTMLSelectElement)) before.forEach((child, index) => patch(child, after[index]));
  else shown.parentNode?.replaceChild(fresh, shown);
}

/**
 * Replace only what differs, and give the focus back to the element with the same id.
 * @param {Element} shown
 * @param {Element} fresh
 */
export function update(shown, fresh) {
  const focused = document.activeElement;
  patch(shown, fresh);
  if (focused?.id && !focused.isConnected) document.getElementById(focused.id)?.focus({ preventScroll: true });
}

/**
 * @param {() => Promise<unknown>} task
 * @param {number} pause In ms, between runs.
 * @returns {() => Promise<void>} Runs the task; any number of calls meanwhile make one more run.
 */
export function coalesced(task, pause) {
  let running = false;
  let wanted = false;
  return async () => {
    wanted = true;
    if (running) return;
    running = true;
    while (wanted) {
      wanted = false;
      await task();
      await new Promise((resolve) => setTimeout(resolve, pause));
    }
    running = false;
  };
}
