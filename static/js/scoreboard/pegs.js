// A side's track on a peg board: holes in fives, a front peg at its score, and a back peg where it was before.

import { element, find, svgElement } from "../lib/dom.js";
import { gettext, ngettext } from "../lib/i18n.js";
import { write } from "../room/widgets.js";

/** @import {State} from "../lib/protocol.js" */

/** A longer track has its holes in two rows, and a longer one still has no hole for each point. */
const MOST_IN_A_ROW = 61;
const MOST_HOLES = 121;
const BETWEEN_FIVES = 0.8;

/** How far along the track a score is, from 0 to 1. @param {number} score @param {number} target */
function along(score, target) {
  /** @param {number} hole */
  const reach = (hole) => hole + BETWEEN_FIVES * Math.ceil(hole / 5);
  return target > MOST_HOLES ? score / target : reach(score) / reach(target);
}

/** @param {number} target */
function track(target) {
  const holes = Math.min(target, MOST_HOLES);
  const dots = Array.from({ length: holes }, (_, hole) => {
    const y = holes > MOST_IN_A_ROW && hole < holes - 1 ? 0.3 + 0.4 * (hole % 2) : 0.5;
    return `M${along(((hole + 1) * target) / holes, target).toFixed(4)} ${y}h.0001`;
  });
  return element(
    "span",
    { class: "track" },
    element("i", { class: "trail" }),
    svgElement("svg", { viewBox: "0 0 1 1", preserveAspectRatio: "none" }, svgElement("path", { d: dots.join("") })),
    element("i", { class: "peg back" }),
    element("i", { class: "peg" }),
  );
}

/** @param {HTMLElement} row @param {State} state @param {number[]} side @returns {string} The same in words. */
export function drawPegs(row, { rules, scores, points, movers }, side) {
  const [target, score] = [Number(rules.target), scores[side[0]]];
  if (!row.querySelector(".track")) row.append(track(target), element("span", { class: "to-go" }));
  const latest = points.filter((scored, index) => scored && side.includes(movers[index])).at(-1) ?? 0;
  row.style.setProperty("--front", `${100 * along(score, target)}%`);
  row.style.setProperty("--back", `${100 * along(score - latest, target)}%`);
  const toGo = ngettext("%(count)s to go", "%(count)s to go", target - score);
  write(find(".to-go", row), toGo);
  return `${gettext("%(score)s of %(target)s", { score, target })}, ${toGo}`;
}
