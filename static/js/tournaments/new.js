// The form for a tournament: its start is in the organiser's own zone, and only a Swiss has a number of rounds.

import { find } from "../lib/dom.js";

const form = /** @type {HTMLFormElement} */ (find("form[data-source]"));
const [local, universal] = ["#starts", "#starts-utc"].map((id) => /** @type {HTMLInputElement} */ (find(id)));

function settle() {
  const start = new Date(local.value);
  universal.value = Number.isNaN(start.getTime()) ? "" : start.toISOString();
  find("#swiss-only").hidden = new FormData(form).get("format") !== "swiss";
}

find("#zone").textContent = Intl.DateTimeFormat().resolvedOptions().timeZone.replaceAll("_", " ");
for (const type of ["change", "submit"]) form.addEventListener(type, settle);
settle();
