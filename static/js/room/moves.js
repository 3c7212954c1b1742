// The round's moves in words: listed, read out as they happen, and recapped for a player who was away.

import { element, find } from "../lib/dom.js";
import { gettext } from "../lib/i18n.js";
import { listOf, redraw, rich } from "../lib/widgets.js";
import { advice, openNumbers } from "../board/advice.js";
import { tileLabel } from "../board/tile.js";
import { footInWords, spoken, story } from "../board/words.js";
import { note, recall } from "./notes.js";
import { headline } from "./status.js";

/** @import {State} from "../lib/protocol.js" */
/** @import {Room} from "./room.js" */

const RECAP_LINES = 3;

/** @param {{text: string, points: number}} line */
const item = ({ text, points }) =>
  element("li", {}, element("span", {}, ...rich(text)), points > 0 && element("b", {}, `+${points}`));

/** @param {Room} room @param {State} before */
function news(room, before) {
  const { state } = room;
  const sameRound = before.round === state.round;
  const lines = (sameRound ? story(state, before.moves.length, before.events.length) : story(state)).map(spoken);
  if (!sameRound) lines.unshift(gettext("Round %(round)s is dealt.", { round: state.round }));
  if (!lines.length) return "";
  const drawn = sameRound ? state.hand.filter((tile) => !before.hand.includes(tile)) : [];
  if (drawn.length) lines.push(gettext("New in your hand: %(tiles)s.", { tiles: listOf(drawn.map(tileLabel)) }));
  if (room.myTurn) {
    const numbers = listOf(openNumbers(state), "disjunction");
    lines.push(`${headline(room)}.`, advice(state) || gettext("You need %(numbers)s.", { numbers }));
  } else if (state.phase === "playing" && state.table?.foot?.tile !== before.table?.foot?.tile) {
    lines.push(footInWords(state));
  }
  return lines.join(" ");
}

/** @param {Room} room */
export function showMoves(room) {
  const list = find("#move-list");
  const recap = find("#recap");
  let away = true;

  function catchUp() {
    const { code, seq, moves, phase, seat } = room.state;
    if (document.hidden || room.link !== "online") return void (away = true);
    const missed = seq - (recall(code).seen ?? seq);
    if (away && missed > 0 && phase === "playing" && seat !== null) {
      const lines = story(room.state, Math.max(0, moves.length - missed));
      const latest = lines.slice(-RECAP_LINES).map(({ text }) => text);
      const heading = element("b", {}, gettext("While you were away:"));
      recap.replaceChildren(
        element("p", {}, heading, lines.length > RECAP_LINES ? " … " : " ", ...rich(latest.join(" "))),
      );
      recap.hidden = !lines.length;
    }
    away = false;
    if (missed || recall(code).seen === undefined) note(code, { seen: seq });
  }

  document.addEventListener("visibilitychange", catchUp);
  /** A touch on the recap closes it only once it is a click, which would otherwise land on what lies below. @param {Event} event */
  function close({ type, target }) {
    const isOnIt = target instanceof Node && recap.contains(target);
    if (isOnIt === (type === "click") && !recap.hasAttribute("data-waits")) recap.hidden = true;
  }
  for (const type of ["pointerdown", "keydown", "click"]) addEventListener(type, close);
  room.on("state", (before) => {
    if (before?.round !== room.state.round || room.state.phase !== "playing") recap.hidden = true;
    const text = before && news(room, before);
    if (text) room.emit("announce", text);
  });
  room.on("change", () => {
    const { state } = room;
    catchUp();
    recap.hidden ||= room.pending !== null;
    // Newest first, so that the list needs no scrolling. A move of mine is listed only once the server has it.
    redraw(list, [state.moves, state.points, state.events], () => story(state).reverse().map(item));
  });
}
