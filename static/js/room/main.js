// The room's page. Its parts draw in the order in which they start, so those that are fetched later come last.

import { find } from "../lib/dom.js";
import { load } from "../lib/storage.js";
import { loadBoard } from "../board/board.js";
import { callAttention } from "./attention.js";
import { showBanners } from "./banners.js";
import { runClock } from "./clock.js";
import { starters } from "./feature.js";
import { loadStyles, whenWanted } from "./lazy.js";
import { applyLooks, fitTexts } from "./looks.js";
import { enableMenu } from "./menu.js";
import { showMoves } from "./moves.js";
import { forgetOldRooms } from "./notes.js";
import { Play } from "./play/play.js";
import { enableShortcuts } from "./play/shortcuts.js";
import { Room } from "./room.js";
import { awaitEndings, keepEvidence } from "./scores/rounds.js";
import { Seats } from "./seats.js";
import { followChanges } from "./social/changes.js";
import { enableChat } from "./social/chat.js";
import { showNotices } from "./social/notices.js";
import { isJoining, sendReadyWithJoining, watchDeals } from "./social/ready.js";
import { showStatus } from "./status.js";

const SETTLING_MS = 3000;

const given = JSON.parse(find("#initial-state").textContent ?? "");
// The copy that opens with no signal comes without a state.
const room = given ? new Room(given) : await (await import("./kept-table.js")).lastSeenRoom();
sendReadyWithJoining(room);
const otherScripts = [...document.scripts].filter(
  ({ type, src }) => type === "module" && src.startsWith(`${location.origin}/static/`) && src !== import.meta.url,
);
const [waiting, chains] = await Promise.all([
  document.querySelector("#waiting") && import("./social/waiting.js"),
  document.querySelector("#done") && import("./play/chain.js"),
  loadBoard(room.state.rules),
  // Features' scripts extend the room as they run. WebKit can fire DOMContentLoaded before this module has started,
  // so that event cannot tell when they have run.
  Promise.allSettled(otherScripts.map(({ src }) => import(src))),
]);
/** @type {ReturnType<typeof import("./effects/effects.js").addEffects> | undefined} */
let effects;

applyLooks(room);
waiting?.showWaitingRoom(room);
const seats = new Seats(room);
enableMenu(room);
const play = new Play(room, seats);
chains?.enableChains(room, play);
for (const start of starters) start(room, play.board);
showStatus(room, play.board);
showMoves(room);
awaitEndings(room, seats);
showNotices(room);
followChanges(room);
keepEvidence(room);
watchDeals(room);
enableShortcuts(room, play);
enableChat(room, seats, (seat, text) => effects?.showBubble(seat, text) ?? false);
runClock(room);
callAttention(room);
fitTexts(room);
showBanners(room);

// The table can be played without these.
whenWanted(
  room,
  () => room.link === "online" && !isJoining(),
  () => Promise.all([import("./effects/effects.js"), loadStyles("play/effects")]),
  ([{ addEffects }]) => (effects = addEffects(room, seats, play)),
);
whenWanted(
  room,
  () => room.state.round && room.me && room.state.players.every((other) => other === room.me || other.bot === "easy"),
  async () => {
    const { showTips, TIPS } = await import("./play/tips.js");
    return { showTips, ...(await TIPS[room.state.rules.surface]()) };
  },
  ({ showTips, tips }) => showTips(room, tips),
);
whenWanted(
  room,
  () =>
    load("kept").paths?.includes(location.pathname) ||
    (room.link === "online" && room.me && room.state.next_commitment && navigator.serviceWorker),
  async () => {
    // A first deal has the link to itself for a moment.
    if (!room.state.seq) await new Promise((resolve) => setTimeout(resolve, SETTLING_MS));
    return import("./kept-table.js");
  },
  ({ keepTable }) => keepTable(room),
);

room.open();
forgetOldRooms();
