// What is in the menu and the dialogs behind it.

import { element, find } from "../lib/dom.js";
import { api, requestJson } from "../lib/http.js";
import { gettext } from "../lib/i18n.js";
import { prefer, preferences, setLargePrint, wants } from "../lib/storage.js";
import { button, dialog, redraw, write } from "../lib/widgets.js";
import { isLevel, named } from "../board/words.js";
import { feature } from "./feature.js";
import { lazy, loadStyles } from "./lazy.js";
import { fillLooks } from "./looks-dialog.js";
import { confirmThen } from "./menu.js";
import { scorePad } from "./scores/scores.js";
import { seriesInWords, showStakes } from "./scores/stakes.js";
import { castVote } from "./social/votes.js";

/** @import {MessageType} from "../lib/protocol.js" */
/** @import {Room} from "./room.js" */

/** @param {Room} room */
const isPlaying = (room) => room.may("resign") && !room.me?.bot && room.state.round > 0;

/** @param {Room} room */
function askToResign(room) {
  const { stand_ins, players, seat: mine } = room.state;
  const usual =
    stand_ins && players.some(({ bot }, seat) => !bot && seat !== mine)
      ? gettext("Resign? A bot will play on in your seat.")
      : gettext("Resign? It counts as a loss.");
  confirmThen(feature.resignQuestion() || usual, [{ label: gettext("Resign"), action: () => room.send("resign") }]);
}

/** What the table can agree on. @param {Room} room */
function votes(room) {
  const { state } = room;
  if (!isPlaying(room)) return [];
  const others = state.players.flatMap(({ bot }, seat) => (bot || seat === state.seat ? [] : seat));
  /** @param {MessageType} type @param {string} asking @param {string} alone The label when nobody else has a say. */
  const vote = (type, asking, alone) =>
    room.may(type) && button(others.length ? asking : alone, () => castVote(room, type, alone));
  return [
    // Alone with bots and with no clock, the match waits anyway, so there is nothing to adjourn.
    (others.length > 0 || state.turn_seconds !== null) &&
      vote("adjourn", gettext("Ask to pause the match"), gettext("Pause the match")),
    // With nobody ahead, finishing would be the same as calling off, so only one is offered.
    !(room.may("call_off") && isLevel(state)) &&
      vote("finish", gettext("Ask to finish on these scores"), gettext("Finish on these scores")),
    ...(room.may("replace") ? others : []).map((seat) =>
      button(gettext("Ask for a bot to replace %(name)s", { name: named(state, seat) }), () =>
        castVote(room, seat, gettext("Replace")),
      ),
    ),
    vote("call_off", gettext("Ask to call off the match"), gettext("Call off the match")),
  ].filter(Boolean);
}

/** @param {Room} room */
function enableSwitches(room) {
  const boxes = [...document.querySelectorAll("input")].filter((box) => box.hasAttribute("data-preference"));
  for (const box of boxes) {
    const { name } = box;
    box.onchange = () => {
      if (name === "large") setLargePrint(box.checked);
      else prefer({ [name]: box.checked });
      if (name === "tips" && box.checked) prefer({ taught: [] });
      if (name === "sound") room.emit("sound", "tile");
      room.emit("change");
    };
  }
  find('[name="vibrate"]').parentElement?.toggleAttribute(
    "hidden",
    !("vibrate" in navigator && navigator.maxTouchPoints),
  );
  room.on("change", () => {
    const chosen = { ...preferences(), numerals: wants("numerals"), confirmMoves: wants("confirmMoves") };
    for (const box of boxes) box.checked = Boolean(Reflect.get(chosen, box.name));
  });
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

/** The rules are read again, since only the first deal settles the size of a hand. @param {Room} room */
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

/** @param {Room} room @returns {Promise<(name: string) => unknown>} Opens a dialog. */
export async function fillDialogs(room) {
  await lazy(loadStyles("play/scores"));
  enableSwitches(room);
  find("#resign").onclick = () => askToResign(room);
  room.on("change", () => {
    const { state } = room;
    redraw(find("#ways-out"), [state.players, state.allowed, state.round], () => votes(room));
    find('[data-open="votes"]').hidden = !find("#ways-out").children.length;
    find("#resign").hidden = !isPlaying(room);
    showStakes(find("#rules-stakes"), state);
    write(find("#pad-series"), seriesInWords(state));
    redraw(find("#pad-table"), [state.pad, state.scores, state.players], () => [scorePad(state)]);
  });
  room.emit("change");
  return async (name) => {
    if (name === "looks") await fillLooks(room);
    if (name === "seat-link") return showSeatLink(room);
    if (name === "preferences")
      import("../notify/choice.js").then(({ showChoice }) => showChoice(() => room.emit("change")));
    if (name === "rules") refreshRules(room);
    return dialog(name).open || dialog(name).showModal();
  };
}
