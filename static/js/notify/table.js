// Notifications that an open room shows by itself when no push will come. They are cleared when the player returns.

import { clear, isOn, isSubscribed, registration } from "./device.js";

/** The notification on show, in a browser with no service worker. @type {Notification | undefined} */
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
