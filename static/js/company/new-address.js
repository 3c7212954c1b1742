// A quick tunnel's address changes when it starts again. Only the host's page, which does not use the tunnel, loads this.

import { find } from "../lib/dom.js";
import { requestJson } from "../lib/http.js";

const ASK_EVERY_MS = 4000;
const panel = /** @type {HTMLDialogElement} */ (find("#new-address"));
const { source = "", room = "" } = panel.dataset;
const memory = `link:${room}`;

/** The link that friends were last given, even before this page was opened. */
let given = "";
try {
  given = localStorage.getItem(memory) ?? "";
} catch {
  // Without storage, only a change while the page is open is noticed.
}

/** @param {string} link */
function showInInvitation(link) {
  const field = /** @type {HTMLInputElement | null} */ (document.querySelector("#room-url"));
  if (!field || field.value === link) return;
  field.value = link;
  find("#invitation img").setAttribute("src", `${room}/qr.svg?${Date.now()}`);
  document.querySelector("#local-only")?.remove();
}

/** @param {string} link */
function follow(link) {
  showInInvitation(link);
  if (link === given) return;
  if (given) {
    /** @type {HTMLInputElement} */ (find("#new-url")).value = link;
    if (!panel.open) panel.showModal();
  }
  given = link;
  localStorage.setItem(memory, link);
}

async function ask() {
  try {
    const { url } = await requestJson(source);
    if (url) follow(url + room);
  } catch {
    // The server is starting again, and the table says so.
  }
  setTimeout(ask, ASK_EVERY_MS);
}

ask();
