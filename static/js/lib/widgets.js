// Small parts of a page that hold players' text. Names are wrapped in bidi isolates, which `rich` turns into <bdi>.

import { element, find } from "./dom.js";

/** @import {Child} from "./dom.js" */

export const visitorId = globalThis.document?.querySelector('meta[name="player"]')?.getAttribute("content");
export const hasAccount = () => Boolean(globalThis.document?.querySelector('meta[name="player"][data-account]'));

const ISOLATES = /[\u2066-\u2069]/g;
/** @type {Record<string, Intl.ListFormat>} */
const lists = {};

/** @param {string} name */
export const isolate = (name) => `\u2068${name.replace(ISOLATES, "")}\u2069`;

/** @param {(string | number)[]} items @param {"conjunction" | "disjunction"} [type] */
export function listOf(items, type = "conjunction") {
  lists[type] ??= new Intl.ListFormat(globalThis.document?.documentElement.lang || "en", { type });
  return lists[type].format(items.map(String));
}

/** A line must not break inside "6-3". @param {string} text */
const wholeTiles = (text) =>
  text.split(/(\d+-\d+)/).map((part, index) => (index % 2 ? element("span", { class: "whole" }, part) : part));

/** @param {string} text */
export const rich = (text) =>
  text.split(ISOLATES).flatMap((part, index) => (index % 2 ? element("bdi", {}, part) : wholeTiles(part)));

/** @param {string} label @param {() => unknown} onclick @param {string} [kind] */
export const button = (label, onclick, kind = "") =>
  element("button", { type: "button", class: `button ${kind}`, onclick }, element("span", {}, ...rich(label)));

/** @param {string} text @param {string} [kind] */
export const paragraph = (text, kind) => element("p", { class: kind }, ...rich(text));

/** @param {string[]} headings @param {Child[]} rows */
export const scoreTable = (headings, rows) =>
  element(
    "table",
    { class: "scores" },
    element("thead", {}, element("tr", {}, ...headings.map((text) => element("th", { scope: "col" }, ...rich(text))))),
    element("tbody", {}, ...rows),
  );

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
