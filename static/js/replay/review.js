// Asking for the review, waiting for it, and choosing whose to read.

import { element, find } from "../lib/dom.js";
import { persistently, requestJson } from "../lib/http.js";
import { gettext, ngettext } from "../lib/i18n.js";
import { playerName } from "../lib/names.js";
import { write } from "../lib/widgets.js";
import { listen, send, whenConnected } from "../site/news.js";
import { findings } from "./findings.js";
import { labelledMatch, lengths, match, viewerSeat } from "./source.js";

/** @import {ReviewProgress} from "../lib/protocol.js" */
/** @import {Choice} from "./choices.js" */
/** @import {Summary} from "./findings.js" */
/** @typedef {Omit<ReviewProgress, "type" | "code">} Progress */
/** @typedef {Summary & {rough: boolean}} Draft */
/** @typedef {Progress & {result: Summary | null, draft?: Draft | null}} Status */

// The page polls only while its socket is down, which behind some proxies is always.
const POLL_MS = 5_000;

/** @param {...string} ids */
function showOnly(...ids) {
  const hadFocus = find("#review-offer").contains(document.activeElement);
  for (const panel of ["review-offer", "review-wait", "review"]) find(`#${panel}`).hidden = !ids.includes(panel);
  if (hadFocus && !ids.includes("review-offer")) find("#review-heading").focus();
}

/** @param {string} problem */
function offer(problem) {
  Object.assign(find("#review-error"), { textContent: problem, hidden: !problem });
  showOnly("review-offer");
}

/** @param {string} words */
function showWait(words) {
  write(find("#review-status"), words);
  showOnly("review-wait", ...(find("#findings").hasChildNodes() ? ["review"] : []));
}

/** @param {Progress} progress */
function showProgress({ done, place, is_waiting: isWaiting }) {
  const total = lengths.length;
  let words = gettext("Reviewing round %(round)s of %(total)s…", { round: Math.min(done + 1, total), total });
  if (isWaiting) words = gettext("The site is busy. You can leave, and come back to this review later.");
  else if (place === 1) words = gettext("This review is next in line.");
  else if (place) words = gettext("This review is number %(place)s in line.", { place });
  Object.assign(find("#review-progress"), { max: total, value: done });
  showWait(words);
}

/** What a draft covers. @param {Draft} draft */
function extentOf({ rough, rounds }) {
  if (rough) return gettext("A quick first look at round 1. It may change.");
  return ngettext("So far: the first round.", "So far: the first %(count)s rounds.", rounds.length);
}

/** @param {{onReady(choices: Choice[]): void, onPick(choice: Choice): void}} handlers */
export function startReview({ onReady, onPick }) {
  const select = /** @type {HTMLSelectElement} */ (find("#reviewed"));
  select.replaceChildren(...match.players.map((_, seat) => element("option", {}, playerName(labelledMatch, seat))));
  select.selectedIndex = viewerSeat ?? 0;
  let isWaiting = false;
  let isListening = false;
  let isPushed = false;
  /** The rounds that were done when the draft on show was read, or -1. */
  let drafted = -1;
  let latestRequest = 0;
  let pollTimer = 0;

  /** @param {Summary} summary @param {string} extent */
  function show(summary, extent) {
    const panel = find("#findings");
    const draw = () => panel.replaceChildren(...findings(summary, select.selectedIndex, onPick, !extent));
    select.onchange = draw;
    keepingPlace(panel, draw);
    Object.assign(find("#review-extent"), { textContent: extent, hidden: !extent });
    onReady(summary.choices);
  }

  function pollUnlessPushed() {
    clearTimeout(pollTimer);
    pollTimer = setTimeout(() => isWaiting && !isPushed && ask(), POLL_MS);
  }

  /** @param {ReviewProgress} progress */
  function hear(progress) {
    isPushed = true;
    if (!isWaiting) return;
    const isUnfinished = progress.status === "queued" || progress.status === "running";
    if (isUnfinished) showProgress(progress);
    if (!isUnfinished || (progress.has_draft && progress.done > drafted)) ask();
  }

  function wait() {
    const watch = () => isWaiting && send({ type: "watch_review", code: match.code });
    const wasWaiting = isWaiting;
    isWaiting = true;
    pollUnlessPushed();
    if (isListening) return wasWaiting || watch();
    isListening = true;
    listen("review", hear);
    listen("disconnected", () => {
      if (isPushed) pollUnlessPushed();
      isPushed = false;
    });
    return whenConnected(watch);
  }

  /** @param {object} [order] With one, the review is begun if it has not been. */
  async function ask(order) {
    const request = ++latestRequest;
    /** @type {Status} */
    let status;
    try {
      status = await persistently(() => requestJson(`/r/${match.code}/replay/review?draft`, order), showWait);
    } catch (error) {
      if (request !== latestRequest) return;
      isWaiting = false;
      return offer(/** @type {Error} */ (error).message);
    }
    if (request === latestRequest) follow(status);
  }

  /** @param {Status} status */
  function follow(status) {
    if (status.status === "queued" || status.status === "running") {
      if (status.draft && status.done > drafted) {
        drafted = status.done;
        show(status.draft, extentOf(status.draft));
      }
      showProgress(status);
      wait();
      return;
    }
    isWaiting = false;
    if (status.result) {
      show(status.result, "");
      showOnly("review");
    } else offer(status.status === "failed" ? gettext("The review could not be finished. You can try again.") : "");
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

/** Someone who is reading keeps what they opened, and their focus. @param {HTMLElement} panel @param {() => void} draw */
function keepingPlace(panel, draw) {
  /** @param {Element} control */
  const nameOf = (control) => `${control.closest("ol")?.id} ${(control.querySelector("small") ?? control).textContent}`;
  const opened = [...panel.querySelectorAll("details[open] > summary")].map(nameOf);
  const focused = panel.contains(document.activeElement) && nameOf(/** @type {Element} */ (document.activeElement));
  draw();
  for (const summary of panel.querySelectorAll("summary")) {
    summary.parentElement?.toggleAttribute("open", opened.includes(nameOf(summary)));
  }
  if (!focused) return;
  const controls = /** @type {HTMLElement[]} */ ([...panel.querySelectorAll("summary, button")]);
  (controls.find((control) => nameOf(control) === focused) ?? find("#review-heading")).focus({ preventScroll: true });
}
