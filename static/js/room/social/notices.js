// Matters that wait for my answer, or that I should know of. They show over whichever part of the room is in front.

import { element, find } from "../../lib/dom.js";
import { gettext, ngettext } from "../../lib/i18n.js";
import { button, paragraph, redraw } from "../../lib/widgets.js";
import { namesOf } from "../../board/words.js";
import { lazy, whenWanted } from "../lazy.js";
import { confirmThen } from "../menu.js";

/** @import {Room} from "../room.js" */
/** @typedef {{label: string, action: () => unknown, quiet?: boolean}} Choice */
/** @typedef {{text: string, choices?: Choice[]}} Notice */

const TIMEOUTS_TO_FORFEIT = 3;

/** @param {Room} room @returns {Choice} */
export const takesBack = (room) => ({ label: gettext("Take my seat back"), action: () => room.send("take_back") });

/** @param {Room} room @returns {Notice[]} */
function seatNotices(room) {
  const { me, state } = room;
  if (!me || !room.may("take_back")) return [];
  // A seat that is promised to someone else has a notice of its own.
  if (state.requests.some(({ granted, seat }) => granted && seat === state.seat)) return [];
  if (me.bot) return [{ text: gettext("A bot is playing your seat."), choices: [takesBack(room)] }];
  if (!me.timeouts || state.adjourned) return [];
  const text = ngettext(
    "The clock played your turn. Miss the next one and you forfeit.",
    "The clock played your turn. Miss %(count)s more in a row and you forfeit.",
    TIMEOUTS_TO_FORFEIT - me.timeouts,
  );
  return [{ text }];
}

/** With more than two sides, a claim ends the match in favour of whoever leads. @param {Room} room @returns {Notice[]} */
function claimNotices(room) {
  const { state } = room;
  const winners = state.claim_winners;
  if (!room.may("claim") || !winners) return [];
  const isMine = winners.includes(Number(state.seat)) && !room.me?.replaced;
  const label = isMine ? gettext("Claim the win") : gettext("End the match");
  const question = ngettext(
    "End the match now? %(names)s will win it.",
    "End the match now? %(names)s will win it together.",
    winners.length,
    { names: namesOf(state, winners) },
  );
  const action = () => confirmThen(question, [{ label, action: () => room.send("claim") }]);
  return [{ text: gettext("Nobody has moved for a long time."), choices: [{ label, action }] }];
}

/** @param {Room} room @returns {Notice[]} */
const clockNotices = (room) =>
  room.isHeld ? [{ text: gettext("The site was out of reach. The clock waits for players to return.") }] : [];

/** @param {Notice} notice */
export const drawNotice = ({ text, choices = [] }) =>
  element(
    "div",
    {},
    paragraph(text),
    choices.length > 0 &&
      element("span", {}, ...choices.map(({ label, action, quiet }) => button(label, action, quiet ? "quiet" : ""))),
  );

/** A part that is loaded later may add its own. */
export const noticeSources = [seatNotices, claimNotices, clockNotices];

/** To be called when another part of the room comes to the front. */
export function keepInFront() {
  const waiting = document.querySelector("#waiting:not([hidden]) > div");
  const panel = waiting ?? (find("#sheet").hidden ? find("#notes") : find("#sheet .card"));
  if (find("#notice").parentElement !== panel) panel.prepend(find("#notice"));
}

/** @param {Room} room */
export function showNotices(room) {
  const node = find("#notice");
  let hadSeat = false;
  whenWanted(
    room,
    () => room.state.adjourned || room.state.declined || room.state.players.some(({ vote }) => vote !== null),
    () => lazy(import("./votes.js")),
    ({ voteNotices }) => noticeSources.unshift(voteNotices),
  );
  whenWanted(
    room,
    () => !room.me || room.state.requests.length || room.state.players.some(({ let_in_at }) => let_in_at),
    () => lazy(import("./seat-requests.js")),
    ({ requestNotices, deviceNotices, spectatorNotices }) =>
      noticeSources.push(requestNotices, deviceNotices, () => spectatorNotices(room, hadSeat)),
  );
  room.on("change", () => {
    hadSeat ||= Boolean(room.me);
    const notices = noticeSources.flatMap((of) => of(room));
    // The votes are among the facts, since the last vote to be cast asks for confirmation.
    const votes = room.state.players.map(({ vote, bot }) => [vote, bot]);
    redraw(node, [notices, votes, room.state.claim_winners, room.state.requests], () => notices.map(drawNotice));
    keepInFront();
  });
}
