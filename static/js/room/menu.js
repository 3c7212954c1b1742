// Opening and closing the room's dialogs. What is in them is fetched later, from dialogs.js.

import { copyFrom, find } from "../lib/dom.js";
import { gettext } from "../lib/i18n.js";
import { DOUBLE_TAP_MS } from "../lib/taps.js";
import { button, dialog, write } from "../lib/widgets.js";
import { lazy } from "./lazy.js";

/** @import {Room} from "./room.js" */

/** @param {HTMLElement} trigger */
async function copy(trigger) {
  const field = /** @type {HTMLInputElement} */ (find(`#${trigger.dataset.copy}`));
  trigger.textContent = (await copyFrom(field)) ? gettext("Copied") : gettext("Copy it yourself");
}

/** @param {Room} room */
export function enableMenu(room) {
  /** @type {Promise<(name: string) => unknown> | undefined} */
  let opener;
  const loadOpener = () => (opener ??= lazy(import("./dialogs.js")).then(({ fillDialogs }) => fillDialogs(room)));
  const panels = document.querySelectorAll("dialog:not(#confirm, [data-needs-answer])");
  const letBackdropClose = () => panels.forEach((panel) => panel.setAttribute("closedby", "any"));
  letBackdropClose();
  document.addEventListener("click", async ({ target }) => {
    const trigger = target instanceof Element && target.closest("button");
    if (!trigger) return;
    const { copy: field, open, show } = trigger.dataset;
    if (field) return void copy(trigger);
    trigger.closest("[data-close]")?.closest("dialog")?.close();
    if (show) room.emit("panel", show);
    if (!open) return;
    // The second half of a double tap would land on the backdrop, and must not close the dialog.
    for (const panel of panels) panel.removeAttribute("closedby");
    setTimeout(letBackdropClose, DOUBLE_TAP_MS);
    if (opener || room.link !== "offline") (await loadOpener())(open);
    else room.emit("say", gettext("There is no connection. Try again in a moment."));
  });
  room.on("change", () => {
    find("#room").classList.toggle("seated", Boolean(room.me) && room.state.phase !== "finished");
    find("#room").classList.toggle("dealt", room.state.round > 0);
  });
  // Fetch the dialogs at the first touch, so that the menu opens at once, even if the connection is lost later.
  // Joining should have the link to itself.
  const prefetch = (/** @type {Event} */ { target }) =>
    room.link === "online" && !(target instanceof Element && target.closest("#join")) && loadOpener();
  for (const type of ["pointerdown", "keydown"]) addEventListener(type, prefetch);
}

/**
 * Asks before something that cannot be undone.
 * @param {string} question
 * @param {{label: string, action: () => unknown}[]} choices
 */
export function confirmThen(question, choices) {
  write(find("#confirm-title"), question);
  const buttons = choices.map(({ label, action }) => button(label, action, "danger"));
  buttons[0].id = "confirm-yes";
  find("#confirm-choices").replaceChildren(...buttons);
  write(find("#confirm-no"), find("#play").hidden ? gettext("Go back") : gettext("Keep playing"));
  dialog("confirm").showModal();
}
