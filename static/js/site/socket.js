// The page's one connection for news from outside a room. It opens for the first listener and mends itself.

const LOGIN_ENDED = 4001;
const news = new EventTarget();
/** @type {WebSocket | undefined} */
let socket;
let failures = 0;
let retry = 0;

/** @param {string} type @param {object} [detail] */
const tell = (type, detail) => news.dispatchEvent(new CustomEvent(type, { detail }));

function connect() {
  if (socket && socket.readyState <= WebSocket.OPEN) return;
  clearTimeout(retry);
  socket = new WebSocket(`${location.origin.replace("http", "ws")}/ws/v1/me`);
  socket.onopen = () => tell("connected");
  socket.onmessage = ({ data }) => {
    const message = JSON.parse(data);
    if (message.type !== "error") failures = 0;
    tell(message.type, message);
  };
  socket.onclose = ({ code }) => {
    tell("disconnected");
    const pause = Math.min(500 * 2 ** failures++, 15_000) * (0.5 + Math.random());
    if (code !== LOGIN_ENDED) retry = setTimeout(connect, pause);
  };
}

/**
 * @param {string} type A message's type, or `connected` or `disconnected`.
 * @param {(message: any) => unknown} listener
 */
export function listen(type, listener) {
  news.addEventListener(type, (event) => listener(/** @type {CustomEvent} */ (event).detail));
  if (socket) return;
  connect();
  addEventListener("online", connect);
  addEventListener("pageshow", connect);
  addEventListener("pagehide", () => socket?.close());
}

/** @param {() => void} action Runs now if the socket is open, and after every later connection. */
export function whenConnected(action) {
  listen("connected", action);
  if (socket?.readyState === WebSocket.OPEN) action();
}

/** @param {object} message Dropped while there is no connection. */
export function send(message) {
  if (socket?.readyState === WebSocket.OPEN) socket.send(JSON.stringify(message));
}
