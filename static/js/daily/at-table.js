// The daily deal's part of the room: its sealed deal, a notice at midnight, and what the match counted for.

import { gettext } from "../lib/i18n.js";
import { extendRoom } from "../room/feature.js";
import { fetchFragment } from "../site/fragments.js";

/** @import {Room} from "../room/room.js" */

const RETRY_MS = 3000;

/** The result is drawn from a template, perhaps several times, and each copy fills itself. */
class DailyOutcome extends HTMLElement {
  async connectedCallback() {
    const fresh = await fetchFragment(this.dataset.url ?? "");
    if (fresh) this.replaceChildren(fresh);
    else setTimeout(() => this.isConnected && this.connectedCallback(), RETRY_MS);
  }
}
customElements.define("daily-outcome", DailyOutcome);

/** @param {Room} room */
function watchForMidnight(room) {
  const midnight = room.firstState.sealed_until ?? 0;
  // One long timer would fall behind while the device sleeps.
  const watching = setInterval(() => {
    if (room.now < midnight) return;
    clearInterval(watching);
    const [outcome, notice] = ["daily-outcome", "#day-over"].map((selector) => document.querySelector(selector));
    if (outcome instanceof DailyOutcome) outcome.connectedCallback();
    else if (!document.querySelector("#result")) /** @type {HTMLDialogElement | null} */ (notice)?.showModal();
  }, 1000);
}

extendRoom({
  start: watchForMidnight,
  hasHost: false,
  // A picture would give the day's tiles away, so the day's page has a line of text to share instead.
  sharesPicture: false,
  resignQuestion: () => gettext("Resign? You get no place today, and no second try."),
  dealVerdict({ deal }, check) {
    if (!deal.secret) {
      return {
        name: "sealed",
        title: gettext("Same tiles for everyone today"),
        meaning: gettext("The undrawn tiles stay hidden until the next deal comes. You can check this one then."),
      };
    }
    const verdict = check();
    if (verdict.name === "tampered") return verdict;
    return {
      name: "daily",
      title: gettext("The deal is checked"),
      meaning: gettext("Everyone got these same tiles, and they were fixed before you played."),
    };
  },
});
