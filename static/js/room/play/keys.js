// Playing by keyboard, and keeping the focus in the game while tiles and buttons come and go.

import { find } from "../../lib/dom.js";
import { preferences } from "../../lib/storage.js";
import { dialog } from "../../lib/widgets.js";
import { tableInWords } from "../../board/words.js";

/** @import {Room} from "../room.js" */
/** @import {Play} from "./play.js" */

/** @type {Record<string, number>} */
const STEPS = { ArrowLeft: -1, ArrowUp: -1, ArrowRight: 1, ArrowDown: 1 };

/** @param {string} selector @param {number} step */
function focusNext(selector, step) {
  const nodes = [.../** @type {NodeListOf<HTMLElement>} */ (document.querySelectorAll(selector))];
  const index = nodes.findIndex((node) => node === document.activeElement);
  nodes.at((index + step) % nodes.length)?.focus();
}

/** @param {string} selector A button that some games lack. */
const press = (selector) =>
  /** @type {HTMLElement | null} */ (document.querySelector(`${selector}:not([hidden])`))?.click();

/** @param {Room} room @param {Play} play */
export function enableKeys(room, play) {
  const { hand } = play;
  let byKeyboard = false;

  /** @param {KeyboardEvent} event @returns {(() => unknown) | undefined} */
  function actionFor({ key, shiftKey, target }) {
    const tile = hand.tileAt(target);
    const step = STEPS[key];
    const onPlace = target instanceof Element && target.matches("[data-place]");
    if (key === "?") return () => dialog("keys").showModal();
    if (step && tile && shiftKey) return () => hand.move(tile, hand.order.indexOf(tile) + step);
    if (step && onPlace) return () => focusNext("[data-place]", step);
    if (step && (tile || target === document.body)) return () => focusNext("#hand button", step);
    if (key === "Escape" && hand.selected) {
      return () => {
        hand.buttons.get(hand.selected ?? "")?.focus();
        play.select(null);
      };
    }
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
      s: () => hand.sort(),
      t: () => room.emit("say", tableInWords(room.state)),
      c: () => room.emit("panel", "chat"),
      m: () => room.emit("panel", "moves"),
    };
    return letters[key.toLowerCase()];
  }

  addEventListener("pointerdown", () => (byKeyboard = false));
  // A screen reader presses buttons without a key or a pointer.
  addEventListener("click", (event) => (byKeyboard ||= !event.detail), true);
  addEventListener("keydown", (event) => {
    byKeyboard = true;
    const typing = event.target instanceof Element && event.target.closest("input, select, dialog");
    if (typing || event.defaultPrevented || event.ctrlKey || event.metaKey || event.altKey) return;
    // A key that is held down must not play out the hand.
    const action = event.repeat && /^(Enter|.)$/.test(event.key) ? () => {} : actionFor(event);
    if (!action) return;
    event.preventDefault();
    action();
  });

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
  // After every part has drawn, since some of them are loaded later than this.
  room.on("change", () => queueMicrotask(keepFocus));
}
