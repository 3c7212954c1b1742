// News from outside a room. In a room, the room's socket carries it. Other pages open a socket when they first listen.

import { Socket } from "../lib/socket.js";

const QUIET_MS = 60_000;
// Replacing the socket would restart a search for an opponent, so a busy server gets this long to answer.
const ANSWER_MS = 10_000;
const news = new EventTarget();
/** @type {Socket | undefined} */
let socket;
let isLeaving = false;

/** @param {string} type @param {object} [detail] */
export const tell = (type, detail) => isLeaving || news.dispatchEvent(new CustomEvent(type, { detail }));

/** Go to another page. This one heeds no more news, and so asks the server for nothing meanwhile. @param {string} url */
export function leaveFor(url) {
  isLeaving = true;
  addEventListener("pageshow", () => (isLeaving = false), { once: true });
  location.assign(url);
}

/**
 * @param {string} type A message's type, or `connected`, `disconnected` or `signed_out`.
 * @param {(message: any) => unknown} listener
 */
export function listen(type, listener) {
  news.addEventListener(type, (event) => listener(/** @type {CustomEvent} */ (event).detail));
  if (document.querySelector("#initial-state")) return;
  socket ??= new Socket("/ws/v1/me", {
    quietMs: QUIET_MS,
    onOpen: () => tell("connected"),
    onMessage: (message) => tell(message.type, message),
    onLoss: () => tell("disconnected"),
    onSignOut: () => {
      tell("disconnected");
      tell("signed_out");
    },
  });
}

/** @param {() => void} action Runs now if the socket is open, and after every later connection. */
export function whenConnected(action) {
  listen("connected", action);
  if (socket?.isOpen) action();
}

/** @param {object} message Dropped while there is no connection. */
export function send(message) {
  if (socket?.send(message)) socket.confirm(ANSWER_MS);
}
