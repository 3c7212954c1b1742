// The daily deal's page: the time to the next deal, the line to share, and the bots' margins as they come.

import { find } from "../lib/dom.js";
import "../site/copy.js";
import { fetchFragment, update } from "../site/fragments.js";
import { showCountdowns } from "../site/times.js";

const BETWEEN_ASKS_MS = 10_000;

/** Counts by the server's clock. @param {HTMLElement} line */
function countDown(line) {
  const ahead = Number(line.dataset.now) - Date.now();
  const midnight = Number(find("[data-until]", line).dataset.until);
  const warning = document.getElementById("short-of-time");
  const ticking = setInterval(tick, 1000);
  function tick() {
    const now = Date.now() + ahead;
    showCountdowns(line, now);
    if (warning) warning.hidden = now < Number(warning.dataset.from);
    if (now < midnight || !navigator.onLine) return;
    clearInterval(ticking);
    location.reload();
  }
  tick();
}

/** @param {HTMLTextAreaElement} field */
function fitToText(field) {
  field.rows = 1;
  while (field.scrollHeight > field.clientHeight && field.rows < 12) field.rows++;
}

async function awaitLevels() {
  let url;
  while ((url = document.getElementById("levels")?.dataset.pending)) {
    await new Promise((resolve) => setTimeout(resolve, BETWEEN_ASKS_MS));
    const fresh = !document.hidden && (await fetchFragment(url));
    if (fresh) update(find("#levels"), fresh);
  }
}

const nextDeal = document.getElementById("next-deal");
if (nextDeal) countDown(nextDeal);
const line = document.getElementById("share-line");
if (line instanceof HTMLTextAreaElement) {
  addEventListener("resize", () => fitToText(line));
  fitToText(line);
}
awaitLevels();
