// Notifications on this browser: turning them on and off, and keeping its subscription in step with the login.

import { api } from "../lib/http.js";
import { prefer, preferences } from "../lib/storage.js";

// A browser that cannot reach its push service may never answer.
const PATIENCE_MS = 15_000;

const player = document.querySelector('meta[name="player"]')?.getAttribute("content");

/** Says "change" after each attempt to subscribe. */
export const changes = new EventTarget();

/** Why this browser cannot notify, if it cannot. @returns {"" | "insecure" | "home_screen" | "unable" | "denied"} */
export function obstacle() {
  if (!isSecureContext) return "insecure";
  if ("Notification" in globalThis) return Notification.permission === "denied" ? "denied" : "";
  // Only Apple's phones and tablets have `standalone` and no notifications in a tab.
  return Reflect.get(navigator, "standalone") === false ? "home_screen" : "unable";
}

export const isOn = () => preferences().notify && !obstacle() && Notification.permission === "granted";

/** Whether the site sends this browser messages, whatever pages are open. */
export const isSubscribed = () => isOn() && preferences().subscribedAs !== "";

/** @returns {Promise<ServiceWorkerRegistration | undefined>} */
export const registration = async () => navigator.serviceWorker?.getRegistration().catch(() => undefined);

/** @param {string} text */
const fromBase64url = (text) =>
  Uint8Array.from(atob(text.replaceAll("-", "+").replaceAll("_", "/")), (letter) => letter.charCodeAt(0));

/** A subscription is sent again whenever any of these values changes. @param {PushSubscription} subscription */
const termsOf = ({ endpoint }) => [player, document.documentElement.lang, new Date().toDateString(), endpoint].join();

async function subscribe() {
  const { pushManager } = await navigator.serviceWorker.ready;
  let subscription = await pushManager.getSubscription();
  const isKnown = subscription && (await api("push/check", { endpoint: subscription.endpoint })).subscribed;
  if (subscription && isKnown && preferences().subscribedAs === termsOf(subscription)) return;
  if (!isKnown) prefer({ subscribedAs: "" });
  const key = fromBase64url((await api("push/key")).key);
  // The site may have dropped an address because its service called it dead, so that one is never sent again.
  if (subscription && (!isKnown || `${new Uint8Array(subscription.options.applicationServerKey ?? [])}` !== `${key}`)) {
    await subscription.unsubscribe();
    subscription = null;
  }
  subscription ??= await pushManager.subscribe({ userVisibleOnly: true, applicationServerKey: key });
  await api("push/subscriptions", subscription.toJSON());
  prefer({ subscribedAs: termsOf(subscription) });
  // The player may have turned notifications off during these requests.
  if (!preferences().notify) await turnOff();
}

/** Without a subscription an open table still notifies by itself, and the next page tries again. */
function tryToSubscribe() {
  const attempt = subscribe()
    .catch(({ code }) => {
      // If the site just cannot be reached, the subscription that it has is still good.
      if (code !== "unavailable") prefer({ subscribedAs: "" });
    })
    .then(() => changes.dispatchEvent(new Event("change")));
  return Promise.race([attempt, new Promise((resolve) => setTimeout(resolve, PATIENCE_MS))]);
}

/** Call it straight from a click, or the browser will not ask. */
export async function turnOn() {
  const notify = (await Notification.requestPermission()) === "granted";
  prefer({ notify, subscribedAs: "", notifyAnswered: true });
  if (notify && player) await tryToSubscribe();
}

export async function turnOff() {
  prefer({ notify: false, subscribedAs: "", notifyAnswered: true });
  const subscription = await (await registration())?.pushManager?.getSubscription();
  if (!subscription) return;
  // Either call is enough, because the push service tells the site when a subscription has ended.
  const { endpoint } = subscription;
  await Promise.allSettled([api("push/unsubscribe", { endpoint }), subscription.unsubscribe()]);
}

/** @param {string} [path] Only those that lead to this page. */
export async function clear(path) {
  for (const notification of (await (await registration())?.getNotifications?.()) ?? []) {
    if (!path || new URL(notification.data?.url ?? "/", location.href).pathname === path) notification.close();
  }
}

/** Keeps the subscription matched to the login. Every page calls it once the browser has given permission. */
export function keepInStep() {
  if (!player) {
    // Logging out ended the subscription, and the next person must not see its notifications.
    prefer({ subscribedAs: "" });
    changes.dispatchEvent(new Event("change"));
    clear();
    return;
  }
  if (isOn()) tryToSubscribe();
  // A phone keeps a page for days, and the subscription may end meanwhile.
  document.addEventListener("visibilitychange", () => !document.hidden && isOn() && tryToSubscribe());
}
