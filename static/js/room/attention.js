// Calling the player back: the tab's title, a chime, a buzz, and a notification.

import { gettext } from "../lib/i18n.js";
import { preferences } from "../lib/storage.js";
import { whenWanted } from "./lazy.js";

/** @import {State} from "../lib/protocol.js" */
/** @import {Room} from "./room.js" */

/** No chime sounds after a shorter wait than this, since the player is surely still looking. */
const CHIME_AFTER_MS = 6000;
const BUZZ_MS = 60;

function buzz() {
  // Before the first touch, the browser refuses and complains.
  if (preferences().vibrate && navigator.userActivation?.hasBeenActive !== false) navigator.vibrate?.(BUZZ_MS);
}

/** @param {State} state */
const isResuming = ({ players, seat: mine }) => players.some(({ vote }, seat) => vote === "resume" && seat !== mine);

/** @param {State} state */
const headcount = ({ players }) => players.filter(({ taken, id }) => taken && id).length;

/** @returns {Promise<typeof import("../notify/table.js")> | undefined} */
const notifications = () => (preferences().notify ? import("../notify/table.js") : undefined);

/** Why the player is wanted, if they are. @param {Room} room */
function call(room) {
  const { state, me } = room;
  if (room.myTurn) return gettext("Your turn");
  if (!me || !document.hidden) return "";
  const isGathered = !state.round && state.phase === "waiting" && state.players.every(({ taken }) => taken);
  return isGathered || isResuming(state) || room.may("answer") ? gettext("Your table is waiting for you") : "";
}

/** @param {Room} room */
export function callAttention(room) {
  const title = document.title;
  let lastCall = call(room);
  let calledAt = 0;
  /** Why another table wants the player. It takes precedence over this table's reason. */
  let otherCall = "";
  const clear = () => notifications()?.then(({ clearTable }) => clearTable());

  /** @param {State} [before] */
  function update(before = room.state) {
    const { state } = room;
    const words = otherCall || call(room);
    document.title = words ? `● ${words} · ${title}` : title;
    if (words && words !== lastCall) {
      if (otherCall || document.hidden || Date.now() - calledAt > CHIME_AFTER_MS) room.emit("sound", "turn");
      buzz();
      const isAlsoPushed = room.myTurn || isResuming(state) || headcount(state) > headcount(before);
      notifications()?.then(({ notify }) => notify(words, title, isAlsoPushed && !otherCall));
    }
    if (lastCall) calledAt = Date.now();
    if (lastCall && !words) clear();
    lastCall = words;
  }

  function clearIfSeen() {
    if (!document.hidden) clear();
  }

  room.on("state", update);
  room.on("call", (words) => {
    otherCall = words;
    update();
  });
  document.addEventListener("visibilitychange", () => update());
  document.addEventListener("visibilitychange", clearIfSeen);
  // A push notification may have arrived while the socket was down, and is cleared too.
  room.on("connected", clearIfSeen);
  offerWhenUseful(room);
  whenWanted(
    room,
    () => "wakeLock" in navigator && room.me && (room.state.deadline || Number(room.presence?.online.length) > 1),
    () => import("./wake-lock.js"),
    ({ keepScreenOn }) => keepScreenOn(room),
  );
}

/** Offers notifications while seats are empty, or when the next move may take hours. @param {Room} room */
function offerWhenUseful(room) {
  let hasMoved = false;
  let isLoaded = false;
  function isWaiting() {
    const { state, me, presence } = room;
    if (!me || me.bot || state.phase === "finished") return false;
    if (!state.round) return state.players.some(({ taken }) => !taken);
    if (state.live_clock || state.turn === null || state.turn === state.seat) return false;
    const isGone = presence !== null && !presence.online.includes(state.turn);
    return !state.players[state.turn].bot && (isGone || (hasMoved && state.turn_seconds !== null));
  }
  room.on("change", async () => {
    hasMoved ||= room.pending !== null;
    if (isLoaded || !isWaiting() || preferences().notifyAnswered) return;
    isLoaded = true;
    (await import("./notification-offer.js")).offerNotifications(room, isWaiting);
  });
}
