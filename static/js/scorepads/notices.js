// What the pad has to tell: rounds that are not sent, a tournament's bell and its own part, and each change as it comes.

import { element, find, setText } from "../lib/dom.js";
import { gettext, ngettext } from "../lib/i18n.js";
import { button, dialog, paragraph, redraw, write } from "../lib/widgets.js";
import { coalesced, fetchFragment, update } from "../site/fragments.js";
import { showCountdowns } from "../site/times.js";
import { ask } from "./dialogs.js";
import { changeInWords, notableChanges } from "./sheet.js";
import { finishHere } from "./tools.js";
import { pointsInWords, roundName } from "./words.js";

/** @import {Pad} from "./pad.js" */

const NEWS_MS = 15_000;
const TICK_MS = 500;
const PAUSE_MS = 300;

/** How long the rounds are safe, which depends on what this browser lets the page keep. @param {Pad} pad */
function whereTheyAre({ queue, isKept }) {
  if (!queue.isStored) return gettext("This browser cannot save it, so do not close or reload this page.");
  if (isKept) return gettext("Keep playing. It is saved here, and is sent when the pad is open with a signal.");
  return gettext("Keep playing. It is saved here, but leave this page open until you have a signal.");
}

/** @param {Pad} pad */
async function discard(pad) {
  const [refused] = pad.unsent;
  const title = gettext("%(round)s: throw away what you wrote?", { round: roundName(pad.state, refused.round) });
  if ((await ask(title, "", [gettext("Throw it away")])) === null) return;
  for (const each of pad.queue.chainFrom(refused)) pad.queue.remove(each);
  pad.resume();
}

/** @param {Pad} pad */
function unsentNotice(pad) {
  const { stuck, unsent } = pad;
  if (stuck) {
    const round = roundName(pad.state, stuck.write.round);
    const title = element("b", {}, gettext("%(round)s has not been saved.", { round }));
    const actions =
      stuck.error.code === "conflict"
        ? [button(gettext("Choose a version"), () => dialog("conflict").showModal(), "primary")]
        : [button(gettext("Try again"), () => pad.resume()), button(gettext("Throw it away"), () => discard(pad))];
    const why = stuck.error.code === "unauthorized" ? gettext("Log in again to send it.") : stuck.error.message;
    return [element("p", {}, title, ` ${why}`), ...actions];
  }
  if (!pad.isDelayed || !unsent.length) return [];
  const count = new Set(unsent.map(({ round }) => round)).size;
  const title = pad.state.is_for_table
    ? ngettext("%(count)s hand is not sent yet.", "%(count)s hands are not sent yet.", count)
    : ngettext("%(count)s round is not sent yet.", "%(count)s rounds are not sent yet.", count);
  return [element("p", {}, element("b", {}, title), ` ${whereTheyAre(pad)}`)];
}

/** @param {Pad} pad */
function afterTheBell(pad) {
  const { you, may_finish: mayFinish } = pad.state;
  const isLevel = pad.view.ahead.length !== 1;
  return [
    element(
      "p",
      {},
      element("b", {}, gettext("Time is up.")),
      " ",
      isLevel
        ? gettext("Finish this hand. If it is a tie, play one more.")
        : gettext("Finish this hand and write it down. Whoever is ahead wins."),
    ),
    you.may_write &&
      mayFinish &&
      !pad.unsent.length &&
      button(gettext("Finish here"), () => finishHere(pad), "primary"),
  ];
}

/** @param {Pad} pad @param {() => number} now The site's time. */
export function showBell(pad, now) {
  function show() {
    const { bell_at: bell, winners, is_locked: isLocked, rev, you } = pad.state;
    const isTimed = bell !== null && !winners && !isLocked;
    const hasRung = isTimed && bell <= now();
    find("#clock").hidden = !isTimed || hasRung;
    find("#clock [data-until]").dataset.until = `${bell ?? 0}`;
    showCountdowns(find("#clock"), now());
    redraw(find("#bell"), [hasRung, rev, you, pad.unsent], () => (hasRung ? afterTheBell(pad) : []));
  }
  pad.onChange(show);
  setInterval(show, TICK_MS);
}

/** Other apps' parts of the page, such as a tournament's "Confirm", follow the state. @param {Pad} pad */
function followExtras(pad) {
  const facts = (state = pad.state) => JSON.stringify([state.rev, state.you]);
  let shown = facts(pad.embedded);
  const refresh = coalesced(async () => {
    const wanted = facts();
    const fresh = await fetchFragment(`${location.pathname}/extras`);
    if (!fresh?.matches("#extras")) return;
    update(find("#extras"), fresh);
    shown = wanted;
    hideIfStale();
  }, PAUSE_MS);
  const hideIfStale = () => (find("#extras-place").hidden = pad.unsent.length > 0 || shown !== facts());
  pad.onChange(() => {
    hideIfStale();
    if (shown !== facts() && pad.state.is_for_table) refresh();
  });
}

/** A change to an earlier round is shown for a while, and new totals are read out. @param {Pad} pad */
function tellChanges(pad) {
  let told = notableChanges(pad.state)[0]?.at;
  let totals = `${pad.view.totals}`;
  let timer = 0;
  pad.onChange(() => {
    const { state, view } = pad;
    if (totals !== `${view.totals}`) write(find("#announcer"), pointsInWords(state, view.totals));
    totals = `${view.totals}`;
    const [latest] = notableChanges(state);
    if (!latest || latest.at === told) return;
    told = latest.at;
    const isOfRound = latest.round !== null && latest.kind !== "finished";
    find("#news").replaceChildren(...(isOfRound ? [paragraph(changeInWords(state, latest))] : []));
    clearTimeout(timer);
    timer = window.setTimeout(() => find("#news").replaceChildren(), NEWS_MS);
  });
}

/** @param {Pad} pad */
function roleInWords({ state }) {
  if (state.is_locked) return gettext("This pad is closed, and can no longer be changed.");
  if (state.you.has_pen || state.winners) return "";
  if (state.is_for_table) return gettext("You are watching.");
  return gettext("You are watching. To write, ask whoever keeps score for a link.");
}

/** @param {Pad} pad */
export function showNotices(pad) {
  pad.onChange(() => {
    const facts = [pad.stuck, pad.stuck?.error.message, pad.isDelayed, pad.unsent, pad.isKept];
    redraw(find("#unsent"), facts, () => unsentNotice(pad));
    setText(find("#role"), roleInWords(pad));
  });
  followExtras(pad);
  tellChanges(pad);
}
