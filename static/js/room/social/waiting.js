// The room before its first deal: who has come, and who sits where.

import { element, find } from "../../lib/dom.js";
import { face } from "../../lib/faces.js";
import { gettext } from "../../lib/i18n.js";
import { botNames } from "../../lib/names.js";
import { button, isolate, paragraph, redraw, rich, visitorId, write } from "../../lib/widgets.js";
import { hasTeams, named, namesOf } from "../../board/words.js";
import { feature } from "../feature.js";
import { confirmThen } from "../menu.js";
import { note } from "../notes.js";
import { seriesInWords, showStakes } from "../scores/stakes.js";
import { kindTag, portrait } from "../seats.js";
import { holdsTheDeal, sendReady } from "./ready.js";

/** @import {State} from "../../lib/protocol.js" */
/** @import {Room} from "../room.js" */

/** A table with more seats than this is for whoever comes, so it lists its free seats as one. */
const MOST_LISTED = 4;

/** @param {State} state */
const isCrowd = ({ players }) => players.length > MOST_LISTED;

/** @param {State} state */
const freeSeats = ({ players }) => players.flatMap(({ taken, name }, seat) => (taken || name ? [] : seat));

/** @param {State} state */
function seatsToList(state) {
  const [seats, free] = [[...state.players.keys()], freeSeats(state)];
  return isCrowd(state) ? [...seats.filter((seat) => !free.includes(seat)), ...free.slice(0, 1)] : seats;
}

/** While the host is choosing two seats to swap: the ones chosen so far. @type {number[] | null} */
let swapping = null;

/** @param {Room} room @param {number[] | null} chosen */
function chooseForSwap(room, chosen) {
  if (chosen?.length === 2) room.send("swap", { seats: chosen });
  swapping = chosen?.length === 2 ? null : chosen;
  room.emit("change");
}

/** @param {Room} room @param {number} seat @param {number[]} chosen */
function swapButton(room, seat, chosen) {
  if (chosen.includes(seat)) return button(gettext("Chosen"), () => chooseForSwap(room, []), "chosen");
  const label = chosen.length ? gettext("Swap with this seat") : gettext("Move this one");
  return button(label, () => chooseForSwap(room, [...chosen, seat]), "quiet");
}

/** @param {Room} room @param {number} seat */
function botChooser(room, seat) {
  const choices = room.state.levels.map((level) =>
    button(botNames()[level], () => room.send("add_bot", { seat, level })),
  );
  return element(
    "details",
    {},
    element("summary", { class: "button" }, gettext("Add a bot")),
    element("div", {}, ...choices),
  );
}

/** @param {Room} room @param {number} seat */
function remove(room, seat) {
  const { id, taken } = room.state.players[seat];
  if (!id) return room.send("remove", { seat });
  /** Seats may have changed while the question was open. @param {boolean} bar */
  const send = (bar) => {
    const seatNow = room.state.players.findIndex((player) => player.id === id);
    if (seatNow >= 0) room.send("remove", { seat: seatNow, bar });
  };
  return confirmThen(gettext("Remove %(name)s from the table?", { name: named(room.state, seat) }), [
    { label: gettext("Remove"), action: () => send(false) },
    ...(taken ? [{ label: gettext("Remove, and keep them out"), action: () => send(true) }] : []),
  ]);
}

/** @param {Room} room @param {number} seat */
function seatControls(room, seat) {
  if (swapping) return [swapButton(room, seat, swapping)];
  const { state } = room;
  const { taken, id } = state.players[seat];
  const isFree = !taken && !id;
  return [
    room.may("sit") &&
      state.players.length > 2 &&
      !isCrowd(state) &&
      !id &&
      button(gettext("Sit here"), () => room.send("sit", { seat }), "quiet"),
    room.may("remove") &&
      seat !== state.seat &&
      !isFree &&
      button(gettext("Remove"), () => remove(room, seat), "quiet"),
    room.may("add_bot") && isFree && botChooser(room, seat),
  ];
}

/** @param {Room} room @param {number} seat */
function seatRow(room, seat) {
  const { state } = room;
  const { taken, name } = state.players[seat];
  const team = state.rules.sides.findIndex((side) => side.includes(seat)) + 1;
  const badges = [
    seat === state.seat && gettext("You"),
    seat === state.host && seat !== state.seat && feature.hasHost && gettext("Host"),
    hasTeams(state) && gettext("Team %(number)s", { number: team }),
  ];
  const free = isCrowd(state) ? freeSeats(state).length : 1;
  const vacancy = name
    ? gettext("Kept for %(name)s", { name: isolate(name) })
    : free > 1
      ? gettext("Up to %(number)s more can join", { number: free })
      : gettext("Free seat");
  return element(
    "li",
    { "data-seat": seat },
    element(
      "span",
      { class: "who" },
      taken
        ? element("span", { class: "portrait" }, ...portrait(room, seat))
        : element("span", { class: "portrait vacant" }),
      taken
        ? element("span", { class: "name" }, ...rich(named(state, seat)))
        : element("span", { class: "muted" }, ...rich(vacancy)),
      taken && kindTag(state, seat),
      ...badges.map((badge) => badge && element("span", { class: "badge" }, badge)),
    ),
    ...seatControls(room, seat),
  );
}

/** @param {Room} room */
function hostsTools(room) {
  const { state } = room;
  if (swapping) return [button(gettext("Stop swapping"), () => chooseForSwap(room, null), "quiet")];
  const seats = state.players.length;
  return [
    room.may("setup") &&
      state.may_grow &&
      button(gettext("Add a seat"), () => room.send("setup", { seats: seats + 1 }), "quiet"),
    room.may("swap") &&
      seats > 2 &&
      (!isCrowd(state) || seats - freeSeats(state).length > 2) &&
      button(gettext("Swap two seats"), () => chooseForSwap(room, []), "quiet"),
    room.may("setup") &&
      element("a", { class: "button quiet", href: `/r/${state.code}/setup` }, gettext("Change the game")),
    ...waysOut(room),
  ];
}

/** @param {Room} room */
function whomWeWaitFor({ state, me, presence }) {
  const isTimed = state.live_clock || (state.deadline !== null && state.turn_seconds === null);
  /** @param {(player: import("../../lib/protocol.js").Player, seat: number) => unknown} test */
  const seatsWhere = (test) => state.players.flatMap((player, seat) => (test(player, seat) ? seat : []));
  const forTheHost = gettext("Waiting for %(name)s to start the match.", { name: named(state, state.host) });
  const empty = seatsWhere(({ taken }) => !taken);
  if (empty.length) {
    const areAllInvited = me && empty.every((seat) => state.players[seat].name);
    if (areAllInvited) return gettext("Waiting for %(names)s.", { names: namesOf(state, empty) });
    const areEnough = !hasTeams(state) && state.players.length - empty.length > 1;
    return areEnough && state.seat !== state.host ? forTheHost : gettext("Waiting for players to join.");
  }
  const away = seatsWhere(
    ({ bot, ready }, seat) => !bot && presence && !presence.online.includes(seat) && (isTimed || !ready),
  );
  if (away.length) return gettext("Waiting for %(names)s to come to the table.", { names: namesOf(state, away) });
  const late = seatsWhere(({ ready }) => !ready);
  if (`${late}` === `${state.host}` && state.players.length > 2) return forTheHost;
  return late.length ? gettext("Waiting for %(names)s.", { names: namesOf(state, late) }) : gettext("Dealing…");
}

/** @param {Room} room */
function waysOut(room) {
  const { state } = room;
  if (!room.may("leave")) return [];
  /** @param {string} question @param {string} label @param {"leave" | "call_off"} type @param {object} [fields] */
  const asking = (question, label, type, fields) =>
    button(label, () => confirmThen(question, [{ label, action: () => room.send(type, fields) }]), "quiet");
  if (!room.may("sit")) return [asking(gettext("Leave? The match is called off."), gettext("Leave"), "leave")];
  if (state.seat !== state.host) return [button(gettext("Leave"), () => room.send("leave"), "quiet")];
  const heir = state.players.findIndex(({ taken, id }, seat) => taken && id && seat !== state.seat);
  const handOver = () => {
    const values = { name: named(state, heir) };
    const question = gettext("Give up your seat? %(name)s becomes the host.", values);
    return asking(question, gettext("Leave, and let %(name)s host", values), "leave", { hand_over: true });
  };
  return [
    heir >= 0 && handOver(),
    asking(gettext("Close the table? Its link stops working."), gettext("Close the table"), "call_off"),
  ];
}

/** @param {Room} room */
const canStart = (room) => room.may("start") && (room.state.players.some(({ taken }) => !taken) || holdsTheDeal(room));

/** @param {Room} room */
function nextStep(room) {
  const { state } = room;
  const came = state.players.filter(({ taken }) => taken).length;
  const isFull = came === state.players.length;
  const start = () => {
    note(state.code, { started: true });
    if (isFull) sendReady(room);
    else room.send("start");
    room.emit("change");
  };
  if (canStart(room)) {
    return [
      button(isFull ? gettext("Start") : gettext("Start with %(number)s players", { number: came }), start, "primary"),
    ];
  }
  // Someone who is invited has the form to fill in, and nothing to wait for.
  if (!find("#join").hidden) return [];
  const waiting = paragraph(whomWeWaitFor(room));
  if (state.deadline !== null) waiting.append(" ", element("span", { "data-clock": true, role: "timer" }));
  return [waiting];
}

/** @param {Room} room */
export function showWaitingRoom(room) {
  const link = /** @type {HTMLInputElement} */ (find("#room-url"));
  find("#share").hidden = !navigator.share;
  // The promise is rejected when the player closes the system's share sheet, which is no error.
  find("#share").onclick = () => navigator.share({ url: link.value }).catch(() => {});
  room.on("change", () => {
    const { state, me, presence } = room;
    const waiting = !state.round && state.phase === "waiting";
    find("#waiting").hidden = !waiting;
    find("#play").hidden = !state.round;
    if (!waiting) return;
    if (!room.may("swap")) swapping = null;
    const free = state.players.some(({ taken, id }) => !taken && (!id || id === visitorId));
    find("#join").hidden = Boolean(me) || !free || state.barred;
    write(find("#join h2 > bdi"), named(state, state.host));
    redraw(find("#hosts-face"), state.players[state.host].face, () => [face(state, state.host)]);
    find("#full").hidden = Boolean(me) || free || state.opening !== null;
    find("#invitation").hidden = !me || !state.players.some(({ taken, name }) => !taken && !name);
    // Whoever was invited wants to see the seats, and may pass the link on.
    find("#invitation").classList.toggle("second", state.seat !== state.host);
    const seating = [
      state.levels,
      state.players.map(({ taken, id, name, bot, guest, bot_account }) => [taken, id, name, bot, guest, bot_account]),
    ];
    redraw(find("#chairs"), [seating, state.seat, state.host, state.allowed, presence?.online, swapping], () =>
      seatsToList(state).map((seat) => seatRow(room, seat)),
    );
    redraw(find("#hosts-tools"), [state.allowed, state.may_grow, seating, state.seat, state.host, !swapping], () =>
      hostsTools(room),
    );
    redraw(
      find("#next-step"),
      [state.players, state.seat, state.host, presence?.online, canStart(room), state.deadline],
      () => nextStep(room),
    );
    find("#waiting").classList.toggle("startable", canStart(room));
    showStakes(find("#stakes"), state);
    write(find("#series"), seriesInWords(state));
  });
}
