// What every page does.

import { latestCsrfToken } from "../lib/http.js";
import { forget, keysFrom, load } from "../lib/storage.js";
import { guardAgainstDoubleTaps } from "../lib/taps.js";
import { visitorId } from "../lib/widgets.js";
import { listen } from "./news.js";

guardAgainstDoubleTaps();

if (!("HTMLDialogElement" in globalThis)) import("../lib/older-dialogs.js").then((older) => older.supplyDialogs());

const menu = document.querySelector("details.menu");
if (menu instanceof HTMLDetailsElement) {
  addEventListener("click", ({ target }) => {
    if (target instanceof Node && !menu.contains(target)) menu.open = false;
  });
  menu.addEventListener("keydown", ({ key }) => {
    if (key !== "Escape") return;
    menu.open = false;
    menu.querySelector("summary")?.focus();
  });
}

// A refused form comes back as a new page, which opens at its top or at an anchor.
function showFormError() {
  const error = document.querySelector(":is(.form-error, .errorlist, .notice.error):not([hidden], :empty)");
  if (!error) return;
  const field = error.closest(".field")?.querySelector("input");
  field?.focus({ preventScroll: true });
  const { top, bottom } = error.getBoundingClientRect();
  if (top < 0 || bottom > innerHeight) error.scrollIntoView({ block: "center" });
}
showFormError();
// Until the page has loaded, the browser may still scroll to the anchor.
addEventListener("load", () => requestAnimationFrame(showFormError));

/** @type {WeakMap<HTMLFormElement, number>} */
const sentAt = new WeakMap();
addEventListener("submit", (event) => {
  const form = event.target;
  if (event.defaultPrevented || !(form instanceof HTMLFormElement) || form.method !== "post") return;
  // A double click must not send a form twice, which could open two rooms.
  if (event.timeStamp - (sentAt.get(form) ?? -Infinity) < 700) return event.preventDefault();
  sentAt.set(form, event.timeStamp);
  form.querySelector('[name="csrfmiddlewaretoken"]')?.setAttribute("value", latestCsrfToken());
});

// Challenges, and tables that wait, reach a player on any page. The code that shows them is fetched when there is one.
if (document.querySelector('meta[name="player"]')) {
  let shown = false;
  const show = async () => {
    shown = true;
    (await import("./invitations.js")).refresh();
  };
  // With a code, it only takes back the card for that room, which most pages never showed.
  listen("invitations", async ({ code }) => {
    if (!code) show();
    else if (shown) (await import("./invitations.js")).takeBack(code);
  });
  // A room's own page already shows that it waits for this player.
  listen("awaited", ({ code }) => location.pathname === `/r/${code}` || show());
  listen("notice", async () => (await import("./notice.js")).refresh());
  // A new socket hears nothing of requests that are already waiting, so an owner's page asks at each connection.
  listen("connected", () => (shown || document.querySelector("meta[data-owner]")) && show());
}

// There is no service worker on plain HTTP, nor in some private windows. The site works without one.
addEventListener("load", () =>
  navigator.serviceWorker?.register(`/service-worker.js?language=${document.documentElement.lang}`).catch(() => {}),
);
const kept = load("kept");
if (kept.paths && kept.player !== visitorId) {
  // A kept hand goes at once, since the signal may be lost before another script can be fetched.
  for (const key of keysFrom("kept ")) forget(key);
  import("./kept-pages.js").then((it) => it.dropKeptPages());
}
if (globalThis.Notification?.permission === "granted") import("../notify/device.js").then((it) => it.keepInStep());
