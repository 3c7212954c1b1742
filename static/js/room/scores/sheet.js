// The sheet after a round, beside the table, and the result over it. It stays until the player goes on, even when a
// clock has dealt the next round.

import { element, find, setText } from "../../lib/dom.js";
import { gettext } from "../../lib/i18n.js";
import { button, paragraph, redraw, rich, write } from "../../lib/widgets.js";
import { roundOutcome } from "../../board/outcome.js";
import { namesOf } from "../../board/words.js";
import { feature } from "../feature.js";
import { note, recall } from "../notes.js";
import { result } from "../result/result.js";
import { sendReady, witnessFor } from "../social/ready.js";
import { rematchActions } from "../social/rematch.js";
import { Reveal } from "./reveal.js";
import { drawVerdict, judgeDeal, roundScores } from "./scores.js";

/** @import {State} from "../../lib/protocol.js" */
/** @import {Room} from "../room.js" */
/** @import {Seats} from "../seats.js" */

/** @param {State} state */
const check = (state) => state.sheet && judgeDeal(state, state.sheet, witnessFor(state.code, state.round));

/**
 * @param {Room} room
 * @param {Seats} seats
 * @param {State[]} missed The states that came before this part did, the oldest first. A round may have ended in them.
 * @returns {() => number | undefined} Tells which round's sheet is held.
 */
export function showSheet(room, seats, missed) {
  const panel = find("#sheet");
  const reopen = find("#show-sheet");
  const { code } = room.state;
  const { unread } = recall(code);
  // A sheet that an earlier version of the page kept lacks some of what is told here.
  let held =
    unread?.sheet?.items && unread.round === room.state.round - 1 ? { state: unread, verdict: check(unread) } : null;
  let aside = false;
  let isEnlarged = false;
  /** The last state before the match ended, if this page saw one. */
  let open = missed.filter(({ phase }) => phase !== "finished").at(-1) ?? room.firstState;
  const reveal = new Reveal(room, seats);

  /** @param {boolean} value */
  function putAside(value) {
    aside = value;
    room.emit("change");
    if (aside) reopen.focus();
  }

  /** On a phone the sheet is small, to leave the table in view, until the player asks for more. */
  function toggleSize() {
    isEnlarged = !isEnlarged;
    room.emit("change");
  }

  function goOn() {
    if (room.state.phase === "waiting" && room.me && !room.me.ready && !sendReady(room)) return;
    if (room.state.phase === "playing") held = null;
    note(code, { unread: null });
    putAside(true);
  }

  function actions() {
    const { state, me } = room;
    if (state.phase === "playing") {
      const news = room.myTurn
        ? gettext("The next round has begun, and it is your turn.")
        : gettext("The next round has begun.");
      return [paragraph(news), button(gettext("Go to the table"), goOn, "primary")];
    }
    if (state.phase === "finished") {
      return [...rematchActions(room), state.round > 0 && button(gettext("See the table"), () => putAside(true))];
    }
    const more = button("", toggleSize, "raise");
    if (!me || me.ready || me.bot) return [button(gettext("Close"), () => putAside(true)), more];
    const next = button(gettext("Next round"), goOn, "primary");
    if (state.deadline !== null) next.append(" ", element("span", { "data-clock": true, role: "timer" }));
    return [next, more];
  }

  /** @param {NonNullable<typeof held>} shown */
  function body({ state, verdict }) {
    const { sheet } = state;
    const isFinished = state.phase === "finished";
    // A mismatch comes first, where it cannot be missed.
    const isWrong = verdict?.name === "tampered";
    const warning = isWrong && drawVerdict(verdict);
    if (!sheet) return result(state, open);
    const round = [
      element(isFinished ? "h3" : "h2", { id: isFinished ? null : "sheet-title" }, ...rich(roundOutcome(state, sheet))),
      ...roundScores(state, sheet),
      verdict && !isWrong && drawVerdict(verdict),
    ];
    if (!isFinished) return [warning, ...round];
    const summary = element("summary", {}, gettext("The last round"));
    return [warning, ...result(state, open), element("details", { class: "last-round" }, summary, ...round)];
  }

  reopen.onclick = () => putAside(false);

  /** @param {State | undefined} before */
  function hold(before) {
    const { state, me } = room;
    if (state.phase !== "finished") open = state;
    if (state.sheet || state.phase === "finished") {
      const same = held?.state.round === state.round;
      if (!same || held?.state.phase !== state.phase) {
        // In a slow match a player can be ready without having seen the sheet, so `roundsSeen` is asked too.
        aside =
          state.phase === "waiting" && Boolean(me?.ready && state.nonce) && recall(code).roundsSeen === state.round;
        const isPlayedOut = !state.end || state.end.reason === "time";
        if (before?.phase === "playing" && (isPlayedOut || feature.revealsEarlyEnd)) reveal.begin();
      }
      // A deal is judged once, unless its secret was being kept back.
      held = { state, verdict: same && held?.state.sheet?.deal.secret ? held.verdict : check(state) };
      note(code, { unread: state.phase === "waiting" && me && !state.nonce ? state : null });
    } else if (!me || (aside && state.nonce) || held?.state.round !== state.round - 1) held = null;
    else aside = false;
  }
  room.on("state", hold);
  hold(missed.find(({ phase }) => phase === "playing"));

  room.on("change", () => {
    const { state, me } = room;
    const isShown = Boolean(held) && !aside && !reveal.isPausing;
    const opens = panel.hidden && isShown;
    const isMoving = panel.hidden === isShown;
    panel.hidden = !isShown;
    isEnlarged &&= isShown && state.phase === "waiting";
    panel.classList.toggle("enlarged", isEnlarged);
    panel.classList.toggle("final", held?.state.phase === "finished");
    panel.classList.toggle("beside-hands", Boolean(state.sheet));
    find("#stage").classList.toggle("reckoning", isShown && state.phase !== "finished");
    // The sheet takes the hand's place, so the table's size changes when it opens or closes.
    if (isMoving) room.emit("layout");
    reveal.draw();
    // Between rounds the table stays in view, so it can still be moved and zoomed.
    find("#play").toggleAttribute("inert", isShown && (isEnlarged || state.phase !== "waiting"));
    reopen.hidden = !held || !aside;
    if (!held) return;
    const shown = held;
    write(reopen, state.phase === "finished" ? gettext("Result") : gettext("Round sheet"));
    redraw(
      find("#sheet-body"),
      [shown.state.round, shown.state.phase, shown.verdict, shown.state.players.map((p) => [p.name, p.rating_change])],
      () => body(shown),
    );
    redraw(
      find("#sheet-actions"),
      [state.phase, state.rematch, state.declined, me?.ready, me?.bot, room.myTurn, !state.deadline],
      actions,
    );
    const more = panel.querySelector(".raise span");
    if (more) setText(more, isEnlarged ? gettext("Less") : gettext("More"));
    const awaited = state.players.flatMap((player, seat) => (player.ready || player.bot ? [] : seat));
    if (state.phase === "waiting" && me?.ready && awaited.length) {
      write(find("#detail"), gettext("Waiting for %(names)s.", { names: namesOf(state, awaited) }));
    }
    if (opens && !document.activeElement?.matches("input")) panel.focus();
  });

  return () => held?.state.round;
}
