// The rules that a beginner is told in Chicken Foot.

import { gettext } from "../../../lib/i18n.js";
import { sheddingTips } from "./shedding.js";

/** @import {State} from "../../../lib/protocol.js" */
/** @import {Tip} from "../tips.js" */

/** @param {State} state @returns {Tip[]} */
export function tips(state) {
  const { legal, table } = state;
  const canPlay = legal.some((move) => move.includes("@"));
  const isEngine = table?.foot?.tile === table?.engine;
  return [
    [
      "engine",
      table?.foot && isEngine,
      gettext("The engine takes %(toes)s tiles with its number before anything else is played.", {
        toes: table?.foot?.size ?? 0,
      }),
    ],
    [
      "foot",
      table?.foot && !isEngine,
      gettext("A double is a chicken foot. Until it has three toes, nobody may play anywhere else."),
    ],
    [
      "draw once",
      legal.includes("draw"),
      gettext("When nothing fits, you draw one tile. Play it if it fits; otherwise pass."),
    ],
    [
      "pass",
      legal.includes("pass"),
      gettext("With nothing to play and no draw left, you pass. If nobody can play, the round is blocked."),
    ],
    [
      "match",
      canPlay && !table?.foot,
      gettext("Match one half of a tile to an open end. The raised tiles fit: tap one, or drag it."),
    ],
    ...sheddingTips(state),
  ];
}
