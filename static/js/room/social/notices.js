// Matters that wait for my answer, or that I should know of. The most pressing one is a banner.

import { element, find } from "../../lib/dom.js";
import { gettext, ngettext } from "../../lib/i18n.js";
import { button, paragraph, redraw } from "../../lib/widgets.js";
import { namesOf } from "../../board/words.js";
import { lazy, whenWanted } from "../lazy.js";
import { confirmThen } from "../menu.js";

/** @import {Room} from "../room.js" */
/** @typedef {{label: string, action: () => unknown, quiet?: boolean}} Choice */
/**
 * @typedef {object} Notice
 * @property {string} text
 * @property {Choice[]} [choices]
 * @property {(typeof RANKS)[number]} [rank] A question goes away when I answer it. The default is news.
 * @property {boolean} [isBrief] Its choices say it all, so the text is for screen readers. It can be closed.
 */

const TIMEOUTS_TO_FORFEIT = 3;
const RANKS = /** @type {const} */ (["question", "news", "offer"]);

/** @param {Room} room @returns {Choice} */
export const takesBack = (room) => ({ label: gettext("Take my seat back"), action: () => room.send("take_back") });

/** @param {Room} room @returns {Notice[]} */
function seatNotices(room) {
  const { me, state } = room;
  if (!me || !room.may("take_back")) return [];
  // A seat that is promised to someone else has a notice of its own.
  if (state.requests.some(({ granted, seat }) => granted && seat === state.seat)) return [];
  if (me.bot) return [{ text: gettext("A bot is playing your seat."), choices: [takesBack(room)], rank: "question" }];
  if (!me.timeouts || state.adjourned) return [];
  const text = ngettext(
    "Time ran out, so a move was made for you. Miss the next and you are out.",
    "Time ran out, so a move was made for you. Miss %(count)s more in a row and you are out.",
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
  room.isHeld ? [{ text: gettext("The site was down. The clock waits for players to return.") }] : [];

/** @param {Notice} notice */
export const drawNotice = ({ text, choices = [], isBrief }) => [
  paragraph(text, isBrief ? "visually-hidden" : undefined),
  choices.length > 0 &&
    element("span", {}, ...choices.map(({ label, action, quiet }) => button(label, action, quiet ? "quiet" : ""))),
];

/** @param {Notice} notice */
const rankOf = ({ rank = "news" }) => RANKS.indexOf(rank);

/** A part that is loaded later may add its own. */
export const noticeSources = [seatNotices, claimNotices, clockNotices];

/** @param {Room} room */
export function showNotices(room) {
  const node = find("#notice");
  let hadSeat = false;
  /** The texts that were closed, for as long as they stay true. @type {string[]} */
  let closed = [];
  whenWanted(
    room,
    () => room.state.adjourned || room.state.declined || room.state.players.some(({ vote }) => vote !== null),
    () => lazy(import("./votes.js")),
    // A vote of mine stays up until it is answered, so it must not come before the claim or the clock's warning.
    ({ voteNotices }) => noticeSources.push(voteNotices),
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
    closed = closed.filter((text) => notices.some((notice) => notice.text === text));
    const [first] = notices.filter(({ text }) => !closed.includes(text)).sort((a, b) => rankOf(a) - rankOf(b));
    // An offer that was closed can still be taken up from the menu.
    const offers = notices.flatMap(({ isBrief, choices = [] }) => (isBrief ? choices : []));
    redraw(find("#offers"), offers, () => offers.map(({ label, action }) => button(label, action)));
    const onclick = () => {
      closed.push(first.text);
      room.emit("change");
    };
    // The votes are among the facts, since the last vote to be cast asks for confirmation.
    const votes = room.state.players.map(({ vote, bot }) => [vote, bot]);
    redraw(node, [first, votes, room.state.claim_winners, room.state.requests], () => {
      if (!first) return [];
      node.dataset.rank = RANKS[rankOf(first)];
      node.classList.toggle("brief", Boolean(first.isBrief));
      const mayClose = first.isBrief || !first.choices?.length;
      const close = element("button", { type: "button", class: "tool", "aria-label": gettext("Close"), onclick }, "×");
      return [...drawNotice(first), mayClose && close];
    });
  });
}
