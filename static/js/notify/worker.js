// The service worker, which /service-worker.js serves with the offline page's text in front. It stores nothing itself.
// A page can ask to be kept (site/kept-pages.js), and is served from that copy only when the site does not answer.

/** @typedef {{offlinePage: string, name: string, icon: string, lasts: boolean, hasFixedFiles: boolean}} Site */
/** @type {ServiceWorkerGlobalScope & {site: Site}} */
const worker = /** @type {any} */ (self);

// The offline page needs inline styles and a script. That is safe, since it writes players' names only as text.
const OFFLINE_HEADERS = {
  "Content-Type": "text/html; charset=utf-8",
  "Cache-Control": "no-store",
  "Content-Security-Policy":
    "default-src 'none'; style-src 'unsafe-inline'; script-src 'unsafe-inline'; img-src data:; connect-src 'self'",
};
// Cloudflare answers with this status, and a page for engineers, when no tunnel is behind an address.
const NO_TUNNEL = 530;
// On a link that has died silently, a kept page is shown after this long.
const PATIENCE_MS = 5000;
// Their addresses have a version in them, so a kept copy is never stale, except while a developer edits the sources.
const FILES = ["/static/", "/catalog/"];

worker.addEventListener("install", (/** @type {any} */ event) => {
  // Where a browser can, a table's dozens of scripts then do not wait for the worker to let each one pass.
  const routes = FILES.map((folder) => ({ condition: { urlPattern: `${folder}*` }, source: "cache" }));
  if (worker.site.hasFixedFiles) event.addRoutes?.(routes)?.catch(() => {});
  worker.skipWaiting();
});
worker.addEventListener("activate", (event) => event.waitUntil(worker.clients.claim()));

/** @param {string} url */
const keptCopy = (url) => caches.match(url, { ignoreVary: true }).catch(() => undefined);

/** @param {Request} request */
async function file(request) {
  const kept = await keptCopy(request.url);
  if (!kept) return worker.fetch(request);
  return worker.site.hasFixedFiles ? kept : worker.fetch(request).catch(() => kept);
}

/** @param {Request} request */
async function page(request) {
  const asked = worker.fetch(request).catch(() => undefined);
  const kept = await keptCopy(pathOf(request.url));
  if (kept) {
    /** @type {Response | undefined} */
    const answer = await Promise.race([asked, new Promise((resolve) => setTimeout(resolve, PATIENCE_MS))]);
    return answer && answer.status < 500 ? answer : kept;
  }
  const answer = await asked;
  if (answer && answer.status !== NO_TUNNEL) return answer;
  return new Response(worker.site.offlinePage, { status: 503, headers: OFFLINE_HEADERS });
}

worker.addEventListener("fetch", (event) => {
  const { request } = event;
  if (request.method !== "GET") return;
  if (request.mode === "navigate") event.respondWith(page(request));
  else if (FILES.some((folder) => request.url.startsWith(worker.location.origin + folder)))
    event.respondWith(file(request));
});

/** @typedef {{title: string, body?: string, url: string, tag?: string, lang?: string, at?: number}} Message */

/** Browsers end the subscription of a site that shows nothing for a push. @param {PushEvent} event @returns {Message} */
function messageOf(event) {
  const plain = { title: worker.site.name, url: "/" };
  try {
    return { ...plain, ...event.data?.json() };
  } catch {
    return plain;
  }
}

/** The site may have several host names, and the login belongs to this one. @param {string} url */
const pathOf = (url) => new URL(url, worker.location.origin).pathname;

/** @param {Message} arrived */
async function show(arrived) {
  const shown = await worker.registration.getNotifications();
  const replaced = shown.filter(
    ({ tag, data }) => tag === arrived.tag || (data?.url && pathOf(data.url) === pathOf(arrived.url)),
  );
  /** Two that were sent in one moment can overtake each other. @type {Message | undefined} */
  const newer = replaced.find(({ data }) => data?.at > Number(arrived.at))?.data;
  const message = newer ?? arrived;
  // Safari does not replace by tag.
  if (!newer) for (const notification of replaced) notification.close();
  const { title, body, lang, url, tag = pathOf(url) } = message;
  const options = { body, lang, tag, icon: worker.site.icon, data: message, renotify: !newer };
  await worker.registration.showNotification(title, options);
}

/** Pushes that arrive together are shown in turn, so that each sees the one before. */
let showing = Promise.resolve();

worker.addEventListener("push", (event) => {
  const next = () => show(messageOf(event));
  showing = showing.then(next, next);
  event.waitUntil(showing);
});

/** @param {string} url */
async function openPage(url) {
  // A message that names another public address was sent after this temporary one had ended.
  const hasMoved = !worker.site.lasts && url.startsWith("https:") && new URL(url).origin !== worker.location.origin;
  if (hasMoved) return void (await worker.clients.openWindow(url));
  const path = pathOf(url);
  const pages = await worker.clients.matchAll({ type: "window", includeUncontrolled: true });
  const open = pages.find((page) => pathOf(page.url) === path);
  await (open ? open.focus() : worker.clients.openWindow(worker.location.origin + path));
}

worker.addEventListener("notificationclick", (event) => {
  event.notification.close();
  event.waitUntil(openPage(event.notification.data?.url ?? "/"));
});
