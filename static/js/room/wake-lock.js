// Keeps the screen on at a live table, where a phone would lock while the others take their turns.

/** @import {Room} from "./room.js" */

/** With no clock, a table at which nothing has happened for this long is no longer live. */
const IDLE_MS = 10 * 60_000;

/** @param {Room} room */
export function keepScreenOn(room) {
  /** @type {Promise<WakeLockSentinel | null> | null} */
  let lock = null;
  let isIdle = false;
  let idling = 0;

  function isLive() {
    const { state, me, presence } = room;
    if (!me || me.bot || state.phase === "finished" || state.adjourned) return false;
    const isTimed = state.round ? state.live_clock : state.deadline !== null;
    const hasOthers = Boolean(presence?.online.some((seat) => seat !== state.seat));
    return isTimed || (hasOthers && !isIdle);
  }

  function update() {
    const isWanted = isLive() && !document.hidden;
    // If the browser refuses, as it does to save battery, it is not asked again until the page is next shown.
    // eslint-disable-next-line no-restricted-properties -- Only a browser that has it loads this file.
    if (isWanted) lock ??= navigator.wakeLock.request("screen").catch(() => null);
    else {
      lock?.then((held) => held?.release());
      lock = null;
    }
  }

  function noteActivity() {
    isIdle = false;
    clearTimeout(idling);
    idling = setTimeout(() => {
      isIdle = true;
      update();
    }, IDLE_MS);
    update();
  }

  room.on("state", noteActivity);
  room.on("change", update);
  // The browser lets go of the lock whenever the page is hidden.
  document.addEventListener("visibilitychange", noteActivity);
  noteActivity();
}
