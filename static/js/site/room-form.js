// The room form: after each choice the server says what else can be chosen.

import { find } from "../lib/dom.js";
import { gettext } from "../lib/i18n.js";
import { fetchFragment, update } from "./fragments.js";

const TYPING_PAUSE_MS = 300;
const PATIENCE_MS = 8000;
const RETRY_MS = 3000;

const form = /** @type {HTMLFormElement} */ (find("form[data-source]"));
let asking = new AbortController();
let timer = 0;

/** @param {string} selector */
function clear(selector) {
  for (const field of form.querySelectorAll(selector)) /** @type {HTMLInputElement} */ (field).value = "";
}

/** The choices that differ from what the server last drew. */
function unsettledChoices() {
  // A form may have other fields, which the server does not draw again.
  const part = find("#room-fields");
  const options = [...part.querySelectorAll("option")].filter((option) => option.defaultSelected && !option.selected);
  const radios = [...part.querySelectorAll("input")].filter((input) => input.defaultChecked && !input.checked);
  return { options, radios };
}

/** Shows the card that describes a shared link only while the form still has that link's choices and name. */
function showLinkedIfTrue() {
  const card = document.querySelector(".linked");
  const { top } = form.getBoundingClientRect();
  const isSame = card?.getAttribute("data-choices") === find("#settled-choices").getAttribute("value");
  card?.toggleAttribute("hidden", !isSame || !form.querySelector("[name=rules_name]"));
  // Scroll by as much as the form has moved, so that it stays under the player's finger.
  scrollBy(0, form.getBoundingClientRect().top - top);
}

/** The choices as a query. They are kept with this page's place in the history, for Back and for a reload. */
function keepChoices() {
  const choices = [...new FormData(form)].filter(([name]) => !["csrfmiddlewaretoken", "name"].includes(name));
  const query = `${new URLSearchParams(choices.map(([name, value]) => [name, String(value)]))}`;
  history.replaceState({ choices: query }, "");
  return query;
}

/** @param {Element} fresh */
function show(fresh) {
  find("#house-rules", fresh).toggleAttribute("open", find("#house-rules").hasAttribute("open"));
  // Replacing the field in which a number is being typed would move its caret.
  const [typing, length] = [form, fresh].map((root) => root.querySelector("input#field-length"));
  const settledLength = length?.getAttribute("value") ?? "";
  typing?.setAttribute("value", settledLength);
  update(find("#room-fields"), fresh);

  // A field whose markup is unchanged still shows what was chosen in it, even if that was turned down.
  const { options, radios } = unsettledChoices();
  for (const option of options) option.selected = true;
  for (const radio of radios) radio.checked = true;
  if (typing instanceof HTMLInputElement && typing.value !== settledLength) typing.value = settledLength;
  showLinkedIfTrue();
  keepChoices();
  const lost = find("#lost-choices");
  if (lost.textContent && document.activeElement !== typing) lost.scrollIntoView({ block: "nearest" });
}

function showFailure() {
  find(".stakes strong").textContent = "";
  document.querySelector(".stakes .stake")?.remove();
  find(".stakes .muted").textContent = gettext("These choices could not be checked. Trying again…");
}

/** @param {string} query */
async function settle(query) {
  const { signal } = (asking = new AbortController());
  const silence = new Promise((resolve) => setTimeout(resolve, PATIENCE_MS, null));
  const fresh = await Promise.race([fetchFragment(`${form.dataset.source}?${query}`, signal), silence]);
  if (signal.aborted) return;
  // Something between here and the site, such as a Wi-Fi login, may answer with a page of its own.
  if (fresh?.id === "room-fields") {
    show(fresh);
  } else {
    showFailure();
    settleIn(RETRY_MS, query);
  }
  form.removeAttribute("aria-busy");
}

/** @param {number} delay In ms. An answer that is on its way is out of date from now. @param {string} [query] */
function settleIn(delay, query = keepChoices()) {
  asking.abort();
  clearTimeout(timer);
  timer = window.setTimeout(settle, delay, query);
  form.setAttribute("aria-busy", "true");
}

function restore() {
  if (history.state?.choices) settleIn(0, history.state.choices);
}

form.addEventListener("input", ({ target }) => {
  if (target instanceof Element && target.id === "field-length") settleIn(TYPING_PAUSE_MS);
});
form.addEventListener("change", ({ target }) => {
  const name = target instanceof Element && target.getAttribute("name");
  if (name === "ends") clear("#field-length");
  if (name !== "name" && name !== "length") settleIn(0);
});
form.addEventListener("click", ({ target }) => {
  if (!(target instanceof Element) || target.id !== "standard-rules") return;
  clear("#house-rules [name]");
  find("#house-rules summary").focus();
  settleIn(0);
});
// A field that is folded away cannot show what is wrong with it.
form.addEventListener("invalid", () => find("#house-rules").setAttribute("open", ""), true);

if (location.hash === "#house-rules") find("#house-rules").setAttribute("open", "");

// On a slow connection, choices are made before this script arrives.
const { options, radios } = unsettledChoices();
const isTyped = [...form.querySelectorAll("input")].some(
  (input) => input.name === "length" && input.value !== input.defaultValue,
);
if (options.length || radios.length || isTyped) settleIn(0);
else restore();
addEventListener("pageshow", ({ persisted }) => persisted && restore());
