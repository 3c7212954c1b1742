// Calling the player back: the tab's title, synthesised sounds, and a notification.

import { gettext } from "../lib/i18n.js";
import { preferences } from "./memory.js";

/** @import {State} from "../lib/protocol.js" */
/** @import {Room} from "./room.js" */

/** Each sound's note length in seconds, then its pitches. @type {Record<string, number[]>} */
const SOUNDS = {
  tile: [0.04, 340],
  turn: [0.13, 587, 784],
  score: [0.09, 523, 659, 784, 1047],
  hurry: [0.1, 880, 880],
};

/** @type {AudioContext | undefined} */
let audio;
let silentFrom = 0;

/** @param {string} name */
function sound(name) {
  if (!preferences().sound || navigator.userActivation?.hasBeenActive === false) return;
  audio ??= new AudioContext();
  if (audio.state !== "running") audio.resume();
  const [length, ...pitches] = SOUNDS[name];
  for (const frequency of pitches) {
    const start = Math.max(audio.currentTime, silentFrom);
    if (start > audio.currentTime + 1) return;
    const tone = new OscillatorNode(audio, { type: "triangle", frequency });
    const volume = new GainNode(audio);
    volume.gain.setValueAtTime(0.2, start).exponentialRampToValueAtTime(0.001, start + 2 * length);
    tone.connect(volume).connect(audio.destination);
    tone.start(start);
    tone.stop(start + 2 * length);
    silentFrom = start + length;
  }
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
  const clear = () => notifications()?.then(({ clearTable }) => clearTable());

  /** @param {State} [before] */
  function update(before = room.state) {
    const { state } = room;
    const words = call(room);
    document.title = words ? `● ${words} · ${title}` : title;
    if (words && words !== lastCall) {
      sound("turn");
      const isAlsoPushed = room.myTurn || isResuming(state) || headcount(state) > headcount(before);
      notifications()?.then(({ notify }) => notify(words, title, isAlsoPushed));
    }
    if (lastCall && !words) clear();
    lastCall = words;
  }

  function clearIfSeen() {
    if (!document.hidden) clear();
  }

  room.on("sound", sound);
  room.on("state", (/** @type {State | undefined} */ before) => {
    if (before && room.state.seq > before.seq) sound("tile");
    update(before);
  });
  document.addEventListener("visibilitychange", () => update());
  document.addEventListener("visibilitychange", clearIfSeen);
  // A push may have been on its way while the link was down.
  room.on("connected", clearIfSeen);
  offerWhenUseful(room);
}

/** While seats are empty, or the next move may take hours. @param {Room} room */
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
    (await import("../notify/offer.js")).offerNotifications(room, isWaiting);
  });
}
