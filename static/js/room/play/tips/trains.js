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
  const trains = table?.trains ?? [];
  const own = `s${seat}`;
  const playable = trains.filter(({ id }) => legal.some((move) => move.endsWith(`@${id}`)));
  const marked = playable.filter((train) => train.marked);
  const mustCover = table?.only === "cover";
  return [
    ["cover", mustCover && playable.length, gettext("Cover the double first: play a tile on it.")],
    ["again", movesAgain(state) && playable.length, gettext("After a double, play again on any train open to you.")],
    [
      "chain",
      hasChains && table?.only === "own_train" && playable.length,
      gettext("On your first turn, lay all the tiles you can on your own train."),
    ],
    ["done", legal.includes("done"), gettext("Press Done to end your chain.")],
    [
      "cannot cover",
      mustCover && legal.length && !playable.length,
      gettext("The double must be covered first, and you have no tile for it."),
    ],
    ["train draw", legal.includes("draw"), gettext("When nothing fits, draw one tile. Play it if you can, or pass.")],
    ["train pass", legal.includes("pass"), gettext("Passing marks your train. Then anyone may play on it.")],
    [
      "own train",
      !hasChains && table?.only === "own_train" && playable.length && !movesAgain(state),
      gettext("Start your own train with the engine’s number."),
    ],
    ["my mark", marked.some(({ id }) => id === own), gettext("Play on your train to take its marker off.")],
    ["mark", !mustCover && marked.some(({ id }) => id !== own), gettext("You may play on any marked train.")],
    [
      "public",
      !mustCover && playable.some(({ id }) => id.startsWith("p")),
      options.public_trains === 1
        ? gettext("Anyone may play on the Mexican Train.")
        : gettext("Anyone may play on a public train."),
    ],
    ["dead", trains.some(({ dead }) => dead), gettext("No tile is left for that double, so its train is dead.")],
    ...sheddingTips(state),
  ];
}
