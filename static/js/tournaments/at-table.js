// A tournament's part of the room: the ways back to the tournament, its time limit, and the next table.

import { element, find, fromTemplate, setText } from "../lib/dom.js";
import { gettext } from "../lib/i18n.js";
import { timeLeft } from "../room/clock.js";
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

/** The seconds to the bell, or null if no time limit is running. @param {Room} room */
function secondsToBell({ state: { time_limit, held_until, phase }, now }) {
  if (!time_limit?.bell_at || phase === "finished") return null;
  return Math.max(0, Math.ceil((time_limit.bell_at - Math.max(now, held_until ?? 0)) / 1000));
}

/** @param {Room} room */
function showTimeLimit(room) {
  const [label, value] = [element("small"), element("b")];
  const timer = element("p", { id: "time-limit", role: "timer", hidden: true }, label, " ", value);
  find("#bar > .fitted").after(timer);
  find("#bar").classList.add("timed");
  // If it is the site that is away, the bell will be put off.
  const hasRung = () => secondsToBell(room) === 0 && room.link !== "offline";
  const isLevel = () => hasRung() && Boolean(room.state.time_limit?.level);
  let said = "";
  function words() {
    if (!hasRung()) return "";
    if (room.state.phase === "playing") return gettext("Last hand");
    return isLevel() ? gettext("Extra hand") : gettext("Time’s up");
  }
  function tick() {
    const [seconds, text, wasHidden] = [secondsToBell(room), words(), timer.hidden];
    timer.hidden = seconds === null;
    timer.classList.toggle("rung", Boolean(text));
    setText(label, text ? "" : gettext("Time"));
    setText(value, text || (seconds ? timeLeft(seconds) : "…"));
    if (text === said && wasHidden === timer.hidden) return;
    if (text && text !== said && room.state.phase === "playing") {
      room.emit("say", gettext("Time is up. Whoever is ahead after this hand wins."));
    }
    said = text;
    room.emit("change");
  }
  noticeSources.push(() =>
    isLevel() ? [{ text: gettext("Time is up and it is a tie, so you play one more hand.") }] : [],
  );
  room.on("state", tick);
  setInterval(tick, 250);
}

/** @param {Room} room */
function start(room) {
  if (room.state.time_limit) showTimeLimit(room);
  const { code, seat, phase } = room.state;
  if (seat !== null && phase !== "finished") noteTable(code);
  // This shows once the offer to take the seat back has been answered.
  noticeSources.push(() => (room.me?.replaced && room.may("take_back") ? [{ text: noPoints }] : []));
  find("#menu .choices").prepend(linkBack());
  const card = fromTemplate("#tournament-card");
  find("section", card).append(linkBack());
  document.querySelector("#next-step")?.after(card);
  if (!document.querySelector('meta[name="player"]')) return;
  listen("tournament_table", (call) => call.code === tournament && goToNextTable(room, call.room));
  // Someone whose match is on has no other table.
  room.on("connected", async () => {
    const isPlaying = room.state.seat !== null && room.state.phase !== "finished";
    if (!isPlaying) goToNextTable(room, await askForTable(seatUrl));
  });
}

extendRoom({ start, hasHost: false });
