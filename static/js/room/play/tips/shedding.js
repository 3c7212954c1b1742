// What a beginner is told where the lowest total wins.

import { gettext } from "../../../lib/i18n.js";

/** @import {State} from "../../../lib/protocol.js" */
/** @import {Tip} from "../tips.js" */

/** @param {State} state @returns {Tip[]} */
export const sheddingTips = ({ rules, hand }) => [
  [
    "double blank",
    rules.double_blank && hand.includes("0-0"),
    gettext("Left in your hand, the double blank costs %(points)s points.", { points: rules.double_blank }),
  ],
  ["low", true, gettext("Pips (dots) left in your hand count against you. Play high tiles early.")],
];
