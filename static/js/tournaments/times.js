// Moments in the viewer's own zone, and countdowns by the server's clock.

const { lang } = document.documentElement;
const momentFormat = new Intl.DateTimeFormat(lang, {
  weekday: "short",
  day: "numeric",
  month: "short",
  hour: "numeric",
  minute: "2-digit",
  timeZoneName: "short",
});

/** @param {Element} place @param {string} text */
function write(place, text) {
  if (place.textContent !== text) place.textContent = text;
}

/** @param {ParentNode} part */
export function showMoments(part) {
  for (const time of part.querySelectorAll("time[data-moment]")) {
    write(time, momentFormat.format(new Date(time.getAttribute("datetime") ?? "")));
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
    write(timer, timeLeft(Math.max(0, Math.ceil((Number(timer.getAttribute("data-until")) - now) / 1000))));
  }
}
