// Challenges, tables that wait for me and news of my rooms, shown over whatever page is open.

import { element } from "../lib/dom.js";
import { request } from "../lib/http.js";
import { gettext } from "../lib/i18n.js";
import { coalesced, fetchFragment } from "./fragments.js";
import { showCountdowns } from "./times.js";

const PUT_OFF = "challenges put off";
const tray = element("aside", {
  id: "invitations",
  "aria-label": gettext("Challenges and waiting tables"),
  "aria-live": "polite",
});
const styles = element("link", {
  rel: "stylesheet",
  href: new URL("../../css/common/invitations.css", import.meta.url).href,
});
const styled = new Promise((resolve) => (styles.onload = styles.onerror = resolve));
const plainTitle = document.title;
let markedTitle = "";
let isReading = false;
let clockOffset = 0;
setInterval(() => showCountdowns(tray, Date.now() + clockOffset), 500);
document.head.append(styles);
// The tray comes early in the tab order, just after the link that skips to the content.
styled.then(() => {
  const skipLink = document.querySelector(".skip-link");
  if (skipLink) skipLink.after(tray);
  // At a table it is one of the banners.
  else (document.querySelector("#banners") ?? document.body).prepend(tray);
});

/** @param {string} [code] A card to put off until the tab is closed. */
function putOff(code) {
  try {
    const codes = `${sessionStorage.getItem(PUT_OFF) ?? ""} ${code ?? ""}`.trim();
    sessionStorage.setItem(PUT_OFF, codes);
    return codes.split(" ");
  } catch {
    return [];
  }
}

/** @param {Element} card */
const codeOf = (card) => `${card.getAttribute("data-code")}${card.hasAttribute("data-awaited") ? "!" : ""}`;

// A tab in the background shows only its title, so a waiting table is announced there.
function markTitle() {
  const call = tray.querySelector("[data-awaited]")?.getAttribute("data-awaited");
  if (call && document.title === plainTitle) document.title = markedTitle = `● ${call} · ${plainTitle}`;
  else if (!call && document.title === markedTitle) document.title = plainTitle;
}

/** @param {HTMLFormElement} form */
const post = (form) =>
  request(form.action, { method: "POST", body: new FormData(form), redirect: "manual" }).catch(() => {});

/** News of the table on this page counts as seen once the page is in front. @param {Element} fresh */
function reportSeen(fresh) {
  for (const form of fresh.querySelectorAll("form")) {
    if (!form.hasAttribute("data-on-show")) continue;
    form.remove();
    if (document.hidden) document.addEventListener("visibilitychange", refresh, { once: true });
    else post(form);
  }
}

/** @param {Element} card @param {number} place */
function add(card, place) {
  card.querySelector("[data-later]")?.addEventListener("click", () => {
    putOff(codeOf(card));
    card.remove();
    markTitle();
  });
  card.querySelector(".primary")?.addEventListener("click", (event) => {
    const question = gettext("Leave this table? The match goes on, and your clock keeps running.");
    if (document.body.matches(".on-the-clock") && !confirm(question)) event.preventDefault();
  });
  for (const form of card.querySelectorAll("form")) {
    if (!form.hasAttribute("data-in-place")) continue;
    form.addEventListener("submit", async (event) => {
      event.preventDefault();
      card.remove();
      await post(form);
      refresh();
    });
  }
  tray.insertBefore(card, tray.children[place] ?? null);
}

export const refresh = coalesced(async () => {
  const room = /^\/r\/(\w+)$/.exec(location.pathname)?.[1] ?? "";
  isReading = true;
  const [fresh] = await Promise.all([fetchFragment(`/invitations?at=${room}`), styled]);
  isReading = false;
  if (!fresh) return;
  reportSeen(fresh);
  const now = Number(fresh.getAttribute("data-now"));
  clockOffset = now - Date.now();
  for (const part of [fresh, tray]) showCountdowns(part, now);
  const cards = new Map([...fresh.children].map((card) => [codeOf(card), card]));
  for (const code of putOff()) cards.delete(code);
  // How other matches ended can wait until the player has left this table or score pad.
  const isBusy = !document.querySelector(".site-header") || room;
  for (const [code, card] of cards) if (isBusy && card.hasAttribute("data-can-wait")) cards.delete(code);
  const order = [...cards.keys()];
  for (const card of [...tray.children]) {
    const isStillTrue = cards.get(codeOf(card))?.textContent === card.textContent;
    if (isStillTrue) cards.delete(codeOf(card));
    else card.remove();
  }
  for (const [code, card] of cards) add(card, order.indexOf(code));
  markTitle();
}, 200);

/** An answer that is on its way may have the card too. @param {string} code */
export function takeBack(code) {
  if (isReading || [...tray.children].some((card) => codeOf(card) === code)) refresh();
}
