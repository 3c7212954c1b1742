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

/** Why the player is wanted, if they are. @param {Room} room */
function call(room) {
  const { state, me } = room;
  if (room.myTurn) return gettext("Your turn");
  if (!me || !document.hidden) return "";
  const isGathered = !state.round && state.phase === "waiting" && state.players.every(({ taken }) => taken);
  const isResuming = state.players.some(({ vote }, seat) => vote === "resume" && seat !== state.seat);
  return isGathered || isResuming || room.may("answer") ? gettext("Your table is waiting for you") : "";
}

/** @param {Room} room */
export function callAttention(room) {
  const title = document.title;
  let lastCall = call(room);
  /** @type {Notification | undefined} */
  let notification;

  /** @param {string} words */
  function notify(words) {
    if (!document.hidden || !preferences().notify || globalThis.Notification?.permission !== "granted") return;
    try {
      notification = new Notification(words, { body: title, tag: room.state.code });
      notification.onclick = () => focus();
    } catch {
      // Some phones allow notifications only from a service worker.
    }
  }

  function update() {
    const words = call(room);
    document.title = words ? `● ${words} · ${title}` : title;
    if (!words) notification?.close();
    else if (words !== lastCall) {
      sound("turn");
      notify(words);
    }
    lastCall = words;
  }

  room.on("sound", sound);
  room.on("state", (/** @type {State | undefined} */ before) => {
    if (before && room.state.seq > before.seq) sound("tile");
    update();
  });
  document.addEventListener("visibilitychange", update);
}
