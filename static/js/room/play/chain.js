// An opening chain: laying the run in the hand at one go, and the Done button. Done is never sent automatically.

import { find } from "../../lib/dom.js";
import { gettext, ngettext } from "../../lib/i18n.js";
import { wants } from "../../lib/storage.js";
import { listOf, write } from "../../lib/widgets.js";
import { runIn } from "../../board/input/arrangement.js";
import { flightTime } from "../../board/motion.js";
import { confirmThen } from "../menu.js";

/** @import {Room} from "../room.js" */
/** @import {Play} from "./play.js" */

const LEAST_BETWEEN_TILES_MS = 120;

/** @param {Room} room @param {Play} play */
export function enableChains(room, play) {
  const layButton = /** @type {HTMLButtonElement} */ (find("#lay-chain"));
  const doneButton = /** @type {HTMLButtonElement} */ (find("#done"));
  const { board } = play;
  const { hand } = board;
  /** The tiles still to be sent, and the `seq` at which the first of them is due. @type {{tiles: string[], seq: number} | null} */
  let laying = null;
  let timer = 0;
  const train = () => `s${room.state.seat}`;

  /** The run that is lined up in the hand. It is shown from the deal on, so that it can be arranged before my turn. */
  function arranged() {
    const { seat, movers, turn, table, hand: held, phase } = room.state;
    const isToCome =
      !movers.includes(seat ?? -1) || (turn === seat && ["own_train", "chain"].includes(`${table?.only}`));
    const end = table?.trains?.find(({ id }) => id === train())?.end;
    if (phase !== "playing" || !isToCome || end === undefined) return [];
    const run = runIn(
      hand.order.filter((tile) => held.includes(tile)),
      end,
    );
    return run.length > 1 ? run : [];
  }

  /** Each tile goes as a move of its own, once the last is confirmed. Any other move, or a refusal, ends the run. */
  function goOn() {
    if (!laying || room.pending || timer) return;
    const { tiles, seq } = laying;
    const isDue = () => room.state.seq === seq && board.placesFor(tiles[0]).includes(train());
    if (!isDue()) return void (laying = null);
    timer = setTimeout(
      () => {
        timer = 0;
        if (isDue()) send(tiles);
        else room.emit("change");
      },
      Math.max(flightTime(), LEAST_BETWEEN_TILES_MS),
    );
  }

  /** @param {string[]} tiles */
  function send([tile, ...tiles]) {
    laying = { tiles, seq: room.state.seq + 1 };
    board.lay(tile, train());
  }

  /** Wraps an action that waits for a confirmation, so that it is dropped if the table moves on meanwhile. @param {() => void} action */
  function unlessLate(action) {
    const { seq } = room.state;
    return () => room.state.seq === seq && !room.pending && action();
  }

  layButton.onclick = () => {
    const tiles = arranged();
    if (laying || !board.placesFor(tiles[0]).length) return;
    const action = unlessLate(() => send(tiles));
    if (!wants("confirmMoves")) action();
    else confirmThen(gettext("Lay %(tiles)s?", { tiles: listOf(tiles) }), [{ label: gettext("Lay them"), action }]);
  };

  doneButton.onclick = () => {
    const action = unlessLate(() => play.make("done"));
    if (room.state.legal[0] === "done") action();
    else confirmThen(gettext("Another tile fits. End your chain here?"), [{ label: gettext("End my chain"), action }]);
  };

  function draw() {
    const { state, myTurn, pending } = room;
    const run = laying?.tiles ?? (pending ? [] : arranged());
    for (const [tile, button] of hand.buttons) {
      if (run.includes(tile)) button.dataset.link = `${run.indexOf(tile) + 1}`;
      else delete button.dataset.link;
    }
    const isBusy = Boolean(laying || pending || play.isSettling);
    layButton.hidden = !myTurn || !run.length || Boolean(board.proposed);
    doneButton.hidden = !myTurn || !state.legal.includes("done") || Boolean(board.proposed);
    layButton.disabled = doneButton.disabled = isBusy;
    write(layButton, gettext("Lay %(count)s", { count: run.length }));
    const tiles = listOf(run);
    layButton.title = ngettext("Lay %(count)s tile: %(tiles)s", "Lay %(count)s tiles: %(tiles)s", run.length, {
      tiles,
    });
    layButton.setAttribute("aria-label", layButton.title);
    find("#status").classList.toggle("chaining", !doneButton.hidden);
    find("#status").classList.toggle("offering", !layButton.hidden);
    doneButton.classList.toggle("early", state.legal[0] !== "done");
  }

  room.on("arranged", draw);
  room.on("change", () => {
    goOn();
    draw();
  });
}
