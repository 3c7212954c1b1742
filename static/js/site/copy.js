// Buttons that copy the link in the field before them.

import { find } from "../lib/dom.js";
import { gettext } from "../lib/i18n.js";

/** @param {HTMLInputElement} field */
async function copy(field) {
  field.select();
  try {
    await navigator.clipboard.writeText(field.value);
    return true;
  } catch {
    // Plain HTTP has no clipboard API.
    return document.execCommand("copy");
  }
}

for (const row of document.querySelectorAll(".link-to-copy")) {
  const [field, button] = [/** @type {HTMLInputElement} */ (find("input", row)), find("[data-copy]", row)];
  const label = button.textContent;
  button.hidden = false;
  button.addEventListener("click", async () => {
    button.textContent = (await copy(field)) ? gettext("Copied") : gettext("Copy it by hand");
    setTimeout(() => (button.textContent = label), 3000);
  });
}
