// Asking a question, and closing any of the pad's dialogs.

import { find } from "../lib/dom.js";
import { gettext } from "../lib/i18n.js";
import { button, dialog, write } from "../lib/widgets.js";

for (const closer of document.querySelectorAll("[data-close]")) {
  closer.addEventListener("click", () => closer.closest("dialog")?.close());
}

/**
 * @param {string} title @param {string} text
 * @param {string[]} choices With none, it only tells.
 * @returns {Promise<number | null>} The choice, or null if there was none.
 */
export function ask(title, text, choices) {
  const box = dialog("question");
  write(find("h2", box), title);
  write(find("p", box), text);
  return new Promise((resolve) => {
    const answer = (/** @type {number | null} */ choice) => () => {
      resolve(choice);
      box.close();
    };
    const buttons = choices.map((label, index) => button(label, answer(index), choices.length === 1 ? "primary" : ""));
    const cancel = button(choices.length ? gettext("Cancel") : gettext("Close"), answer(null), "quiet");
    find(".choices", box).replaceChildren(...buttons, cancel);
    // The last question's "close" can arrive after this one has opened.
    box.onclose = () => box.open || resolve(null);
    if (!box.open) box.showModal();
    cancel.focus();
  });
}

/** Something that needs the site now, and says so if it fails. @param {() => Promise<unknown>} task */
export async function attempt(task) {
  try {
    await task();
  } catch (error) {
    await ask(gettext("That did not work"), /** @type {Error} */ (error).message, []);
  }
}
