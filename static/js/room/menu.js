// The menu and the dialogs behind it.

import { element, find } from "../lib/dom.js";
import { api, requestJson } from "../lib/http.js";
import { gettext } from "../lib/i18n.js";
import { prefer, preferences } from "./memory.js";
import { scorePad } from "../scores/scores.js";
import { seriesInWords } from "../scores/stakes.js";
import { castVote } from "../company/votes.js";
import { button, confirmThen, dialog, redraw, write } from "./widgets.js";
import { named } from "./words.js";

/** @import {MessageType} from "../lib/protocol.js" */
/** @import {Room} from "./room.js" */

/** @param {Room} room */
function waysOut(room) {
  const { state, me } = room;
  if (!room.may("resign") || me?.bot || !state.round) return [];
  const others = state.players.flatMap(({ bot }, seat) => (bot || seat === state.seat ? [] : seat));
  /** @param {MessageType} type @param {string} asking @param {string} alone The label when nobody else has a say. */
  const vote = (type, asking, alone) =>
    room.may(type) && button(others.length ? asking : alone, () => castVote(room, type, alone));
  const question =
    state.stand_ins && others.length
      ? gettext("Resign? A bot will play on in your seat.")
      : gettext("Resign? It counts as a loss.");
  const resign = { label: gettext("Resign"), action: () => room.send("resign") };
  return [
    // With no clock, bots wait anyway.
    (others.length > 0 || state.turn_seconds !== null) &&
      vote("adjourn", gettext("Ask to adjourn until another time"), gettext("Adjourn until another time")),
    vote("finish", gettext("Ask to finish on these scores"), gettext("Finish on these scores")),
    ...(room.may("replace") ? others : []).map((seat) =>
      button(gettext("Ask for a bot to replace %(name)s", { name: named(state, seat) }), () =>
        castVote(room, seat, gettext("Replace")),
      ),
    ),
    vote("call_off", gettext("Ask to call off the match"), gettext("Call off the match")),
    button(resign.label, () => confirmThen(question, [resign]), "danger"),
  ];
}

/** @param {Room} room */
function enablePreferences(room) {
  import("../notify/choice.js").then(({ showChoice }) => showChoice(() => room.emit("change")));
  for (const box of find("#preferences").querySelectorAll("input")) {
    if (box.name === "notify") continue;
    box.checked = Boolean(Reflect.get(preferences(), box.name));
    box.onchange = () => {
      prefer({ [box.name]: box.checked });
      if (box.name === "tips" && box.checked) prefer({ taught: [] });
      if (box.name === "sound") room.emit("sound", "turn");
      room.emit("change");
    };
  }
}

/** @param {HTMLElement} trigger */
async function copy(trigger) {
  const field = /** @type {HTMLInputElement} */ (find(`#${trigger.dataset.copy}`));
  field.select();
  let copied = true;
  try {
    await navigator.clipboard.writeText(field.value);
  } catch {
    // Plain HTTP has no clipboard API.
    copied = document.execCommand("copy");
  }
  trigger.textContent = copied ? gettext("Copied") : gettext("Copy it by hand");
}

/** @param {Room} room */
async function showSeatLink(room) {
  try {
    const { url } = await api(`rooms/${room.state.code}/seat-link`, {});
    /** @type {HTMLInputElement} */ (find("#seat-url")).value = url;
    dialog("seat-link").showModal();
  } catch (error) {
    room.emit("say", /** @type {Error} */ (error).message);
  }
}

/** The first deal settles whether the match is rated, and the size of a hand. @param {Room} room */
async function refreshRules({ state }) {
  /** @type {{rules?: [string, string][]}} */
  const { rules } = await requestJson(`/r/${state.code}/rules`).catch(() => ({}));
  if (!rules) return;
  for (const list of document.querySelectorAll(".rules-in-force")) {
    list.replaceChildren(
      ...rules.map(([name, value]) => element("div", {}, element("dt", {}, name), element("dd", {}, value))),
    );
  }
}

/** @param {Room} room */
export function enableMenu(room) {
  document.addEventListener("click", ({ target }) => {
    const trigger = target instanceof Element && target.closest("button");
    if (!trigger) return;
    if (trigger.dataset.copy) return void copy(trigger);
    trigger.closest("[data-close]")?.closest("dialog")?.close();
    if (trigger.dataset.open === "preferences") enablePreferences(room);
    if (trigger.dataset.open === "rules") refreshRules(room);
    if (trigger.dataset.open === "seat-link") showSeatLink(room);
    else if (trigger.dataset.open) dialog(trigger.dataset.open).showModal();
  });
  for (const panel of document.querySelectorAll("dialog:not(#confirm)")) panel.setAttribute("closedby", "any");
  // The second half of a double tap must not answer the question that the first half asked.
  dialog("confirm").addEventListener("click", (event) => event.detail > 1 && event.stopPropagation(), true);
  room.on("change", () => {
    const { state, me } = room;
    const { classList } = find("#room");
    classList.toggle("numerals", preferences().numerals);
    classList.toggle("seated", Boolean(me) && state.phase !== "finished");
    redraw(find("#ways-out"), [state.players, state.allowed, state.round], () => waysOut(room));
    write(find("#pad-series"), seriesInWords(state));
    redraw(find("#pad-table"), [state.pad, state.scores, state.players], () => [scorePad(state)]);
  });
}
