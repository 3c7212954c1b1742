// The dialog that shows any finished round's sheet: from the score pad, and for a player who missed it.

import { element, find } from "../../lib/dom.js";
import { persistently, requestJson } from "../../lib/http.js";
import { gettext, ngettext } from "../../lib/i18n.js";
import { button, dialog, paragraph, redraw, rich, write } from "../../lib/widgets.js";
import { roundOutcome } from "../../board/outcome.js";
import { note, recall } from "../notes.js";
import { drawVerdict, judgeDeal, roundScores } from "./scores.js";

/** @import {FinishedRound} from "../../lib/protocol.js" */
/** @import {Room} from "../room.js" */

const panel = dialog("earlier");
const body = find("#earlier-body");
/** @type {{round: number, missed: number[], wasAway: boolean} | undefined} */
let wanted;

/** @param {Room} room @param {FinishedRound} finished */
function sheetOf(room, finished) {
  const state = { ...room.state, ...finished };
  const { sheet, round } = finished;
  const verdict = judgeDeal(state, sheet, recall(state.code).evidence?.[round]);
  return [
    element("h3", {}, ...rich(roundOutcome(state, sheet))),
    ...roundScores(state, sheet),
    ...(verdict ? [drawVerdict(verdict)] : []),
  ];
}

/** @param {Room} room */
function drawActions(room) {
  if (!wanted) return;
  const { round, missed, wasAway } = wanted;
  const finished = room.state.pad.length;
  /** @param {number} other @param {string} kind */
  const turnTo = (other, kind) => {
    const turn = () => {
      showEarlierSheet(room, other, missed, wasAway);
      // The same key again goes on in the same direction.
      find(other > round ? "#earlier-actions > :last-child" : "#earlier-actions button").focus();
    };
    return button(gettext("Round %(round)s", { round: other }), turn, kind);
  };
  const hasMoreMissed = missed.includes(round + 1);
  redraw(find("#earlier-actions"), [round, finished, missed, room.myTurn], () => [
    room.myTurn && paragraph(gettext("It is your turn at the table.")),
    round > 1 && turnTo(round - 1, "back"),
    round < finished && turnTo(round + 1, hasMoreMissed ? "on primary" : "on"),
    missed.length > 0 && !hasMoreMissed && button(gettext("Done"), () => panel.close(), "primary"),
  ]);
}

/**
 * @param {Room} room
 * @param {number} round
 * @param {number[]} missed The rounds whose sheets this browser has not shown.
 * @param {boolean} wasAway Whether it knows that they ended without it.
 */
async function showEarlierSheet(room, round, missed, wasAway = true) {
  if (!wanted) room.on("change", () => panel.open && drawActions(room));
  const asked = (wanted = { round, missed, wasAway });
  const isStillWanted = () => wanted === asked && panel.open;
  /** @param {string} words */
  const tell = (words) => isStillWanted() && body.replaceChildren(paragraph(words, "muted"));

  write(find("#earlier-title"), gettext("Round %(round)s", { round }));
  const away = ngettext(
    "A round ended while you were away.",
    "%(count)s rounds ended while you were away.",
    missed.length,
  );
  write(find("#earlier-away"), missed.length && wasAway ? away : "");
  drawActions(room);
  if (!panel.open) panel.showModal();
  tell(gettext("Loading…"));
  try {
    const ask = async () => isStillWanted() && requestJson(`/r/${room.state.code}/rounds/${round}`);
    const finished = await persistently(ask, tell);
    if (finished && isStillWanted()) body.replaceChildren(...sheetOf(room, finished));
  } catch (error) {
    tell(/** @type {Error} */ (error).message);
  }
}

/**
 * @param {Room} room
 * @param {() => number | undefined} roundOnShow The round whose sheet the table itself has up.
 */
export function offerEarlierSheets(room, roundOnShow) {
  const { firstState } = room;
  const { code } = firstState;

  function catchUp() {
    const { pad, seat, phase, next_commitment, nonce_ahead } = room.state;
    if (document.hidden || room.link !== "online") return;
    const { roundsSeen } = recall(code);
    if (seat === null || roundsSeen === pad.length) return;
    note(code, { roundsSeen: pad.length });
    if (roundsSeen === undefined) {
      // This browser is new to the room. Any page that showed this round has answered the next deal ahead, so without
      // an answer the player has not seen the last sheet. The first state is asked, since this page answers too.
      const answer = firstState.round === room.state.round ? firstState.nonce_ahead : nonce_ahead;
      const isUnseen = phase === "playing" && next_commitment && answer === null;
      if (isUnseen && pad.length) showEarlierSheet(room, pad.length, [pad.length], false);
      return;
    }
    const missed = pad.map((_, index) => index + 1).filter((round) => round > roundsSeen);
    if (missed.some((round) => round !== roundOnShow())) showEarlierSheet(room, missed[0], missed);
  }

  find("#pad-table").addEventListener("click", ({ target }) => {
    const trigger = target instanceof Element && target.closest("[data-round]");
    if (trigger) showEarlierSheet(room, Number(trigger.getAttribute("data-round")), []);
  });
  document.addEventListener("visibilitychange", catchUp);
  room.on("state", catchUp);
  catchUp();
}
