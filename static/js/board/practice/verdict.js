// The card that says what came of a move.

import { find } from "../../lib/dom.js";
import { requestJson } from "../../lib/http.js";
import { write } from "../../lib/widgets.js";

const card = find("#verdict");

/** A first answer makes a newcomer a guest, here or in another tab, and that changes the token. @type {typeof requestJson} */
export function post(url, body = {}) {
  const token = /(?:^|; )csrftoken=(\w+)/.exec(document.cookie)?.[1];
  if (token) find('meta[name="csrf-token"]').setAttribute("content", token);
  return requestJson(url, body);
}

/** @param {"right" | "wrong" | "neither"} tone @param {string} title @param {Node[]} reasons */
export function showVerdict(tone, title, reasons) {
  card.dataset.tone = tone;
  write(find("#verdict-title"), title);
  find("#reasons").replaceChildren(...reasons);
  card.hidden = false;
  find("#verdict-title").focus({ preventScroll: true });
  // Far enough to read it, but on a phone not so far as to lose the table.
  const hidden = card.getBoundingClientRect().bottom - innerHeight;
  const titleHidden = find("#verdict-title").getBoundingClientRect().bottom + 100 - innerHeight;
  const toTable = find("[data-table]").getBoundingClientRect().top;
  const top = Math.max(Math.min(hidden, toTable), titleHidden, 0);
  const isCalm = matchMedia("(prefers-reduced-motion: reduce)").matches;
  scrollBy({ top, behavior: isCalm ? "auto" : "smooth" });
}

export function hideVerdict() {
  card.hidden = true;
  find("#board").scrollIntoView({ block: "nearest" });
}
