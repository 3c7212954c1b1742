// Buttons that copy the link in the field before them.

import { copyFrom, find } from "../lib/dom.js";
import { gettext } from "../lib/i18n.js";

for (const row of document.querySelectorAll(".link-to-copy")) {
  const [field, button] = [/** @type {HTMLInputElement} */ (find("input", row)), find("[data-copy]", row)];
  const label = button.textContent;
  button.hidden = false;
  button.addEventListener("click", async () => {
    button.textContent = (await copyFrom(field)) ? gettext("Copied") : gettext("Copy it by hand");
    setTimeout(() => (button.textContent = label), 3000);
  });
}
