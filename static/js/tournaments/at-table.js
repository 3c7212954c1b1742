// A tournament's room: the ways back to the tournament, and on to the player's next table.

import { find } from "../lib/dom.js";
import { noticeSources } from "../room/social/notices.js";
import { listen } from "../site/news.js";
import { askForTable, noteTable } from "./seat.js";

// Time to read how the last match ended.
const READING_MS = 2500;

const template = (/** @type {string} */ id) => /** @type {HTMLTemplateElement} */ (find(id));
const wayBack = template("#way-back");
const { code, seat, phase } = JSON.parse(find("#initial-state").textContent ?? "");

function linkBack() {
  const link = /** @type {HTMLElement} */ (find("a", wayBack.content).cloneNode(true));
  link.classList.remove("primary");
  return link;
}

async function follow() {
  const room = await askForTable(wayBack.dataset.seatUrl ?? "");
  if (!room || room === code || !noteTable(room)) return;
  find("#remark").textContent = wayBack.dataset.called ?? "";
  setTimeout(() => location.assign(`/r/${room}`), seat === null ? 0 : READING_MS);
}

// It shows beside the offer of the seat, and stays once that is taken.
noticeSources.push((room) =>
  room.me?.replaced && room.may("take_back") ? [{ text: wayBack.dataset.noPoints ?? "" }] : [],
);

if (seat !== null && phase !== "finished") noteTable(code);
find("#menu .choices").prepend(linkBack());
const card = template("#tournament-card").content;
find("section", card).append(linkBack());
document.querySelector("#waiting > div")?.prepend(card);
if (document.querySelector('meta[name="player"]')) for (const type of ["awaited", "connected"]) listen(type, follow);
