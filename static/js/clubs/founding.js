// The form for a new club: it offers the kinds of the game that is chosen.

import { find } from "../lib/dom.js";

const games = /** @type {HTMLSelectElement} */ (find("#field-preset"));

function showKinds() {
  for (const field of document.querySelectorAll("[data-family]")) {
    const isOther = field.getAttribute("data-family") !== games.value;
    field.toggleAttribute("hidden", isOther);
    find("select", field).toggleAttribute("disabled", isOther);
  }
}

games.addEventListener("change", showKinds);
// After Back, the browser puts the earlier choice in the form with no event of its own.
addEventListener("pageshow", showKinds);
showKinds();
