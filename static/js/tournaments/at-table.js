// A tournament's part of the room: the ways back to the tournament, and on to the player's next table.

import { find, fromTemplate } from "../lib/dom.js";
import { extendRoom } from "../room/feature.js";
import { noticeSources } from "../room/social/notices.js";
import { listen } from "../site/news.js";
import { askForTable, noteTable } from "./seat.js";

/** @import {Room} from "../room/room.js" */

// Time to read how the last match ended.
const READING_MS = 2500;

const { tournament, seatUrl = "", called = "", noPoints = "" } = find("#way-back").dataset;

function linkBack() {
  const link = find("a", fromTemplate("#way-back"));
  link.classList.remove("primary");
  return link;
}

/** @param {Room} room @param {string | null} next */
function goToNextTable({ firstState: { code, seat } }, next) {
  if (!next || next === code || !noteTable(next)) return;
  find("#remark").textContent = called;
  setTimeout(() => location.assign(`/r/${next}`), seat === null ? 0 : READING_MS);
}

/** @param {Room} room */
function start(room) {
  const { code, seat, phase } = room.state;
  if (seat !== null && phase !== "finished") noteTable(code);
  // This shows beside the offer to take the seat back, and stays once it has been taken.
  noticeSources.push(() => (room.me?.replaced && room.may("take_back") ? [{ text: noPoints }] : []));
  find("#menu .choices").prepend(linkBack());
  const card = fromTemplate("#tournament-card");
  find("section", card).append(linkBack());
  document.querySelector("#waiting > div")?.prepend(card);
  if (!document.querySelector('meta[name="player"]')) return;
  listen("tournament_table", (call) => call.code === tournament && goToNextTable(room, call.room));
  // Someone whose match is on has no other table.
  room.on("connected", async () => {
    const isPlaying = room.state.seat !== null && room.state.phase !== "finished";
    if (!isPlaying) goToNextTable(room, await askForTable(seatUrl));
  });
}

extendRoom({ start, hasHost: false });
