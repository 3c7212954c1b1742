// The room's page. Its parts draw in the order in which they are started here.

import { find } from "../lib/dom.js";
import { callAttention } from "./attention.js";
import { followChanges } from "../company/changes.js";
import { enableChat } from "../company/chat.js";
import { runClock } from "./clock.js";
import { enableDragging } from "../play/drag.js";
import { enableKeys } from "../play/keys.js";
import { forgetOldRooms } from "./memory.js";
import { enableMenu } from "./menu.js";
import { showMoves } from "./moves.js";
import { showNotices } from "../company/notices.js";
import { Play } from "../play/play.js";
import { watchDeals } from "../company/ready.js";
import { Room } from "./room.js";
import { keepEvidence, offerEarlierSheets } from "../scores/rounds.js";
import { showSeats } from "./seats.js";
import { showSheet } from "../scores/sheet.js";
import { showStatus } from "./status.js";

const room = new Room(JSON.parse(find("#initial-state").textContent ?? ""));

if (document.querySelector("#waiting")) (await import("../company/waiting.js")).showWaitingRoom(room);
showSeats(room);
enableMenu(room);
const play = new Play(room);
enableDragging(play);
showStatus(room, play);
showMoves(room);
const roundOnShow = showSheet(room);
showNotices(room);
followChanges(room);
keepEvidence(room);
offerEarlierSheets(room, roundOnShow);
watchDeals(room);
enableKeys(room, play);
enableChat(room);
runClock(room);
callAttention(room);

let coached = false;
room.on("state", async () => {
  const { players, seat, round } = room.state;
  if (coached || !round || seat === null || players.some(({ bot }, index) => index !== seat && bot !== "easy")) return;
  coached = true;
  const { coach } = await import("../play/coach.js");
  coach(room);
});

room.open();
forgetOldRooms();
