// Against easy bots, explains each rule the first time that it comes up.

import { find } from "../../lib/dom.js";
import { prefer, preferences } from "../../lib/storage.js";
import { write } from "../../lib/widgets.js";

/** @import {State} from "../../lib/protocol.js" */
/** @import {Room} from "../room.js" */
/** @typedef {[name: string, applies: unknown, text: string]} Tip A tip about a move must apply only while that move is legal. */

/** Each surface lists its tips with the most urgent first. */
export const TIPS = {
  tree: () => import("./tips/tree.js"),
  trains: () => import("./tips/trains.js"),
  feet: () => import("./tips/feet.js"),
};

/** @param {Tip[]} tips */
export const thoseTrue = (tips) => tips.filter(([, applies]) => applies).map(([name, , text]) => ({ name, text }));

/** @param {Room} room @param {(state: State) => Tip[]} tipsOfGame */
export function showTips(room, tipsOfGame) {
  const card = find("#tip");
  let explainedAt = -1;

  /** @param {ReturnType<typeof thoseTrue>} tips */
  function teachOneOf(tips) {
    const { taught } = preferences();
    const tip = tips.find(({ name }) => !taught.includes(name));
    card.hidden = !tip;
    if (!tip) return;
    card.dataset.tip = tip.name;
    write(find("p", card), tip.text);
    // By then the banners have been chosen. A tip that must wait behind another is kept for a later turn.
    queueMicrotask(() => {
      if (card.hasAttribute("data-waits")) return;
      prefer({ taught: [...taught, tip.name] });
      room.emit("announce", tip.text);
    });
  }

  function update() {
    const { shown, myTurn } = room;
    if (!preferences().tips || shown.phase !== "playing") return void (card.hidden = true);
    const tips = thoseTrue(tipsOfGame(shown));
    // A run of draws would use up the tips faster than they can be read.
    const isStillDrawing = shown.legal[0] === "draw" && shown.moves.at(-1) === "draw";
    if (myTurn && explainedAt !== shown.seq && !isStillDrawing) {
      explainedAt = shown.seq;
      teachOneOf(tips);
    }
    card.hidden ||= !tips.some(({ name }) => name === card.dataset.tip);
  }

  find("button", card).onclick = () => (card.hidden = true);
  room.on("change", update);
}
