// Against easy bots, explains each rule the first time that it comes up.

import { find } from "../lib/dom.js";
import { prefer, preferences } from "../room/memory.js";
import { tipsFor } from "./tips.js";
import { write } from "../room/widgets.js";

/** @import {Room} from "../room/room.js" */

/** @param {Room} room */
export function coach(room) {
  const card = find("#tip");
  let explainedAt = -1;

  /** @param {ReturnType<typeof tipsFor>} tips */
  function teachOneOf(tips) {
    const { taught } = preferences();
    const tip = tips.find(({ name }) => !taught.includes(name));
    card.hidden = !tip;
    if (!tip) return;
    card.dataset.tip = tip.name;
    prefer({ taught: [...taught, tip.name] });
    write(find("p", card), tip.text);
    room.emit("announce", tip.text);
  }

  function update() {
    const { shown, myTurn } = room;
    if (!preferences().tips || shown.phase !== "playing") return void (card.hidden = true);
    const tips = tipsFor(shown);
    // A run of draws would use up the tips faster than they can be read.
    const isStillDrawing = shown.legal[0] === "draw" && shown.moves.at(-1) === "draw";
    if (myTurn && explainedAt !== shown.seq && !isStillDrawing) {
      explainedAt = shown.seq;
      teachOneOf(tips);
    }
    // A tip that has stopped being true keeps its space, so that the table does not jump under a move.
    card.style.visibility = tips.some(({ name }) => name === card.dataset.tip) ? "" : "hidden";
  }

  find("button", card).onclick = () => (card.hidden = true);
  room.on("change", update);
}
