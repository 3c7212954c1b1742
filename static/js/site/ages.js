// "5 minutes ago", kept true while the page is open. It counts on from the server's age, so a wrong clock does no harm.

const UNITS = /** @type {const} */ ([
  ["day", 86_400],
  ["hour", 3600],
  ["minute", 60],
]);
const format = new Intl.RelativeTimeFormat(document.documentElement.lang);
/** @type {WeakMap<Element, number>} */
const firstSeen = new WeakMap();

/** Under a minute, the server's words stay. */
export function showAges() {
  for (const time of document.querySelectorAll("time[data-age]")) {
    if (!firstSeen.has(time)) firstSeen.set(time, Date.now());
    const seconds = Number(time.getAttribute("data-age")) + (Date.now() - Number(firstSeen.get(time))) / 1000;
    const [unit, length = 1] = UNITS.find(([, length]) => seconds >= length) ?? [];
    if (unit) time.textContent = format.format(-Math.floor(seconds / length), unit);
  }
}
