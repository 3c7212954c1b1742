// What appears for a moment at a seat: a phrase, a knock, or points. The announcer says the same things aloud.

import { element, find, svgElement } from "../../lib/dom.js";
import { gettext } from "../../lib/i18n.js";
import { clamp } from "../../lib/numbers.js";
import { pace } from "../../board/motion.js";

const MARGIN = 6;
const SHOUT_MS = 2800;
const FIST =
  "M5 10V8a2 2 0 0 1 4 0V7a2 2 0 0 1 4 0 2 2 0 0 1 4 0v1a2 2 0 0 1 4 0v6q0 6-7 6h-3q-4 0-7-5c-2-4 1-6 3-4l3 3M9 8v3m4-4v4m4-3v3";

/**
 * Shows a callout on the side of a seat that faces the middle of the screen, in place of any other of its kind there.
 * @param {HTMLElement} seat @param {HTMLElement} callout @param {number} ms
 * @returns {boolean} False if the seat is out of sight.
 */
function show(seat, callout, ms) {
  const { x, y, width, height } = find(".portrait", seat).getBoundingClientRect();
  if (!width || seat.closest("#stage")?.querySelector(".enlarged")) return false;
  const layer = find("#callouts");
  callout.dataset.by = seat.dataset.seat;
  layer.querySelector(`.${callout.classList[0]}[data-by="${seat.dataset.seat}"]`)?.remove();
  layer.append(callout);
  const middle = x + width / 2;
  const left = clamp(middle - callout.offsetWidth / 2, MARGIN, innerWidth - MARGIN - callout.offsetWidth);
  const isBelow = y < innerHeight / 2;
  const seatBox = seat.getBoundingClientRect();
  // A peg board lies between the table and the nearest seat.
  const pegs = document.querySelector("#felt #scoreboard")?.getBoundingClientRect();
  const floor = pegs && pegs.bottom <= seatBox.top ? pegs.top : seatBox.top;
  const top = isBelow ? Math.max(y + height, seatBox.bottom) + MARGIN : floor - MARGIN - callout.offsetHeight;
  const lasting = ms * Math.max(1, pace());
  callout.classList.toggle("below", isBelow);
  callout.style.cssText = `left: ${left}px; top: ${top}px; --tail: ${middle - left}px; --lasting: ${lasting}ms`;
  setTimeout(() => callout.remove(), lasting);
  return true;
}

/** @param {HTMLElement} seat @param {string} text */
export const bubble = (seat, text) =>
  show(seat, element("span", { class: "bubble" }, element("bdi", {}, text)), 3000 + 50 * text.length);

/** @param {HTMLElement} seat */
export function knock(seat) {
  const fist = svgElement("svg", { viewBox: "0 0 24 24" }, svgElement("path", { d: FIST }));
  show(seat, element("span", { class: "knock" }, fist, gettext("I pass")), 1500);
  const raps = ["none", "translateY(3px)", "none", "translateY(3px)", "none"];
  seat.animate({ transform: raps }, 340 * pace());
}

/** The seats move when a round ends, and a knock would be left over its sheet. */
export function clearKnocks() {
  for (const callout of document.querySelectorAll("#callouts .knock")) callout.remove();
}

/** @param {HTMLElement} seat @param {number} points @param {boolean} isMine */
export const burst = (seat, points, isMine) =>
  show(seat, element("b", { class: isMine ? "burst mine" : "burst" }, `+${points}`), 1600);

/** Shows a call such as "Capicúa" across the top of the felt. @param {{name: string, points?: string}[]} cries */
export function shout(cries) {
  const { x, y, width, height } = find("[data-table]").getBoundingClientRect();
  const lines = cries.map(({ name, points }) => element("span", {}, name, points && element("b", {}, ` ${points}`)));
  const callout = element("div", { class: "shout" }, ...lines);
  find("#callouts").querySelector(".shout")?.remove();
  find("#callouts").append(callout);
  const lasting = SHOUT_MS * Math.max(1, pace());
  const [left, top] = [x + (width - callout.offsetWidth) / 2, y + Math.min(height / 8, 60)];
  callout.style.cssText = `left: ${left}px; top: ${top}px; --lasting: ${lasting}ms`;
  setTimeout(() => callout.remove(), lasting);
}
