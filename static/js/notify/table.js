// A table's own notifications, for what no push will say, and clearing them all once the player is there.

import { clear, isOn, isSubscribed, registration } from "./device.js";

/** In a browser with no service worker. @type {Notification | undefined} */
let plain;

/** @param {string} title @param {string} body @param {boolean} isAlsoPushed */
export async function notify(title, body, isAlsoPushed) {
  if (!document.hidden || !isOn() || (isAlsoPushed && isSubscribed())) return;
  const url = location.pathname;
  const options = { body, tag: url, data: { url } };
  const worker = await registration();
  await clearTable();
  if (worker?.active) return worker.showNotification(title, options);
  try {
    plain = new Notification(title, options);
    plain.onclick = () => focus();
  } catch {
    // Android allows them only from a service worker.
  }
}

export function clearTable() {
  plain?.close();
  return clear(location.pathname);
}
