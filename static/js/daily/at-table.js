// A daily room: word that midnight has passed, and what the match has counted as.

import { find } from "../lib/dom.js";
import { fetchFragment } from "../site/fragments.js";

const RETRY_MS = 3000;

const { now, sealed_until: midnight } = JSON.parse(find("#initial-state").textContent ?? "");
const ahead = now - Date.now();

/** The result is drawn from a template, perhaps several times, and each copy fills itself. */
class DailyOutcome extends HTMLElement {
  async connectedCallback() {
    const fresh = await fetchFragment(this.dataset.url ?? "");
    if (fresh) this.replaceChildren(fresh);
    else setTimeout(() => this.isConnected && this.connectedCallback(), RETRY_MS);
  }
}
customElements.define("daily-outcome", DailyOutcome);

// One long timer would fall behind while the device sleeps.
const watching = setInterval(() => {
  if (Date.now() + ahead < midnight) return;
  clearInterval(watching);
  const [outcome, notice] = ["daily-outcome", "#day-over"].map((selector) => document.querySelector(selector));
  if (outcome instanceof DailyOutcome) outcome.connectedCallback();
  else if (!document.querySelector("#result")) /** @type {HTMLDialogElement | null} */ (notice)?.showModal();
}, 1000);
