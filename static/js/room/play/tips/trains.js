// The rules that a beginner is told in Mexican Train.

import { gettext } from "../../../lib/i18n.js";
import { movesAgain } from "../../../board/advice.js";
import { sheddingTips } from "./shedding.js";

/** @import {State} from "../../../lib/protocol.js" */
/** @import {Tip} from "../tips.js" */

/** @param {State} state @returns {Tip[]} */
export function tips(state) {
  const { legal, table, seat, options } = state;
  const hasChains = options.opening === "chain";
  const canWait = table?.waiting !== undefined;
  const trains = table?.trains ?? [];
  const own = `s${seat}`;
  const playable = trains.filter(({ id }) => legal.some((move) => move.endsWith(`@${id}`)));
  const marked = playable.filter((train) => train.marked);
  const mustCover = table?.only === "cover";
  return [
    [
      "cover",
      mustCover && playable.length && !canWait,
      gettext("A double must be covered before anything else is played. Whoever lays it tries first."),
    ],
    [
      "cover in turn",
      mustCover && playable.length && canWait,
      gettext("An open double must be covered before anything else is played."),
    ],
    [
      "again",
      movesAgain(state) && playable.length,
      gettext(
        "After a double you play again, on any train that is open to you. Left uncovered, it binds the next players.",
      ),
    ],
    [
      "chain",
      hasChains && table?.only === "own_train" && playable.length,
      gettext(
        "In your first turn, lay as many tiles as you can on your own train. Line them up in your hand to lay them at one go.",
      ),
    ],
    ["done", legal.includes("done"), gettext("Your chain ends only when you press Done, even if nothing more fits.")],
    [
      "cannot cover",
      mustCover && legal.length && !playable.length,
      gettext("None of your tiles covers the open double, and until it is covered no other train may be played on."),
    ],
    [
      "train draw",
      legal.includes("draw"),
      gettext("When nothing fits a train that is open to you, draw one tile. Play it if it fits."),
    ],
    ["train pass", legal.includes("pass"), gettext("Passing marks your train, so that everyone may play on it.")],
    [
      "own train",
      !hasChains && table?.only === "own_train" && playable.length && !movesAgain(state),
      gettext("Every train starts from the engine’s number. Your first tile goes on your own train."),
    ],
    [
      "my mark",
      marked.some(({ id }) => id === own),
      gettext("Your train is marked. Play on it yourself to take the mark off."),
    ],
    [
      "mark",
      !mustCover && marked.some(({ id }) => id !== own),
      gettext("Another player’s train is marked, so you may play on it too."),
    ],
    [
      "public",
      !mustCover && playable.some(({ id }) => id.startsWith("p")),
      options.public_trains === 1
        ? gettext("Anyone may play on the Mexican Train, and you have a tile for it.")
        : gettext("Anyone may start a public train or add to one, and you have a tile for that."),
    ],
    [
      "dead",
      trains.some(({ dead }) => dead),
      gettext("No tile is left to cover that double, so its train is dead and play goes on."),
    ],
    ...sheddingTips(state),
  ];
}
