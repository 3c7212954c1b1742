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

/** @param {Room} room */
export function callAttention(room) {
  const title = document.title;
  let wasMyTurn = room.myTurn;
  /** @type {Notification | undefined} */
  let notification;

  room.on("sound", sound);
  room.on("state", (/** @type {State | undefined} */ before) => {
    const { myTurn, state } = room;
    document.title = myTurn ? `● ${gettext("Your turn")} · ${title}` : title;
    if (before && state.seq > before.seq) sound("tile");
    if (!myTurn) notification?.close();
    else if (!wasMyTurn) {
      sound("turn");
      if (document.hidden && preferences().notify && globalThis.Notification?.permission === "granted") {
        try {
          notification = new Notification(gettext("Your turn"), { body: title, tag: state.code });
          notification.onclick = () => focus();
        } catch {
          // Some phones allow notifications only from a service worker.
        }
      }
    }
    wasMyTurn = myTurn;
  });
}
