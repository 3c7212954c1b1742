// A socket that comes back by itself.

const QUIET_MS = 15_000;
const ANSWER_MS = 6_000;
const LONGEST_WAIT_MS = 8_000;
const SIGNED_OUT = 4001;

/**
 * @param {string} path
 * @param {(message: any) => void} onMessage
 * @param {() => void} onLoss
 * @returns {(message: object) => boolean} Sends a message, if there is a connection.
 */
export function connect(path, onMessage, onLoss) {
  /** @type {WebSocket | null} */
  let socket = null;
  let failures = 0;
  let timer = 0;

  /** @param {() => void} action @param {number} delay */
  function next(action, delay) {
    clearTimeout(timer);
    timer = setTimeout(action, delay);
  }

  function open() {
    socket = new WebSocket(location.origin.replace("http", "ws") + path);
    socket.onmessage = (event) => {
      const message = JSON.parse(event.data);
      if (message.type === "state") failures = 0;
      next(probe, QUIET_MS);
      onMessage(message);
    };
    // Logging in from another tab ends this socket just before the new cookie arrives.
    socket.onclose = (event) => (event.code === SIGNED_OUT ? next(() => location.reload(), 1500) : drop());
    next(drop, 2 * ANSWER_MS);
  }

  // A dead link can take minutes to report itself closed, so the socket is abandoned at once.
  function drop() {
    if (socket) {
      socket.onmessage = socket.onclose = null;
      socket.close();
      socket = null;
    }
    next(open, Math.min(LONGEST_WAIT_MS, 400 * 2 ** failures++) * (0.5 + Math.random() / 2));
    onLoss();
  }

  /** @param {object} message */
  function send(message) {
    if (socket?.readyState !== WebSocket.OPEN) return false;
    socket.send(JSON.stringify(message));
    return true;
  }

  function probe() {
    if (!socket) open();
    else if (send({ type: "ping" })) next(drop, ANSWER_MS);
  }

  addEventListener("online", probe);
  addEventListener("offline", drop);
  document.addEventListener("visibilitychange", () => document.hidden || probe());
  open();
  return send;
}
