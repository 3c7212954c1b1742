// Reactions. Each is a chat line of one emoji, so it is muted, blocked, limited and reported as any line is.
// The page draws it from its own pictures, since an old tablet may lack the emoji, and names it in the viewer's language.

import { element, find } from "../../lib/dom.js";
import { gettext } from "../../lib/i18n.js";
import { newKey } from "./unsent.js";

/** @import {Room} from "../room.js" */
/** @typedef {{text: string, words: string, picture: number}} Reaction */

const SHOWN_MS = 3500;

/** In the order of reactions.svg. @returns {Reaction[]} */
const reactions = () =>
  Object.entries({
    "🍀": gettext("Good luck!"),
    "👍": gettext("Nice one!"),
    "😄": gettext("Ha ha!"),
    "😅": gettext("Oops!"),
    "❤": gettext("Good game!"),
  }).map(([text, words], picture) => ({ text, words, picture }));

/** A phone's keyboard adds a mark to the heart that asks for colour. @param {string} text */
export const reactionIn = (text) => reactions().find((each) => each.text === text.replace("\ufe0f", ""));

/** @param {Reaction} reaction */
export function pictureOf({ picture }) {
  const node = element("span", { class: "reaction" });
  node.style.setProperty("--reaction", `${picture}`);
  return node;
}

/** @type {WeakMap<HTMLElement, number>} */
const timers = new WeakMap();

/** @param {HTMLElement} seat @param {Reaction} reaction @returns {boolean} False if the seat is out of sight. */
export function showAtSeat(seat, { text, picture }) {
  const { x, y, width, height } = find(".portrait", seat).getBoundingClientRect();
  seat.dataset.reaction = text;
  seat.style.setProperty("--reaction", `${picture}`);
  clearTimeout(timers.get(seat));
  timers.set(
    seat,
    setTimeout(() => delete seat.dataset.reaction, SHOWN_MS),
  );
  const inFront = width && document.elementFromPoint(x + width / 2, y + height / 2);
  return Boolean(inFront && inFront.closest("#play"));
}

/**
 * Puts a row of buttons in the chat, in a tablet's bar, and in a tray that opens over the bar.
 * @param {Room} room
 * @returns {() => void} Opens the tray.
 */
export function offerReactions(room) {
  const tray = find("#tray");
  function close() {
    if (tray.contains(document.activeElement)) find('[data-panel="chat"]').focus();
    tray.hidden = true;
    find("#bar").classList.remove("reacting");
  }
  /** It belongs to its moment, so unlike a typed line it is not kept for when the signal returns. @param {Reaction} reaction */
  const button = (reaction) =>
    element(
      "button",
      {
        type: "button",
        class: "tool",
        "aria-label": reaction.words,
        title: reaction.words,
        onclick: () => room.send("chat", { text: reaction.text, key: newKey() }),
      },
      pictureOf(reaction),
    );
  for (const row of document.querySelectorAll(".reactions")) row.append(...reactions().map(button));
  tray.addEventListener("click", close);
  tray.addEventListener("keydown", ({ key }) => key === "Escape" && close());
  find("#stage").addEventListener("pointerdown", close);
  return () => {
    tray.hidden = false;
    find("#bar").classList.add("reacting");
    find("button", tray).focus();
  };
}
