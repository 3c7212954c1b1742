// Times that the browser writes: moments in the viewer's zone, countdowns by the server's clock, and ages.

import { setText } from "../lib/dom.js";

const { lang } = document.documentElement;
const momentFormat = new Intl.DateTimeFormat(lang, {
  weekday: "short",
  day: "numeric",
  month: "short",
  hour: "numeric",
  minute: "2-digit",
  timeZoneName: "short",
});

/** @param {ParentNode} part */
export function showMoments(part) {
  for (const time of part.querySelectorAll("time[data-moment]")) {
    setText(time, momentFormat.format(new Date(time.getAttribute("datetime") ?? "")));
  }
}

/** @param {number} seconds */
function timeLeft(seconds) {
  const [days, hours, minutes] = [86400, 3600, 60].map((unit) => Math.floor(seconds / unit));
  if (days > 1) return new Intl.NumberFormat(lang, { style: "unit", unit: "day", unitDisplay: "long" }).format(days);
  const [first, ...rest] = hours ? [hours, minutes % 60, seconds % 60] : [minutes, seconds % 60];
  return [first, ...rest.map((part) => String(part).padStart(2, "0"))].join(":");
}

/** @param {ParentNode} part @param {number} now The server's time, in ms. */
export function showCountdowns(part, now) {
  for (const timer of part.querySelectorAll("[data-until]")) {
    setText(timer, timeLeft(Math.max(0, Math.ceil((Number(timer.getAttribute("data-until")) - now) / 1000))));
  }
}

const AGE_UNITS = /** @type {const} */ ([
  ["day", 86_400],
  ["hour", 3600],
  ["minute", 60],
]);
const ageFormat = new Intl.RelativeTimeFormat(lang);
/** @type {WeakMap<Element, number>} */
const firstSeen = new WeakMap();

/** @param {number} seconds @returns {string | undefined} Such as "5 minutes ago", or nothing under a minute. */
export function agoInWords(seconds) {
  const [unit, length = 1] = AGE_UNITS.find(([, length]) => seconds >= length) ?? [];
  return unit && ageFormat.format(-Math.floor(seconds / length), unit);
}

/**
 * Keeps "5 minutes ago" true. It counts on from the age that the server gave, so a wrong clock does no harm. Under a
 * minute, the server's words stay.
 */
export function showAges() {
  for (const time of document.querySelectorAll("time[data-age]")) {
    if (!firstSeen.has(time)) firstSeen.set(time, Date.now());
    const seconds = Number(time.getAttribute("data-age")) + (Date.now() - Number(firstSeen.get(time))) / 1000;
    const words = agoInWords(seconds);
    if (words) time.textContent = words;
  }
}
