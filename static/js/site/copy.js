// A button with `data-copy` copies the field before it. The buttons of a live page may be replaced at any time.

import { copyFrom } from "../lib/dom.js";
import { gettext } from "../lib/i18n.js";

const COPIED_MS = 3000;
/** @type {WeakMap<Element, string | null>} */
const labels = new WeakMap();

for (const button of document.querySelectorAll("[data-copy]")) button.removeAttribute("hidden");

addEventListener("click", async ({ target }) => {
  const button = target instanceof Element && target.closest("[data-copy]");
  if (!button) return;
  if (!labels.has(button)) labels.set(button, button.textContent);
  const isCopied = await copyFrom(/** @type {HTMLInputElement} */ (button.previousElementSibling));
  button.textContent = isCopied ? gettext("Copied") : gettext("Copy it yourself");
  setTimeout(() => (button.textContent = labels.get(button) ?? ""), COPIED_MS);
});
