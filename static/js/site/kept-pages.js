// A page that must open with no signal keeps a copy of itself and its files, which the service worker falls back on.

import { fetchPage } from "../lib/http.js";
import { forget, keysFrom, load, save } from "../lib/storage.js";
import { visitorId } from "../lib/widgets.js";

const MOST_PAGES = 5;

/** Says whose the copies are, and lists their paths, the latest first. main.js looks at it on every page. */
const INDEX = "kept";

/** The name of a page's cache, and the storage key of whatever it keeps beside its copy. @param {string} path */
export const keptKey = (path) => `${INDEX} ${path}`;

/** @param {string} key @returns {Promise<boolean | undefined>} Whether there was a copy. */
async function drop(key) {
  forget(key);
  return globalThis.caches?.delete(key).catch(() => false);
}

/** The copies show a player's name and pages, so they go when that player logs out or is deleted. */
export async function dropKeptPages() {
  const paths = load(INDEX).paths ?? [];
  forget(INDEX);
  await Promise.all([...paths.map(keptKey), ...keysFrom(keptKey(""))].map(drop));
}

export function dropThisPage() {
  const index = load(INDEX);
  const paths = index.paths?.filter((/** @type {string} */ path) => path !== location.pathname);
  if (paths) save(INDEX, { ...index, paths });
  return drop(keptKey(location.pathname));
}

/** It stops being so when another tab logs out, or keeps too many pages. */
export function isKeptForVisitor() {
  const { player, paths } = load(INDEX);
  return player === visitorId && Boolean(paths?.includes(location.pathname));
}

/** The site's own files among those that a page has loaded. @param {PerformanceEntryList} loaded */
const ownFiles = (loaded) =>
  loaded
    .map(({ name }) => new URL(name))
    .filter(({ origin, pathname }) => origin === location.origin && /^\/(static|catalog)\//.test(pathname))
    .map(({ pathname }) => pathname);

/** The copy is of a later moment than this page, and may link to more. @param {string} page */
const linkedFiles = (page) => [...page.matchAll(/"(\/static\/[^"]+\.(?:css|js))"/g)].map(([, path]) => path);

/** Each kind of page has its own allowance, so that tables do not push out a score pad. @param {string} path @param {number} most */
function enterInIndex(path, most) {
  const kindOf = (/** @type {string} */ each) => each.split("/")[1];
  const paths = [...new Set([path, ...(load(INDEX).paths ?? [])])];
  const old = paths.filter((each) => kindOf(each) === kindOf(path)).slice(most);
  for (const each of old) drop(keptKey(each));
  save(INDEX, { player: visitorId, paths: paths.filter((each) => !old.includes(each)) });
}

/**
 * It keeps all or none, so with no signal an earlier copy stays as it is.
 * @param {Cache} cache @param {(page: string) => string} edit
 */
async function renewCopy(cache, edit) {
  const path = location.pathname;
  const answer = await fetchPage(path);
  const page = edit(await answer.text());
  // If the site has been upgraded since this page loaded, the new page needs other files than these.
  const isSameRelease = page.includes(new URL("..", import.meta.url).pathname);
  const isSamePlayer = (/<meta name="player" content="(\w+)"/.exec(page)?.[1] ?? "") === (visitorId ?? "");
  if (!answer.ok || answer.redirected || !isSameRelease || !isSamePlayer) return;
  const files = new Set([...ownFiles(performance.getEntriesByType("resource")), ...linkedFiles(page)]);
  await cache.addAll([...files]);
  const headers = [...answer.headers].filter(([name]) => !/^content-(length|encoding)$/.test(name));
  await cache.put(path, new Response(page, { headers }));
  for (const { url } of await cache.keys()) {
    const { pathname } = new URL(url);
    if (pathname !== path && !files.has(pathname)) cache.delete(url, { ignoreVary: true });
  }
}

/** Adds to the copy whatever the page has loaded or goes on to load. @param {Cache} cache */
function keepLaterFiles(cache) {
  new PerformanceObserver(async (loaded) => {
    for (const file of ownFiles(loaded.getEntries())) {
      if (!(await cache.match(file, { ignoreVary: true }))) await cache.add(file).catch(() => {});
    }
  }).observe({ type: "resource", buffered: true });
}

/**
 * @param {{most?: number, edit?: (page: string) => string}} [how] How many pages of this kind are kept, and what is
 *   changed in the copy.
 * @returns {Promise<boolean>} Whether the page will now open with no signal. On plain HTTP it will not.
 */
export async function keepThisPage({ most = MOST_PAGES, edit = (page) => page } = {}) {
  if (document.readyState !== "complete") await new Promise((resolve) => addEventListener("load", resolve));
  if (load(INDEX).player !== visitorId) await dropKeptPages();
  const path = location.pathname;
  enterInIndex(path, most);
  try {
    await navigator.serviceWorker.ready;
    const cache = await caches.open(keptKey(path));
    await renewCopy(cache, edit).catch(() => {});
    // The player may have logged out meanwhile.
    if (!isKeptForVisitor()) await drop(keptKey(path));
    else if (await cache.match(path, { ignoreVary: true })) {
      keepLaterFiles(cache);
      return true;
    }
  } catch {
    // There is no service worker here, or no room for a copy.
  }
  return false;
}
