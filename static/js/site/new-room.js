// The room form: after each choice the server says what else can be chosen.

import { find } from "../lib/dom.js";
import { fetchFragment, update } from "./fragments.js";

const form = /** @type {HTMLFormElement} */ (find("form[data-source]"));
let asking = new AbortController();

/** @param {string} selector */
function clear(selector) {
  for (const field of form.querySelectorAll(selector)) /** @type {HTMLInputElement} */ (field).value = "";
}

async function settle() {
  asking.abort();
  const { signal } = (asking = new AbortController());
  const choices = [...new FormData(form)].filter(([name]) => !["csrfmiddlewaretoken", "name"].includes(name));
  const query = new URLSearchParams(choices.map(([name, value]) => [name, String(value)]));
  form.ariaBusy = "true";
  const fresh = await fetchFragment(`${form.dataset.source}?${query}`, signal);
  if (signal.aborted) return;
  form.ariaBusy = null;
  if (!fresh) return;
  find("#house-rules", fresh).toggleAttribute("open", find("#house-rules").hasAttribute("open"));
  // A number that is still being typed must not be swapped for the one that was sent.
  const [typing, length] = [form, fresh].map((root) => root.querySelector("input#field-length"));
  if (typing instanceof HTMLInputElement && length) {
    for (const input of [typing, length]) input.setAttribute("value", typing.value);
  }
  update(find("#room-fields"), fresh);
}

form.addEventListener("change", ({ target }) => {
  const name = target instanceof Element && target.getAttribute("name");
  if (name === "preset") clear("#house-rules [name]");
  if (name === "ends") clear("#field-length");
  if (name !== "name") settle();
});
form.addEventListener("click", ({ target }) => {
  if (!(target instanceof Element) || target.id !== "standard-rules") return;
  clear("#house-rules [name]");
  find("#house-rules summary").focus();
  settle();
});
// A field that is folded away cannot show what is wrong with it.
form.addEventListener("invalid", () => find("#house-rules").setAttribute("open", ""), true);
