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
      gettext("First, play %(toes)s tiles on the double in the middle.", {
        toes: table?.foot?.size ?? 0,
      }),
    ],
    ["foot", table?.foot && !isEngine, gettext("A double is a chicken foot. The next three tiles go on it.")],
    ["draw once", legal.includes("draw"), gettext("When nothing fits, draw one tile. Play it if you can, or pass.")],
    ["pass", legal.includes("pass"), gettext("When you cannot play or draw, pass.")],
    ["match", canPlay && !table?.foot, gettext("Match a number at an open end. Tap a raised tile to play it.")],
    ...sheddingTips(state),
  ];
}
