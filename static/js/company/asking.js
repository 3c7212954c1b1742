// Someone with no seat asks for one, and the table answers.

import { element, find } from "../lib/dom.js";
import { gettext } from "../lib/i18n.js";
import { confirmThen, dialog, visitorId, write } from "../room/widgets.js";
import { isolate, named, namesOf, rich } from "../room/words.js";

/** @import {Request, State} from "../lib/protocol.js" */
/** @import {Notice} from "./notices.js" */
/** @import {Room} from "../room/room.js" */

/** @param {Room} room @param {Request} request @param {boolean} yes */
const answer = (room, { id }, yes) => room.send("answer", { id, yes });

/** @param {Room} room @param {Request} request @returns {Notice} */
function latecomer(room, request) {
  const { opening } = room.state;
  const values = { name: isolate(request.name) };
  const no = { label: gettext("No"), action: () => answer(room, request, false), quiet: true };
  const yes = { label: gettext("Give them a seat"), action: () => answer(room, request, true) };
  if (opening === "restart") {
    const question = gettext(
      "Start again with %(name)s? This round is thrown away, and the tiles are dealt afresh.",
      values,
    );
    const label = gettext("Start again");
    const restart = { label, action: () => confirmThen(question, [{ ...yes, label }]) };
    return { text: gettext("%(name)s would like to play too.", values), choices: [restart, no] };
  }
  if (!request.agreed.length) {
    const inBotsPlace = gettext("%(name)s would like to take a bot’s seat from the next round.", values);
    const text = opening === "now" ? gettext("%(name)s would like to play too.", values) : inBotsPlace;
    return { text, choices: [yes, no] };
  }
  const afterRound = gettext("%(name)s will take a bot’s seat when this round ends.", values);
  const onReturn = gettext("%(name)s will get a seat when they are back on this page.", values);
  return { text: room.state.phase === "playing" ? afterRound : onReturn, choices: [no] };
}

/** @param {Room} room @param {Request} request @param {number} seat @returns {Notice} */
function claimant(room, request, seat) {
  const { state } = room;
  const values = { name: named(state, seat) };
  const no = { label: gettext("No"), action: () => answer(room, request, false), quiet: true };
  if (request.agreed.includes(Number(state.seat))) {
    const text = request.contested
      ? gettext("You agreed to move %(name)s’s seat. The browser that has it now must agree too.", values)
      : gettext("You agreed to give %(name)s’s seat back. It needs the others too.", values);
    return { text, choices: [no] };
  }
  const isMine = seat === state.seat;
  const question = isMine
    ? gettext("Move your seat to that browser? This one will only be able to watch.")
    : gettext("Is it really %(name)s? Whoever it is will see that hand, and play it. Ask them if you can.", values);
  const label = isMine ? gettext("Yes, that’s me") : gettext("Yes, it’s them");
  const yes = { label, action: () => confirmThen(question, [{ label, action: () => answer(room, request, true) }]) };
  const text = isMine
    ? gettext("Someone in another browser says that they are you.")
    : gettext("Someone in another browser says that they are %(name)s.", values);
  return { text, choices: [yes, no] };
}

/** For those at the table. @param {Room} room @returns {Notice[]} */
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
  const lost = state.requests.filter(({ refused }) => !refused).map(({ seat }) => seat);
  const awaited = request.asks.filter((seat) => !request.agreed.includes(seat));
  if (request.contested && awaited.includes(Number(request.seat))) {
    return gettext("Another browser was using that seat. Say yes there, or close it, withdraw and ask again.");
  }
  const present = awaited.filter((seat) => !lost.includes(seat));
  const names = namesOf(state, present.length ? present : awaited);
  return `${gettext("You have asked for a seat.")} ${names && gettext("Waiting for %(names)s.", { names })}`.trim();
}

/** @param {State} state @param {"join" | "back"} purpose */
function openDialog(state, purpose) {
  const ways = {
    now: gettext("Every seat is taken, but the host can make room for you."),
    next_round: gettext("If the host agrees, you take a bot’s seat from the next round."),
    restart: gettext("The match has just begun. If the host agrees, it starts again with a seat for you."),
  };
  find("#ask-to-join").hidden = purpose !== "join";
  if (state.opening) write(find("#how-to-join"), ways[state.opening]);
  find("#ask-back").hidden = purpose !== "back";
  find("#guests-seats").replaceChildren(
    ...state.reclaimable.map((seat) =>
      element(
        "button",
        { class: "button", name: "owner", value: state.players[seat].id },
        ...rich(gettext("That’s me: %(name)s", { name: named(state, seat) })),
      ),
    ),
  );
  document.querySelector("#ask-login")?.toggleAttribute("hidden", !mayLogIn(state));
  dialog("asking").showModal();
}

/** @param {State} state */
const mayLogIn = ({ players }) =>
  Boolean(document.querySelector("#ask-login")) && players.some(({ id, guest }) => id && !guest);

/** For someone who has no seat. @param {Room} room @param {boolean} hadSeat @returns {Notice[]} */
export function askerNotices(room, hadSeat) {
  const { state, me } = room;
  const isExpected = state.players.some(({ id }) => id === visitorId);
  if (me || isExpected || state.phase === "finished" || !document.querySelector("#asking")) return [];
  if (state.barred) return [{ text: gettext("You no longer have a seat at this table, but you may watch.") }];
  const request = state.requests.find(({ id }) => id === visitorId);
  if (request?.refused) return [{ text: gettext("The table said no to your request, but you may watch.") }];
  if (request) {
    const action = () => /** @type {HTMLFormElement} */ (find("#ask-no-more")).submit();
    return [{ text: standing(state, request), choices: [{ label: gettext("Withdraw"), action, quiet: true }] }];
  }
  const choices = [];
  if (state.opening) choices.push({ label: gettext("Ask for a seat"), action: () => openDialog(room.state, "join") });
  if (hadSeat) return [{ text: gettext("You no longer have a seat at this table."), choices }];
  if (state.reclaimable.length) {
    choices.push({ label: gettext("That’s me"), action: () => openDialog(room.state, "back"), quiet: true });
  }
  if (mayLogIn(state)) {
    choices.push({ label: gettext("Log in"), action: () => find("#ask-login a").click(), quiet: true });
  }
  if (!choices.length) return [];
  const text = state.opening
    ? gettext("You are watching. Would you like to play?")
    : gettext("Is one of these seats yours?");
  return [{ text, choices }];
}
