// The form for a tournament: it shows only what applies, and its start is in the organiser's own zone.

import { find } from "../lib/dom.js";

const form = /** @type {HTMLFormElement} */ (find("form[data-source]"));
/** @param {string} selector */
const input = (selector) => /** @type {HTMLInputElement} */ (find(selector));
const [local, universal] = [input("#starts"), input("#starts-utc")];
/** The names of the fields that the organiser has changed, which keep their values. */
const touched = new Set();

/** What is true of the choices so far. An element is shown if all the words of its `data-if` are. */
function facts() {
  const sent = new FormData(form);
  const { target, sides, pairs } = find("#settled-choices").dataset;
  return {
    [String(sent.get("format"))]: true,
    "table-of-points": ["swiss", "round_robin"].includes(String(sent.get("format"))),
    online: !sent.get("where"),
    timed: Boolean(sent.get("minutes")),
    everyone: sent.get("mixer_rounds") === "everyone",
    target: Number(target) > 0,
    pairs: pairs !== undefined,
    "two-sides": sides === "2",
  };
}

function showWhatApplies() {
  /** @type {Record<string, boolean>} */
  const now = facts();
  for (const part of form.querySelectorAll("[data-if]")) {
    const needs = String(part.getAttribute("data-if")).split(" ");
    part.toggleAttribute("hidden", !needs.every((fact) => now[fact]));
  }
  find("#field-clock").parentElement?.toggleAttribute("hidden", !now.online);
  // It tells of ratings and leaderboards as they are for an online match that is played to its end.
  find(".stakes").hidden = !now.online || now.timed;
}

/** Brings the other choices into line with this one. @param {string} name */
function follow(name) {
  /** @type {Record<string, boolean>} */
  const now = facts();
  if (name === "format" && now.mixer && !now.pairs) input("#field-preset").value = String(form.dataset.pairsGame);
  if (name !== "where" || !form.hasAttribute("data-blank")) return;
  if (!touched.has("plays")) input("[name=plays]").checked = now.online;
  if (!touched.has("swiss_ranking")) input("#field-swiss_ranking").value = now.online ? "usual" : "difference";
}

function readStart() {
  const start = new Date(local.value);
  universal.value = Number.isNaN(start.getTime()) ? "" : start.toISOString();
}

// The server writes a start in UTC.
if (universal.dataset.moment) {
  const start = new Date(universal.dataset.moment);
  universal.value = universal.dataset.moment;
  local.value = new Date(start.getTime() - start.getTimezoneOffset() * 60_000).toISOString().slice(0, 16);
} else readStart();
local.addEventListener("input", readStart);
local.addEventListener("invalid", () => find("#more-choices").setAttribute("open", ""));

const { timeZone } = Intl.DateTimeFormat().resolvedOptions();
input("#zone-name").value = timeZone;
find("#zone").textContent = timeZone.replaceAll("_", " ");

// This captures, so that the room's form, which asks the server about the game, sees the choices that follow.
form.addEventListener(
  "change",
  ({ target }) => {
    const { name } = /** @type {HTMLInputElement} */ (target);
    touched.add(name);
    follow(name);
    showWhatApplies();
  },
  true,
);
// The room's form is busy until it has drawn the game's fields again.
new MutationObserver(showWhatApplies).observe(form, { attributeFilter: ["aria-busy"] });
showWhatApplies();
