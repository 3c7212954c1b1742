// The room before its first deal: who has come, and who sits where.

import { element, find } from "../lib/dom.js";
import { gettext } from "../lib/i18n.js";
import { botNames } from "../lib/names.js";
import { note } from "./memory.js";
import { holdsTheDeal, sendReady } from "./ready.js";
import { nameTag } from "./seats.js";
import { button, paragraph, redraw, visitorId } from "./widgets.js";
import { hasTeams, isolate, named, namesOf, rich } from "./words.js";

/** @import {Room} from "./room.js" */

/** @param {Room} room @param {number} seat */
function botChooser(room, seat) {
  const choices = Object.entries(botNames()).map(([level, label]) =>
    button(label, () => room.send("add_bot", { seat, level })),
  );
  return element(
    "details",
    {},
    element("summary", { class: "button" }, gettext("Add a bot")),
    element("div", {}, ...choices),
  );
}

/** @param {Room} room @param {number} seat */
function seatRow(room, seat) {
  const { state } = room;
  const { taken, name, bot, guest } = state.players[seat];
  const badges = [
    seat === state.seat && gettext("You"),
    seat === state.host && gettext("Host"),
    taken && guest && gettext("Guest"),
    hasTeams(state) && gettext("Team %(number)s", { number: (seat % 2) + 1 }),
  ];
  const vacancy = name ? gettext("Kept for %(name)s", { name: isolate(name) }) : gettext("Free seat");
  const canSit = room.may("sit") && state.players.length > 2 && (bot || (!taken && !name));
  return element(
    "li",
    { "data-seat": seat },
    element(
      "span",
      { class: "who" },
      taken ? nameTag(room, seat) : element("span", { class: "muted" }, ...rich(vacancy)),
      ...badges.map((badge) => badge && element("span", { class: "badge" }, badge)),
    ),
    canSit && button(gettext("Sit here"), () => room.send("sit", { seat }), "quiet"),
    room.may("remove") &&
      seat !== state.seat &&
      Boolean(taken || name) &&
      button(gettext("Remove"), () => room.send("remove", { seat }), "quiet"),
    room.may("add_bot") && !taken && !name && botChooser(room, seat),
  );
}

/** @param {Room} room */
function nextStep(room) {
  const { state, me } = room;
  const came = state.players.filter(({ taken }) => taken).length;
  const full = came === state.players.length;
  const canStart = room.may("start") && (!full || holdsTheDeal(room));
  const start = () => {
    note(state.code, { started: true });
    if (full) sendReady(room);
    else room.send("start");
    room.emit("change");
  };
  const late = state.players.flatMap(({ ready, bot }, seat) => (ready || bot ? [] : seat));
  let text = gettext("Waiting for players to join.");
  const awaited = state.players.flatMap(({ taken }, seat) => (taken ? [] : seat));
  if (me && !full && awaited.every((seat) => state.players[seat].name)) {
    text = gettext("Waiting for %(names)s.", { names: namesOf(state, awaited) });
  }
  if (full && late.length) text = gettext("Waiting for %(names)s.", { names: namesOf(state, late) });
  if (full && `${late}` === `${state.host}` && came > 2) {
    text = gettext("Waiting for %(name)s to start the match.", { name: named(state, late[0]) });
  }
  const leave =
    state.seat === state.host
      ? button(gettext("Cancel the room"), () => room.send("call_off"), "quiet")
      : room.may("leave") && button(gettext("Leave"), () => room.send("leave"), "quiet");
  const label = full ? gettext("Start") : gettext("Start with those who came");
  return [canStart ? button(label, start, "primary") : paragraph(text, "muted"), leave];
}

/** @param {Room} room */
export function showWaitingRoom(room) {
  if (!document.querySelector("#waiting")) return;
  const url = find("#room-url").getAttribute("value") ?? "";
  find("#share").hidden = !navigator.share;
  // Closing the system's sheet counts as a failure.
  find("#share").onclick = () => navigator.share({ url }).catch(() => {});
  room.on("change", () => {
    const { state, me } = room;
    const waiting = !state.round && state.phase === "waiting";
    find("#waiting").hidden = !waiting;
    find("#play").hidden = !state.round;
    if (!waiting) return;
    const free = state.players.some(({ taken, id }) => !taken && (!id || id === visitorId));
    find("#join").hidden = Boolean(me) || !free;
    find("#full").hidden = Boolean(me) || free;
    find("#invitation").hidden = !me || !state.players.some(({ taken, name }) => !taken && !name);
    const seating = state.players.map(({ taken, name, bot }) => [taken, name, bot]);
    redraw(find("#chairs"), [seating, state.seat, room.presence?.online], () =>
      state.players.map((_, seat) => seatRow(room, seat)),
    );
    redraw(find("#next-step"), [state.players, state.seat, holdsTheDeal(room)], () => nextStep(room));
  });
}
