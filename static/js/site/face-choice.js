// Choosing my face, on the account page and at a table. It fills in accounts/looks.html.

import { element, find } from "../lib/dom.js";
import { api } from "../lib/http.js";
import { gettext } from "../lib/i18n.js";

/** In the order of faces.svg. */
const animals = () => [
  gettext("Cat"),
  gettext("Fox"),
  gettext("Bear"),
  gettext("Rabbit"),
  gettext("Owl"),
  gettext("Frog"),
  gettext("Panda"),
  gettext("Dog"),
  gettext("Penguin"),
  gettext("Lion"),
  gettext("Koala"),
  gettext("Tiger"),
];

/** @param {number} mine The face that I have now. */
export function offerFaces(mine) {
  const error = find("#face-error");
  /** Quick taps are sent in turn, so that the last one stands. @type {Promise<unknown>} */
  let sending = Promise.resolve();

  /** @param {number} face */
  const mark = (face) => buttons.forEach((button, each) => button.setAttribute("aria-pressed", `${each === face}`));

  /** @param {number} face */
  async function send(face) {
    try {
      ({ face: mine } = await api("me/face", { face }));
      error.hidden = true;
    } catch (failure) {
      error.textContent = /** @type {Error} */ (failure).message;
      error.hidden = false;
    }
  }

  /** @param {number} face */
  async function choose(face) {
    mark(face);
    const sent = (sending = sending.then(() => send(face)));
    await sent;
    if (sent === sending) mark(mine);
  }

  const buttons = animals().map((name, face) =>
    element(
      "button",
      { type: "button", "aria-label": name, onclick: () => choose(face) },
      element("span", { class: "face", "data-face": face }),
    ),
  );
  mark(mine);
  error.hidden = true;
  find("#faces").replaceChildren(...buttons);
}
