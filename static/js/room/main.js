// The room's page. Its parts draw in the order in which they start, so those that are fetched later come last.

import { find } from "../lib/dom.js";
import { callAttention } from "./attention.js";
import { followChanges } from "../company/changes.js";
import { enableChat } from "../company/chat.js";
import { runClock } from "./clock.js";
import { enableDragging } from "../play/drag.js";
import { enableKeys } from "../play/keys.js";
import { later, styles, whenWanted } from "./later.js";
import { applyLooks, fitTexts } from "./looks.js";
import { forgetOldRooms } from "./memory.js";
import { enableMenu } from "./menu.js";
import { showMoves } from "./moves.js";
import { showNotices } from "../company/notices.js";
import { Play } from "../play/play.js";
import { watchDeals } from "../company/ready.js";
import { Room } from "./room.js";
import { awaitEndings, keepEvidence } from "../scores/rounds.js";
import { Seats } from "./seats.js";
import { showStatus } from "./status.js";
import { loadSurface } from "../surface/surface.js";

const room = new Room(JSON.parse(find("#initial-state").textContent ?? ""));
const firstRound = room.state.round;
const [waiting, chains, board, seeking, lesson] = await Promise.all([
  document.querySelector("#waiting") && import("../company/waiting.js"),
  document.querySelector("#done") && import("../play/chain.js"),
  document.querySelector("#scoreboard") && import("../scoreboard/scoreboard.js"),
  document.querySelector("#seeking") && import("../company/seeking.js"),
  document.querySelector("#lesson-script") && import("../play/lesson.js"),
  loadSurface(room.state.rules.surface),
  // Its notice would push the table down if it came later.
  !room.me && later(import("../company/asking.js")),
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
  () => Promise.all([import("../effects/effects.js"), styles("play/effects")]),
  ([{ addEffects }]) => addEffects(room, seats, play, firstRound),
);
whenWanted(
  room,
  () => room.state.round && room.me && room.state.players.every((other) => other === room.me || other.bot === "easy"),
  async () => {
    const { coach, TIPS } = await import("../play/coach.js");
    return { coach, ...(await TIPS[room.state.rules.surface]()) };
  },
  ({ coach, tips }) => coach(room, tips),
);

room.open();
forgetOldRooms();
