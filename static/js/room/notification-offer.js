// Offering notifications while the player waits for someone who is not there. The browser asks only after a yes.

import { element } from "../lib/dom.js";
import { gettext } from "../lib/i18n.js";
import { prefer, preferences } from "../lib/storage.js";
import { redraw } from "../lib/widgets.js";
import { caveat } from "../notify/choice.js";
import { isOn, obstacle, turnOn } from "../notify/device.js";
import { drawNotice, noticeSources } from "./social/notices.js";

/** @import {Room} from "./room.js" */
/** @import {Notice} from "./social/notices.js" */

/** Someone who has passed over the offer at this many tables has answered it too. */
const MOST_TABLES = 3;

/** @param {Room} room @param {() => boolean} isWaiting Whether this is a moment for the offer. */
export function offerNotifications(room, isWaiting) {
  const { code } = room.state;
  /** What came of a yes. */
  let outcome = "";

  async function accept() {
    await turnOn();
    const promise = isOn() ? gettext("Notifications are on. You can turn them off in Preferences.") : "";
    outcome = caveat() || promise;
    room.emit("change");
  }

  function close() {
    prefer({ notifyAnswered: true });
    outcome = "";
    room.emit("change");
  }

  /** @param {string} question @returns {Notice[]} */
  function offer(question) {
    if (!isWaiting()) {
      outcome = "";
      return [];
    }
    const understood = [{ label: gettext("Got it"), action: close, quiet: true }];
    if (outcome) return [{ text: outcome, choices: understood }];
    const { notifyAnswered, notifyOfferedAt } = preferences();
    if (notifyAnswered || isOn() || !["", "home_screen"].includes(obstacle())) return [];
    if (!notifyOfferedAt.includes(code)) {
      if (notifyOfferedAt.length >= MOST_TABLES) return [];
      prefer({ notifyOfferedAt: [...notifyOfferedAt, code] });
    }
    if (obstacle()) return [{ text: caveat(), choices: understood, rank: "offer" }];
    const choices = [
      { label: gettext("Notify me"), action: accept },
      { label: gettext("No, thanks"), action: close, quiet: true },
    ];
    return [{ text: question, choices, rank: "offer" }];
  }

  noticeSources.push(() => (room.state.round ? offer(gettext("Get a notification when it is your turn?")) : []));

  // In the waiting room it goes below the seats, and leaves the top to the invitation.
  const place = element("div", { id: "notify-offer", role: "status" });
  if (!room.state.round) document.querySelector("#hosts-tools")?.after(place);
  room.on("change", () => {
    const question =
      room.state.seat === room.state.host
        ? gettext("Get a notification when someone sits down?")
        : gettext("Get a notification when it is your turn?");
    const [notice] = room.state.round ? [] : offer(question);
    place.hidden = !notice;
    redraw(place, [notice], () => (notice ? drawNotice(notice) : []));
  });
  room.emit("change");
}
