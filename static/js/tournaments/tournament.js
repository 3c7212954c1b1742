// A tournament's page: keeps it up to date, and takes its player to their table.

import { find } from "../lib/dom.js";
import "../site/copy.js";
import { update } from "../site/fragments.js";
import { livePart } from "../site/live.js";
import { listen, send, whenConnected } from "../site/news.js";
import { showCountdowns, showMoments } from "../site/times.js";
import { askForTable, noteTable } from "./seat.js";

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

/** Keeps what the visitor has typed, opened or chosen. @param {Element} fresh */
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
  goTo(facts().room);
}

function liveUrl() {
  const query = new URLSearchParams(location.search);
  query.set("live", "");
  if (isScreen) query.set("turn", `${turn}`);
  return `${location.pathname}?${query}`;
}

const refresh = livePart({ url: liveUrl, selector: "#tournament", show });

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
if (document.querySelector("#device")) import("../notify/choice.js").then(({ showChoice }) => showChoice());
goTo(facts().room);
