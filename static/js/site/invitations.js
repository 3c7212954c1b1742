// Challenges, shown over whatever page is open.

import { element } from "../lib/dom.js";
import { request } from "../lib/http.js";
import { gettext } from "../lib/i18n.js";
import { coalesced, fetchFragment } from "./fragments.js";

const PUT_OFF = "challenges put off";
const tray = element("aside", { id: "invitations", "aria-label": gettext("Challenges"), "aria-live": "polite" });
const styles = element("link", { rel: "stylesheet", href: new URL("../../css/invitations.css", import.meta.url).href });
const styled = new Promise((resolve) => (styles.onload = styles.onerror = resolve));
document.head.append(styles);
styled.then(() => document.body.prepend(tray));

/** @param {string} [code] Another to remember for as long as the tab lives. */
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
const codeOf = (card) => card.getAttribute("data-code") ?? "";

/** @param {Element} card */
function add(card) {
  card.querySelector("[data-later]")?.addEventListener("click", () => {
    putOff(codeOf(card));
    card.remove();
  });
  const decline = card.querySelector("form[data-decline]");
  if (!(decline instanceof HTMLFormElement)) return;
  decline.addEventListener("submit", async (event) => {
    event.preventDefault();
    card.remove();
    await request(decline.action, { method: "POST", body: new FormData(decline), redirect: "manual" }).catch(() => {});
    refresh();
  });
  tray.append(card);
}

export const refresh = coalesced(async () => {
  const room = /^\/r\/(\w+)$/.exec(location.pathname)?.[1] ?? "";
  const [fresh] = await Promise.all([fetchFragment(`/invitations?at=${room}`), styled]);
  if (!fresh) return;
  const cards = new Map([...fresh.children].map((card) => [codeOf(card), card]));
  for (const code of putOff()) cards.delete(code);
  for (const card of [...tray.children]) if (!cards.delete(codeOf(card))) card.remove();
  cards.forEach(add);
}, 200);
