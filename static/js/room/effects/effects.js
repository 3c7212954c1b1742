// What a move looks and sounds like as it happens. Nothing here is needed to play, and nothing waits for it.

import { element, find } from "../../lib/dom.js";
import { gettext } from "../../lib/i18n.js";
import { flightTime, fly, pace, spotIn } from "../../board/motion.js";
import { itemName, signed } from "../../board/points.js";
import { halvesOf } from "../../board/tile.js";
import { isPassBonus } from "../../board/words.js";
import { bubble, burst, clearKnocks, knock, shout } from "./callouts.js";
import { sound, wakeAudio } from "./sounds.js";

/** @import {State} from "../../lib/protocol.js" */
/** @import {Play} from "../play/play.js" */
/** @import {Room} from "../room.js" */
/** @import {Seats} from "../seats.js" */

/** If more moves than this come at once, the page is catching up, and they get no effects. */
const MOST_LIVE = 3;
const SHUFFLE = { tiles: 12, ms: 850, half: 24 };

const back = () => element("span", { class: "tile back" });

/** Tiles swirl face down and fly out to the seats. The hand can be played meanwhile. @param {State} state @param {Seats} seats */
function shuffle(state, seats) {
  const middle = { ...spotIn(find("[data-table]").getBoundingClientRect()), half: SHUFFLE.half };
  const homes = state.players.map((_, seat) => spotIn(seats.tilesOf(seat)));
  for (let index = 0; index < SHUFFLE.tiles; index++) {
    const radius = 22 + 24 * (index % 3);
    const swirl = [0, 1, 2, 3].map((step) => {
      const angle = index * 2.4 + step * (index % 2 ? 1.1 : -1.1);
      const [x, y] = [middle.x + radius * Math.cos(angle), middle.y + radius * Math.sin(angle)];
      return { ...middle, x, y, turn: 57 * angle };
    });
    const way = [...swirl, { ...homes[index % homes.length], turn: swirl[3].turn }];
    fly(back(), SHUFFLE.half, way, { duration: (SHUFFLE.ms - 15 * index) * pace(), easing: "ease-in-out" });
  }
}

/** What is called out at a round's end. @param {State} state */
function criesAtEnd({ sheet }) {
  const items = sheet?.items ?? [];
  if (items.some(({ kind }) => kind === "wipe")) return [{ name: gettext("Wiped! Back to love") }];
  const called = items.filter(({ kind }) => ["capicua", "chuchazo", "early"].includes(kind));
  return called.map(({ kind, points }) => ({ name: itemName(kind), points: signed(points) }));
}

/** @param {Room} room @param {Seats} seats @param {Play} play */
export function addEffects(room, seats, play) {
  let round = room.state.moves.length > 1 ? room.state.round : room.firstState.round;
  let { hand, sheet } = room.state;
  let [moves, paid] = [room.shown.moves.length, room.state.points.length];

  /** @param {number} seat */
  function drawTo(seat) {
    const pile = { ...spotIn(find(".pile", play.boneyard.node).getBoundingClientRect()), half: 16 };
    const drawn = room.state.hand.find((tile) => !hand.includes(tile));
    const tile = seat === room.state.seat && play.board.hand.buttons.get(drawn ?? "")?.children[0];
    const box = tile ? tile.getBoundingClientRect() : seats.tilesOf(seat);
    const home = { ...spotIn(box), turn: box.height > box.width ? 90 : 0 };
    if (!home.half) return;
    fly(back(), home.half, [pile, home]);
    if (tile) tile.animate({ opacity: [0, 0] }, flightTime());
  }

  /** @param {string} move @param {number} seat */
  function present(move, seat) {
    if (move === "pass") {
      sound("knock");
      if (!document.hidden) knock(seats.node(seat));
    } else if (move === "draw") {
      sound("draw");
      if (pace() && !document.hidden) drawTo(seat);
    } else if (move !== "done") {
      const [high, low] = halvesOf(move.split("@")[0]);
      sound(high === low ? "double" : "tile", 0.8 * flightTime());
    }
  }

  function follow() {
    const { shown, state } = room;
    if (shown.round !== round) {
      [round, moves, paid] = [shown.round, 0, 0];
      if (shown.moves.length <= 1 && !document.hidden && find("#sheet").hidden) {
        sound("shuffle");
        if (pace()) shuffle(shown, seats);
      }
    }
    const isLive = shown.moves.length - moves <= MOST_LIVE;
    for (let index = moves; isLive && index < shown.moves.length; index++)
      present(shown.moves[index], shown.movers[index]);
    if (state.sheet) clearKnocks();
    /** @type {Parameters<typeof shout>[0]} */
    const cries = isLive && !sheet ? criesAtEnd(state) : [];
    if (cries.length) {
      room.emit("announce", cries.map(({ name, points = "" }) => `${name} ${points}`).join(". "));
      sound(cries[0].points ? "score" : "shuffle", flightTime());
    }
    for (let index = paid; isLive && index < state.points.length; index++) {
      const [seat, points] = [state.movers[index], state.points[index]];
      if (!points) continue;
      if (isPassBonus(state, index)) cries.unshift({ name: itemName("pass"), points: signed(points) });
      burst(seats.node(seat), points, seat === state.seat);
      sound("score", flightTime());
    }
    if (cries.length && !document.hidden) shout(cries);
    [moves, paid, hand, sheet] = [shown.moves.length, state.points.length, state.hand, state.sheet];
  }

  room.on("change", follow);
  room.on("sound", sound);
  // Starting the audio blocks a few frames, so it is done at a touch, before any tile is in flight.
  for (const type of ["pointerup", "keydown"]) addEventListener(type, wakeAudio, true);
  return { showBubble: (/** @type {number} */ seat, /** @type {string} */ text) => bubble(seats.node(seat), text) };
}
