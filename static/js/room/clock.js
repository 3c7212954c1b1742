// Counts down every `[data-clock]` on the page to the room's deadline, and runs down the ring of the seat on turn.

import { find } from "../lib/dom.js";
import { gettext, ngettext } from "../lib/i18n.js";

/** @import {Room} from "./room.js" */

const HURRY_SECONDS = 5;
const SOON_SECONDS = 30;

/** @param {number} seconds */
export function timeLeft(seconds) {
  const [days, hours, minutes] = [86400, 3600, 60].map((unit) => Math.floor(seconds / unit));
  // A turn of three days that has just begun would otherwise read as two.
  if (days) return ngettext("%(count)s day", "%(count)s days", Math.floor((hours + 1) / 24));
  if (hours) return gettext("%(hours)s h %(minutes)s min", { hours, minutes: minutes % 60 });
  return `${minutes}:${String(seconds % 60).padStart(2, "0")}`;
}

/** @param {Room} room @param {number} seconds @param {boolean} isSure */
function drawRing({ state }, seconds, isSure) {
  const isRunning = state.phase === "playing" && state.deadline !== null && state.turn_seconds !== null;
  for (const clock of document.querySelectorAll(".turn-clock")) clock.toggleAttribute("hidden", !isRunning);
  find("#play").classList.toggle("hurry", isRunning && isSure && seconds <= HURRY_SECONDS);
  const seat = /** @type {HTMLElement | null} */ (document.querySelector(".seat[aria-current]"));
  const share = isRunning ? Math.min(1, seconds / Number(state.turn_seconds)) : 1;
  seat?.style.setProperty("--time-left", `${Math.round(100 * share)}%`);
}

/** @param {Room} room */
export function runClock(room) {
  let warnedOf = 0;
  let wasHeld = false;
  let letters = 0;
  function tick() {
    const { deadline, held_until } = room.state;
    const seconds = Math.max(0, Math.ceil(((deadline ?? 0) - Math.max(room.now, held_until ?? 0)) / 1000));
    // If it is the site that is away, no clock is running.
    const isSure = room.link !== "offline";
    const text = isSure || seconds ? timeLeft(seconds) : "…";
    for (const clock of document.querySelectorAll("[data-clock]")) {
      const words = seconds >= 3600 && clock.matches(".turn-clock") ? gettext("%(time)s left", { time: text }) : text;
      if (deadline && clock.textContent !== words) clock.textContent = words;
      clock.classList.toggle("soon", seconds <= SOON_SECONDS);
      clock.classList.toggle("hurry", isSure && seconds <= HURRY_SECONDS);
    }
    drawRing(room, seconds, isSure);
    const isOnTheClock = room.state.live_clock && room.may("take_back") && !room.me?.bot && !room.state.adjourned;
    document.body.classList.toggle("on-the-clock", isOnTheClock);
    document.body.classList.toggle("my-clock-runs", isOnTheClock && room.myTurn);
    // A longer text, as when "1 day" becomes "23 h 59 min", has to be fitted again.
    if (wasHeld !== room.isHeld || text.length > letters) {
      [wasHeld, letters] = [room.isHeld, text.length];
      room.emit("change");
    }
    if (deadline && isSure && room.myTurn && seconds === HURRY_SECONDS - 1 && warnedOf !== deadline) {
      warnedOf = deadline;
      room.emit("announce", gettext("Your time is running out."));
      room.emit("sound", "hurry");
    }
  }
  room.on("change", tick);
  setInterval(tick, 250);
}
