// Shows one banner at a time: the most important that has something to say. It floats, so the table never moves for it.
// A part of the page only fills, empties or hides its own banner, and need not know of the others.

import { find } from "../lib/dom.js";

/** @import {Room} from "./room.js" */
/** @typedef {{left: number, width: number, top: number}} Spot */

/** The most important first. Those that are not inside #banners have a place of their own in the page. */
const BANNERS = [
  "#remark",
  "#link-state",
  "#hint-words",
  '#notice[data-rank="question"]',
  "#invitations",
  '#notice[data-rank="news"]',
  "#recap",
  "#seeking",
  "#tip",
  "#coach",
  '#notice[data-rank="offer"]',
  "#site-notice",
  "#notify-offer",
];
const NEVER_COVERED = `
  .seat[data-mine], #tally, #hand button, #status > *, #boneyard.due, [data-place], .end-number, .train-end, .tree-zoom,
  #bar [data-open="menu"], #sheet:not(.final) #sheet-body, #sheet-actions .button, #waiting :is(.primary, input), #side section`;
/** These may be covered, if the felt has no clear stretch. */
const BETTER_SEEN = "#bar .tool, #play .seat, [data-table] [data-tile]";
const MARGIN = 2;
const STEP = 12;
const NARROWEST = 300;
const WIDEST = 640;

/** @param {Element} node */
const boxOf = (node) => node.getBoundingClientRect();

/** @param {DOMRect} a @param {DOMRect} b */
const overlap = (a, b) =>
  Math.max(0, Math.min(a.right, b.right) - Math.max(a.left, b.left)) *
  Math.max(0, Math.min(a.bottom, b.bottom) - Math.max(a.top, b.top));

/** @param {string} selector */
const boxesOf = (selector) => [...document.querySelectorAll(selector)].map(boxOf);

/** @param {DOMRect} box @param {DOMRect[]} others */
const covers = (box, others) => others.reduce((area, other) => area + overlap(box, other), 0);

/** @param {number} left @param {number} right @param {number} top @returns {Spot} */
function between(left, right, top, widest = WIDEST) {
  const width = Math.min(widest, right - left - 2 * MARGIN);
  return { left: (left + right - width) / 2, width, top };
}

/**
 * Beside or over the title if it fits, or over the bar as far as the menu. A taller one goes where it covers least.
 * @param {HTMLElement} tray
 * @param {boolean} mayStay A banner that is being read moves only if it has come to be in the way.
 */
function place(tray, mayStay) {
  const kept = boxesOf(NEVER_COVERED);
  /** @param {DOMRect} box */
  const harm = (box) => covers(box, kept);
  /** @param {Spot} spot */
  const put = ({ left, width, top }) => {
    Object.assign(tray.style, { left: `${left}px`, width: `${width}px`, top: `${top}px` });
    return boxOf(tray);
  };
  if (mayStay && !harm(boxOf(tray))) return;

  const [bar, title, menu] = ["#bar", "#bar > .fitted", '#bar [data-open="menu"]'].map((part) => boxOf(find(part)));
  const words = new Range();
  words.selectNodeContents(find("#bar > .fitted"));
  const afterWords = words.getBoundingClientRect().right + STEP;
  const right = Math.max(title.right, boxOf(find("#bar > .reactions")).right);
  /** @param {Spot} spot */
  const fits = (spot) => spot.width >= NARROWEST && put(spot).bottom <= bar.bottom;
  /** What it covers in the bar, it covers whole. @param {number} from @param {number} to */
  const across = (from, to) => between(from, to, bar.top, Infinity);
  if (fits(right > title.right ? across(afterWords, right) : between(afterWords, right, bar.top))) return;
  if (fits(across(title.left - MARGIN, right)) || put(across(bar.left, right)).bottom <= bar.bottom) return;
  let best = across(bar.left, menu.left);
  const overBar = put(best);
  if (overBar.bottom <= bar.bottom) return;

  const spared = boxesOf(BETTER_SEEN);
  /** @param {DOMRect} box */
  const cost = (box) => 1000 * harm(box) + covers(box, spared);
  let least = cost(overBar);
  const felt = boxOf(find(find("#play").hidden ? "#stage" : "#felt"));
  const spot = between(felt.left, felt.right, felt.top);
  const { height } = put(spot);
  const highest = bar.left > felt.left ? bar.top + MARGIN : bar.bottom;
  for (let top = highest; least && (top === highest || top + height <= felt.bottom); top += STEP) {
    const here = cost(new DOMRect(spot.left, top, spot.width, height));
    if (here < least) [best, least] = [{ ...spot, top }, here];
  }
  put(best);
}

/** @param {Room} room */
export function showBanners(room) {
  const tray = find("#banners");
  let placed = "";

  function update() {
    const all = BANNERS.flatMap((selector) => document.querySelector(selector) ?? []);
    const shown = all.find((node) => node.textContent?.trim() && node.getClientRects().length);
    for (const node of all) node.toggleAttribute("data-waits", node !== shown);
    const key = shown && tray.contains(shown) ? `${shown.id} ${shown.textContent?.replace(/\d/g, "")}` : "";
    if (key) place(tray, key === placed);
    placed = key;
  }

  const changes = { childList: true, subtree: true, attributeFilter: ["hidden", "data-rank"] };
  const observer = new MutationObserver(update);
  for (const part of document.querySelectorAll("#banners, #waiting")) observer.observe(part, changes);
  room.on("change", () => queueMicrotask(update));
  room.on("layout", () => {
    placed = "";
    requestAnimationFrame(update);
  });
  // The table may glide to a new size after a move, and take its open ends with it.
  find("#felt").addEventListener("transitionend", () => placed && update());
}
