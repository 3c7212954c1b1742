// Someone with no seat asks for one, and the table answers. It is also told when the site's owner lets a device in.

import { find } from "../../lib/dom.js";
import { gettext, ngettext } from "../../lib/i18n.js";
import { dialog, isolate, visitorId, write } from "../../lib/widgets.js";
import { named, namesOf } from "../../board/words.js";
import { confirmThen } from "../menu.js";
import { note, recall } from "../notes.js";
import { takesBack } from "./notices.js";

/** @import {Request, State} from "../../lib/protocol.js" */
/** @import {Room} from "../room.js" */
/** @import {Choice, Notice} from "./notices.js" */

/** @param {Room} room @param {Request} request @param {boolean} yes */
const answer = (room, { id }, yes) => room.send("answer", { id, yes });

/** @param {Room} room @param {Request} request @returns {Choice} */
function saysNo(room, request) {
  const question = gettext("Say no to %(name)s? They can ask again later.", { name: isolate(request.name) });
  const choice = { label: gettext("Say no"), action: () => answer(room, request, false) };
  return { label: gettext("No"), action: () => confirmThen(question, [choice]), quiet: true };
}

/** @param {Room} room @param {Request} request @returns {Notice} */
function latecomer(room, request) {
  const { opening } = room.state;
  const values = { name: isolate(request.name) + (request.bot_account ? ` (${gettext("Bot account")})` : "") };
  const no = saysNo(room, request);
  const yes = { label: gettext("Give them a seat"), action: () => answer(room, request, true) };
  if (opening === "restart") {
    const question = gettext("Start again with %(name)s? The tiles are dealt again.", values);
    const label = gettext("Start again");
    const restart = { label, action: () => confirmThen(question, [{ ...yes, label }]) };
    return { text: gettext("%(name)s wants to play too.", values), choices: [restart, no], rank: "question" };
  }
  if (!request.agreed.length) {
    const inBotsPlace = gettext("%(name)s wants a bot’s seat from the next round.", values);
    const text = opening === "now" ? gettext("%(name)s wants to play too.", values) : inBotsPlace;
    return { text, choices: [yes, no], rank: "question" };
  }
  const afterRound = gettext("%(name)s will take a bot’s seat when this round ends.", values);
  const onReturn = gettext("%(name)s will get a seat when they are back on this page.", values);
  return { text: room.state.phase === "playing" ? afterRound : onReturn, choices: [no] };
}

/** @param {Room} room @param {Request} request @param {number} seat @returns {Notice} */
function claimant(room, request, seat) {
  const { state } = room;
  const values = { name: named(state, seat), number: request.number };
  const no = saysNo(room, request);
  const isMine = seat === state.seat;
  if (request.granted) {
    const yours = gettext("Someone said they were you, and the table agreed. They get your seat next round.");
    const theirs = gettext(
      "A bot finishes this round for %(name)s. Number %(number)s sits down at the next deal.",
      values,
    );
    return isMine ? { text: yours, choices: [takesBack(room)], rank: "question" } : { text: theirs };
  }
  if (request.agreed.includes(Number(state.seat))) {
    const text = request.contested
      ? gettext("You said yes to number %(number)s. The browser that has %(name)s’s seat must agree too.", values)
      : gettext("You said yes to number %(number)s. The others must agree too.", values);
    return { text, choices: [no] };
  }
  const question = gettext(
    "Does %(name)s see the number %(number)s? They will sit down at the next deal, and this match will no longer count.",
    values,
  );
  const label = isMine ? gettext("Yes, that’s me") : gettext("Yes, it’s them");
  const yes = { label, action: () => confirmThen(question, [{ label, action: () => answer(room, request, true) }]) };
  const text = isMine
    ? gettext("Someone says they are you. Their number is %(number)s.", values)
    : gettext("Someone says they are %(name)s. Their number is %(number)s.", values);
  return { text, choices: [yes, no], rank: "question" };
}

/** Tells of devices that the site's owner has let in, until the notice is dismissed. @param {Room} room @returns {Notice[]} */
export function deviceNotices(room) {
  const { state, me } = room;
  const seen = recall(state.code).letInSeen ?? 0;
  if (!me || state.phase === "finished") return [];
  const times = state.players.map(({ let_in_at }) => let_in_at ?? 0);
  const seats = times.flatMap((at, seat) => (at > seen ? seat : []));
  if (!seats.length) return [];
  const action = () => {
    note(state.code, { letInSeen: Math.max(...room.state.players.map(({ let_in_at }) => let_in_at ?? 0)) });
    room.emit("change");
  };
  // One notice names them all, since one answer dismisses them all.
  const text = ngettext(
    "The site’s owner let in a new device as %(names)s.",
    "The site’s owner let in new devices as %(names)s.",
    seats.length,
    { names: namesOf(state, seats) },
  );
  return [{ text, choices: [{ label: gettext("OK"), action, quiet: true }], rank: "question" }];
}

/** The requests that I am asked to answer. @param {Room} room @returns {Notice[]} */
export function requestNotices(room) {
  const mine = room.may("answer")
    ? room.state.requests.filter(({ asks }) => asks.includes(Number(room.state.seat)))
    : [];
  return mine.map((request) =>
    request.seat === null ? latecomer(room, request) : claimant(room, request, request.seat),
  );
}

/** @param {State} state @param {Request} request */
function standing(state, request) {
  if (request.seat === null && request.agreed.length && state.opening === "next_round") {
    return gettext("The host said yes. Stay here, and you will sit down when this round ends.");
  }
  if (request.granted) return gettext("The table said yes, and you will sit down when this round ends.");
  const lost = state.requests.filter(({ refused }) => !refused).map(({ seat }) => seat);
  const awaited = request.asks.filter((seat) => !request.agreed.includes(seat));
  if (request.contested && awaited.includes(Number(request.seat))) {
    return gettext("Another browser was using that seat. Say yes there, or close it, withdraw and ask again.");
  }
  const present = awaited.filter((seat) => !lost.includes(seat));
  const names = namesOf(state, present.length ? present : awaited);
  const { number, seat } = request;
  const asked =
    seat === null
      ? gettext("You have asked for a seat.")
      : gettext("Tell the table your number: %(number)s.", { number });
  return `${asked} ${names && gettext("Waiting for %(names)s.", { names })}`.trim();
}

/** @param {State} state */
function openDialog(state) {
  const ways = {
    now: gettext("Every seat is taken, but the host can give you one."),
    next_round: gettext("If the host agrees, you take a bot’s seat from the next round."),
    restart: gettext("The match has just begun. If the host agrees, it starts again with a seat for you."),
  };
  if (state.opening) write(find("#how-to-join"), ways[state.opening]);
  dialog("asking").showModal();
}

/** For a guest whose seat the table has given to someone else. @param {Room} room @returns {Notice} */
function lenderNotice(room) {
  const text = gettext("The table gave your seat to someone who said they were you. The match does not count.");
  return { text, choices: room.may("take_back") ? [takesBack(room)] : [] };
}

/** For someone who has no seat. @param {Room} room @param {boolean} hadSeat @returns {Notice[]} */
export function spectatorNotices(room, hadSeat) {
  const { state, me } = room;
  if (state.players.some(({ lent_by }) => lent_by === visitorId)) return [lenderNotice(room)];
  const isExpected = state.players.some(({ id }) => id === visitorId);
  if (me || isExpected || state.phase === "finished" || !document.querySelector("#asking")) return [];
  if (state.barred) return [{ text: gettext("You no longer have a seat at this table, but you may watch.") }];
  const request = state.requests.find(({ id }) => id === visitorId);
  if (request && !request.refused) {
    const action = () => /** @type {HTMLFormElement} */ (find("#ask-no-more")).submit();
    return [{ text: standing(state, request), choices: [{ label: gettext("Withdraw"), action, quiet: true }] }];
  }
  /** @type {Choice[]} */
  const choices = [];
  if (state.opening) choices.push({ label: gettext("Ask for a seat"), action: () => openDialog(room.state) });
  if (hadSeat) return [{ text: gettext("You no longer have a seat at this table."), choices }];
  // While a seat is free, the invitation has its own "Been here before?" link.
  const isInvited = !state.round && state.players.some(({ taken, id }) => !taken && !id);
  const isNamesake = state.players.some(({ guest, name }) => guest && name === find("#asking").dataset.visitor);
  if (!isInvited && (!visitorId || request || state.reclaimable.length || isNamesake)) {
    const action = () => location.assign(`/r/${state.code}/back`);
    choices.push({ label: gettext("Been here before?"), action, quiet: true });
  }
  if (request) return [{ text: gettext("The table said no. You may watch, or ask again later."), choices }];
  if (!choices.length) return [];
  return [{ text: gettext("You are watching."), choices, rank: "offer", isBrief: true }];
}
