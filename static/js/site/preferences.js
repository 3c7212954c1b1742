// Sends changed preferences to the account. theme.js loads it when there are any.

import { api, ApiError, persistently } from "../lib/http.js";

/** Older releases kept these preferences in the browser alone. */
const EARLIER = ["oneTap", "autoDraw", "autoPass", "numerals", "sound", "tips", "letterKeys"];

let isSending = false;

/** Gives the player the choices made in this browser while logged out, except where they have their own. */
function adopt() {
  try {
    const { unsent, ...device } = JSON.parse(localStorage.preferences ?? "{}");
    /** @type {Chosen} */
    const found = localStorage.theme ? { theme: localStorage.theme } : {};
    for (const key of EARLIER.filter((key) => key in device)) {
      found[key] = device[key];
      delete device[key];
    }
    const own = choices.all();
    const adopted = Object.entries({ ...found, ...unsent }).filter(([key]) => !(key in own));
    if (adopted.length) choices.kept({ unsent: { ...Object.fromEntries(adopted), ...choices.kept().unsent } });
    localStorage.preferences = JSON.stringify(device);
    localStorage.removeItem("theme");
  } catch {
    // Without storage there is nothing to adopt.
  }
}

/** Removes what was sent from the unsent changes, unless it has changed again. @param {Chosen} sent */
function strikeOff(sent) {
  const left = Object.entries(choices.kept().unsent ?? {}).filter(([key, value]) => sent[key] !== value);
  choices.kept({ unsent: left.length ? Object.fromEntries(left) : undefined });
}

/** @param {Chosen} changes */
async function deliver(changes) {
  try {
    const { preferences, changed_at: at } = await api("preferences", changes);
    choices.kept({ saved: { ...preferences, at } });
  } catch (error) {
    if (!(error instanceof ApiError) || error.code !== "malformed") throw error;
    // One refused preference must not hold up the others, so each is sent alone.
    const each = Object.entries(changes);
    if (each.length > 1) for (const [key, value] of each) await deliver({ [key]: value });
  }
  strikeOff(changes);
}

export async function send() {
  adopt();
  if (isSending) return;
  isSending = true;
  try {
    while (choices.kept().unsent) {
      await persistently(
        () => deliver(choices.kept().unsent ?? {}),
        () => {},
      );
    }
  } catch {
    // The login has changed, or there were too many changes. They stay unsent until this player's next page.
  } finally {
    isSending = false;
  }
}
