// A tournament's page: keeps it up to date, and takes its player to their table.

import { copyFrom, find } from "../lib/dom.js";
import { coalesced, fetchLivePart, update } from "../site/fragments.js";
import { listen, send, whenConnected } from "../site/news.js";
import { askForTable, noteTable } from "./seat.js";
import { showCountdowns, showMoments } from "./times.js";

// Scores and names change without any news. A projector also turns its pages at this pace.
const RECHECK_MS = 12_000;
const facts = () => find("#cup-facts").dataset;
const { code, screen } = facts();
const isScreen = screen !== undefined;
let clockOffset = Number(facts().now) - Date.now();
let turn = 0;

/** @param {string | null | undefined} room */
function goTo(room) {
  if (room && noteTable(room)) location.assign(`/r/${room}`);
}

/** @param {ParentNode} part */
function showTimes(part) {
  showMoments(part);
  showCountdowns(part, Date.now() + clockOffset);
}

/** What the visitor has typed, opened or chosen outlasts a redrawing. @param {Element} fresh */
function show(fresh) {
  clockOffset = Number(find("#cup-facts", fresh).dataset.now) - Date.now();
  showTimes(fresh);
  for (const opened of document.querySelectorAll("#tournament details[open]")) {
    fresh.querySelector(`#${opened.id}`)?.setAttribute("open", "");
  }
  const [device, typed] = ["#device", "#name"].map((id) => document.querySelector(id));
  if (device) fresh.querySelector("#device")?.replaceWith(device.cloneNode(true));
  update(find("#tournament"), fresh);
  if (device && !device.isConnected) document.querySelector("#device")?.replaceWith(device);
  if (typed && !typed.isConnected) document.querySelector("#name")?.replaceWith(typed);
}

const refresh = coalesced(async () => {
  if (document.hidden) return;
  const query = new URLSearchParams(location.search);
  query.set("live", "");
  if (isScreen) query.set("turn", `${turn}`);
  const fresh = await fetchLivePart(`${location.pathname}?${query}`);
  if (fresh?.id !== "tournament") return void (find("#cup-facts").hidden = false);
  show(fresh);
  goTo(facts().room);
  await new Promise((resolve) => setTimeout(resolve, Number(facts().pause)));
}, 0);

/** @param {HTMLElement} button */
async function copyLink(button) {
  const field = /** @type {HTMLInputElement} */ (find("#tournament-url"));
  if (await copyFrom(field)) button.textContent = button.dataset.done ?? "";
}

showTimes(document);
setInterval(() => showCountdowns(document, Date.now() + clockOffset), 500);
setInterval(() => {
  turn += 1;
  if (isScreen || facts().phase !== "finished") refresh();
}, RECHECK_MS);
listen("tournament", refresh);
if (!isScreen) listen("awaited", async () => goTo(await askForTable(`/t/${code}/seat`)));
whenConnected(() => send({ type: "watch_tournament", code }));
document.addEventListener("visibilitychange", refresh);
addEventListener(
  "click",
  ({ target }) => target instanceof HTMLElement && target.id === "copy-link" && copyLink(target),
);
if (document.querySelector("#device")) import("../notify/choice.js").then(({ showChoice }) => showChoice());
goTo(facts().room);
