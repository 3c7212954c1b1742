// Showing a hint, and saying why. It is fetched when the first one is asked for.

import { element, find } from "../../lib/dom.js";
import { gettext } from "../../lib/i18n.js";
import { rich } from "../../lib/widgets.js";
import { advice } from "../../board/advice.js";
import { moveInWords, reasonInWords } from "../../board/reasons.js";
import { halvesOf } from "../../board/tile.js";

/** @import {Hint, State} from "../../lib/protocol.js" */
/** @import {PlayableBoard} from "../../board/input/playable-board.js" */
/** @import {Room} from "../room.js" */

// Only a hint that takes longer than this is announced as being on its way.
const LATE_MS = 1500;

/** Each tile the way round that it will lie on my train. @param {State} state @param {string[]} chain */
function asLaid({ table, seat }, chain) {
  let end = Number(table?.trains?.find(({ id }) => id === `s${seat}`)?.end);
  return chain.map((tile) => {
    const [high, low] = halvesOf(tile);
    const near = end;
    end = high + low - near;
    return `${near}-${end}`;
  });
}

/** @param {State} state @param {string} than */
function rivals(state, than) {
  if (than === "every_move") return gettext("any other move");
  return than === "every_tile" ? gettext("any other tile that fits") : moveInWords(state, than);
}

/** @param {State} state @param {Hint["reason"]} reason */
function why(state, reason) {
  if (reason.than) return reasonInWords(reason, rivals(state, reason.than));
  if (reason.code === "forced") return gettext("It is your only move.");
  if (reason.code === "alike") return gettext("No other tile fits, and it does not matter where it goes.");
  return gettext("It is what the computer would play.");
}

/** @param {State} state @param {Hint} hint */
function hintInWords(state, { move, reason }) {
  if (reason.tiles) {
    return gettext("Hint: lay %(tiles)s. They are now in that order in your hand.", {
      tiles: asLaid(state, reason.tiles).join(", "),
    });
  }
  if (reason.code === "forced" && !move.includes("-")) return advice(state);
  const what =
    move === "done"
      ? gettext("Hint: end your chain here.")
      : gettext("Hint: play %(move)s.", { move: moveInWords(state, move) });
  return `${what} ${why(state, reason)}`;
}

/** @type {HTMLElement | undefined} */
let card;
let lateTimer = 0;
/** The `seq` for which a hint is awaited, -1 once it has come, and null before the first. @type {number | null} */
let awaited = null;

/** Shows words until the move is made. @param {Room} room @param {string} words */
function tell(room, words) {
  if (!card) {
    const shown = (card = find("#banners").appendChild(element("div", { id: "hint-words", class: "banner" })));
    room.on("change", () => (shown.hidden ||= shown.dataset.seq !== `${room.state.seq}`));
  }
  card.replaceChildren(element("p", {}, ...rich(words)));
  [card.dataset.seq, card.hidden, find("#tip").hidden] = [`${room.state.seq}`, false, true];
  room.emit("announce", words);
}

/** Say so if the hint that has just been asked for is late. @param {Room} room @param {number} seq */
export function awaitHint(room, seq) {
  const isAwaited = () => awaited === room.state.seq && room.myTurn;
  if (awaited === null) {
    room.on("connected", () => isAwaited() && room.send("hint"));
    room.on("error", () => {
      if (card && isAwaited()) card.hidden = true;
      awaited = -1;
    });
  }
  awaited = seq;
  clearTimeout(lateTimer);
  const words = gettext("The hint is on its way. You can play without it.");
  lateTimer = window.setTimeout(() => isAwaited() && tell(room, words), LATE_MS);
}

/** @param {Room} room @param {PlayableBoard} board @param {Hint} hint */
export function showHint(room, board, hint) {
  const { state } = room;
  if (hint.seq === awaited) awaited = -1;
  if (hint.seq !== state.seq || room.pending) return;
  const chain = hint.reason.tiles;
  if (chain) {
    const laid = asLaid(state, chain);
    const turned = chain.filter((tile, index) => tile !== laid[index]);
    board.hand.arrange([...new Set([...chain, ...board.hand.order])], turned);
  }
  const [tile, place = ""] = hint.move.split("@");
  tell(room, hintInWords(state, hint));
  if (tile.includes("-")) board.select(tile, place);
}
