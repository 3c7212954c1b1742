// Small parts that the room's panels share.

import { element, find } from "../lib/dom.js";
import { gettext } from "../lib/i18n.js";
import { rich } from "./words.js";

/** @import {Child} from "../lib/dom.js" */

export const visitorId = globalThis.document?.querySelector('meta[name="player"]')?.getAttribute("content");

/** @param {string} label @param {() => unknown} onclick @param {string} [kind] */
export const button = (label, onclick, kind = "") =>
  element("button", { type: "button", class: `button ${kind}`, onclick }, element("span", {}, ...rich(label)));

/** @param {string} text @param {string} [kind] */
export const paragraph = (text, kind) => element("p", { class: kind }, ...rich(text));

/** @type {WeakMap<Element, string>} */
const drawn = new WeakMap();

/**
 * Redraws only when `facts` have changed, and keeps the focus on the button of the same name.
 * @param {HTMLElement} node
 * @param {unknown} facts
 * @param {() => Child[]} build
 */
export function redraw(node, facts, build) {
  const key = JSON.stringify(facts);
  if (drawn.get(node) === key) return;
  drawn.set(node, key);
  const focused = node.contains(document.activeElement) && document.activeElement?.textContent;
  node.replaceChildren(...build().flatMap((child) => child || []));
  const buttons = focused ? [...node.querySelectorAll("button")] : [];
  (buttons.find((other) => other.textContent === focused) ?? buttons[0])?.focus();
}

/** @param {HTMLElement} node @param {string} text */
export const write = (node, text) => redraw(node, text, () => rich(text));

/** @param {string} id */
export const dialog = (id) => /** @type {HTMLDialogElement} */ (find(`#${id}`));

/**
 * Asks before something that cannot be undone.
 * @param {string} question
 * @param {{label: string, action: () => unknown}[]} choices
 */
export function confirmThen(question, choices) {
  write(find("#confirm-title"), question);
  const buttons = choices.map(({ label, action }) => button(label, action, "danger"));
  buttons[0].id = "confirm-yes";
  find("#confirm-choices").replaceChildren(...buttons);
  write(find("#confirm-no"), find("#play").hidden ? gettext("Go back") : gettext("Keep playing"));
  dialog("confirm").showModal();
}
