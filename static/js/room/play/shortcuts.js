// The room's letter keys, and keeping the focus in the game while tiles and buttons come and go.

import { find } from "../../lib/dom.js";
import { preferences } from "../../lib/storage.js";
import { dialog } from "../../lib/widgets.js";
import { enableKeys, focusNext } from "../../board/input/keys.js";
import { tableInWords } from "../../board/words.js";

/** @import {KeyMap} from "../../board/input/keys.js" */
/** @import {Room} from "../room.js" */
/** @import {Play} from "./play.js" */

/** @param {string} selector A button that some games lack. */
const press = (selector) =>
  /** @type {HTMLElement | null} */ (document.querySelector(`${selector}:not([hidden])`))?.click();

/** @param {Room} room @param {Play} play */
export function enableShortcuts(room, play) {
  const { hand } = play.board;
  let byKeyboard = false;

  /** @type {KeyMap} */
  function shortcutFor({ key, target }) {
    const tile = hand.tileAt(target);
    if (key === "?") return () => dialog("keys").showModal();
    if (!preferences().letterKeys) return undefined;
    /** @type {Record<string, () => unknown>} */
    const letters = {
      n: () => focusNext("#hand .fits", 1),
      d: () => play.drawButton.click(),
      p: () => play.passButton.click(),
      l: () => press("#lay-chain"),
      e: () => press("#done"),
      h: () => play.hintButton.hidden || play.hintButton.click(),
      f: () => tile && hand.flip(tile),
      s: () => play.sort(),
      t: () => room.emit("say", tableInWords(room.state)),
      c: () => room.emit("panel", "chat"),
      m: () => room.emit("panel", "moves"),
    };
    return letters[key.toLowerCase()];
  }

  addEventListener("pointerdown", () => (byKeyboard = false));
  // A screen reader presses buttons without a key or a pointer.
  addEventListener("click", (event) => (byKeyboard ||= !event.detail), true);
  addEventListener("keydown", () => (byKeyboard = true));
  enableKeys(play.board, window, shortcutFor);

  let wasMyTurn = false;
  function keepFocus() {
    const active = document.activeElement;
    const myTurn = room.myTurn && !room.pending;
    const lost = !active || active.matches("body, :disabled") || !active.getClientRects().length;
    const turnBegins = myTurn && !wasMyTurn && hand.tileAt(active) && !active?.matches(".fits");
    wasMyTurn = myTurn;
    if (!byKeyboard || find("#play").hasAttribute("inert") || !(lost || turnBegins)) return;
    const next = hand.node.querySelector(".fits") ?? (lost && hand.node.querySelector("button"));
    if (next instanceof HTMLElement) next.focus();
  }
  // A microtask runs after every part has drawn, including those that start later than this one.
  room.on("change", () => queueMicrotask(keepFocus));
}
