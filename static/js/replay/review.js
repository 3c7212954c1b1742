// Asking for the review, waiting for it, and choosing whose to read.

import { element, find } from "../lib/dom.js";
import { persistently, requestJson } from "../lib/http.js";
import { gettext } from "../lib/i18n.js";
import { playerName } from "../lib/names.js";
import { findings } from "./findings.js";
import { match, viewerSeat } from "./source.js";

/** @import {Choice} from "./choices.js" */
/** @import {Summary} from "./findings.js" */
/** @typedef {{status: string, done: number, total: number, result: Summary | null}} Status */

const POLL_MS = 700;

/** @param {string} id */
function showOnly(id) {
  const hadFocus = find("#review-offer").contains(document.activeElement);
  for (const panel of ["review-offer", "review-wait", "review"]) find(`#${panel}`).hidden = panel !== id;
  if (hadFocus && id !== "review-offer") find("#review-heading").focus();
}

/** @param {string} problem */
function offer(problem) {
  Object.assign(find("#review-error"), { textContent: problem, hidden: !problem });
  showOnly("review-offer");
}

/** @param {string} words */
function showWait(words) {
  if (find("#review-status").textContent !== words) find("#review-status").textContent = words;
  showOnly("review-wait");
}

/** @param {Status} status */
function showProgress({ status, done, total }) {
  const words =
    status === "queued" && !done
      ? gettext("Waiting for the computer to be free…")
      : gettext("Reviewing round %(round)s of %(total)s…", { round: Math.min(done + 1, total), total });
  Object.assign(find("#review-progress"), { max: total, value: done });
  showWait(words);
}

/** @param {{onReady(choices: Choice[]): void, onPick(choice: Choice): void}} handlers */
export function startReview({ onReady, onPick }) {
  /** @param {Summary} summary */
  function show(summary) {
    const select = /** @type {HTMLSelectElement} */ (find("#reviewed"));
    select.replaceChildren(...match.players.map((_, seat) => element("option", {}, playerName(match, seat))));
    select.selectedIndex = viewerSeat ?? 0;
    const draw = () => find("#findings").replaceChildren(...findings(summary, select.selectedIndex, onPick));
    select.onchange = draw;
    draw();
    showOnly("review");
    onReady(summary.choices);
  }

  /** @param {object} [order] With one, the review is begun if it has not been. */
  async function ask(order) {
    /** @type {Status} */
    let status;
    try {
      status = await persistently(() => requestJson(`/r/${match.code}/replay/review`, order), showWait);
    } catch (error) {
      return offer(/** @type {Error} */ (error).message);
    }
    if (status.result) return show(status.result);
    if (status.status === "none") return offer("");
    if (status.status === "failed") return offer(gettext("The review could not be finished. You can try again."));
    showProgress(status);
    setTimeout(() => ask(), POLL_MS);
  }

  const start = find("#review-start");
  start.addEventListener("click", async () => {
    if (start.hasAttribute("aria-disabled")) return;
    start.setAttribute("aria-disabled", "true");
    await ask({});
    start.removeAttribute("aria-disabled");
  });
  ask();
}
