// The room's page. Its parts draw in the order in which they start, so those that are fetched later come last.

import { find } from "../lib/dom.js";
import { enableDragging } from "../board/drag.js";
import { loadSurface } from "../board/surface/surface.js";
import { callAttention } from "./attention.js";
import { runClock } from "./clock.js";
import { lazy, loadStyles, whenWanted } from "./lazy.js";
import { applyLooks, fitTexts } from "./looks.js";
import { enableMenu } from "./menu.js";
import { showMoves } from "./moves.js";
import { forgetOldRooms } from "./notes.js";
import { enableKeys } from "./play/keys.js";
import { Play } from "./play/play.js";
import { Room } from "./room.js";
import { awaitEndings, keepEvidence } from "./scores/rounds.js";
import { Seats } from "./seats.js";
import { followChanges } from "./social/changes.js";
import { enableChat } from "./social/chat.js";
import { showNotices } from "./social/notices.js";
import { watchDeals } from "./social/ready.js";
import { showStatus } from "./status.js";

const room = new Room(JSON.parse(find("#initial-state").textContent ?? ""));
const firstRound = room.state.round;
const [waiting, chains, board, seeking, lesson] = await Promise.all([
  document.querySelector("#waiting") && import("./social/waiting.js"),
  document.querySelector("#done") && import("./play/chain.js"),
  document.querySelector("#scoreboard") && import("../board/scoreboard.js"),
  document.querySelector("#seeking") && import("../pairing/at-table.js"),
  document.querySelector("#lesson-script") && import("../lessons/at-table.js"),
  loadSurface(room.state.rules.surface),
  // Its notice would push the table down if it came later.
  !room.me && lazy(import("./social/seat-requests.js")),
]);

applyLooks(room);
waiting?.showWaitingRoom(room);
const seats = new Seats(room);
if (board) room.on("change", () => board.drawScoreboard(find("#scoreboard"), room.state));
enableMenu(room);
const play = new Play(room, seats);
enableDragging(play);
chains?.enableChains(room, play);
lesson?.teach(room, play);
showStatus(room, play);
showMoves(room);
awaitEndings(room, seats);
showNotices(room);
followChanges(room);
keepEvidence(room);
watchDeals(room);
enableKeys(room, play);
enableChat(room);
runClock(room);
callAttention(room);
fitTexts(room);
if (seeking) new seeking.Search(room);

// The table can be played without these.
whenWanted(
  room,
  () => room.link === "online",
  () => Promise.all([import("./effects/effects.js"), loadStyles("play/effects")]),
  ([{ addEffects }]) => addEffects(room, seats, play, firstRound),
);
whenWanted(
  room,
  () => room.state.round && room.me && room.state.players.every((other) => other === room.me || other.bot === "easy"),
  async () => {
    const { coach, TIPS } = await import("./play/tips.js");
    return { coach, ...(await TIPS[room.state.rules.surface]()) };
  },
  ({ coach, tips }) => coach(room, tips),
);

room.open();
forgetOldRooms();
