// A quick tunnel's address changes when it starts again. Only the host's page, which does not use the tunnel, loads this.

import { find } from "../../lib/dom.js";
import { requestJson } from "../../lib/http.js";

const ASK_EVERY_MS = 4000;
const panel = /** @type {HTMLDialogElement} */ (find("#new-address"));
const source = panel.dataset.source ?? "";
const invitation = new URL(panel.dataset.link ?? "");
const memory = `address:${invitation.pathname}`;

/** The address that friends were last given, even before this page was opened. */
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
  const picture = /** @type {HTMLImageElement} */ (find("#invitation img"));
  const fresh = new URL(picture.src);
  fresh.searchParams.set("at", String(Date.now()));
  picture.src = fresh.href;
  document.querySelector("#local-only")?.remove();
}

/** @param {string} address */
function follow(address) {
  const link = address + invitation.pathname + invitation.search;
  showInInvitation(link);
  if (address === given) return;
  if (given) {
    /** @type {HTMLInputElement} */ (find("#new-url")).value = link;
    if (!panel.open) panel.showModal();
  }
  given = address;
  localStorage.setItem(memory, address);
}

async function ask() {
  try {
    const { url } = await requestJson(source);
    if (url) follow(url);
  } catch {
    // The server is starting again, and the table says so.
  }
  setTimeout(ask, ASK_EVERY_MS);
}

ask();
