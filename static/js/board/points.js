// The parts of a round's end that are not leftover pips, by name.

import { gettext } from "../lib/i18n.js";

/** @import {ShownItem} from "../lib/protocol.js" */

/** @param {number} points */
export const withMinus = (points) => `${points}`.replace("-", "−");

/** @param {number} points */
export const signed = (points) => (points < 0 ? withMinus(points) : `+${points}`);

/** @param {ShownItem["kind"] | "pass"} kind */
export const itemName = (kind) =>
  ({
    capicua: gettext("Capicúa"),
    chuchazo: gettext("Chuchazo"),
    pass: gettext("Pass bonus"),
    early: gettext("Early bonus"),
    out: gettext("Going out"),
    round: gettext("Round won"),
    wipe: gettext("Back to 0"),
    double_blank: gettext("Double blank"),
  })[kind];
