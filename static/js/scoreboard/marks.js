// A side's marks, chalked up like the pips of a six. After a wipe those that it lost stay as smudges until the next deal.

import { element, find } from "../lib/dom.js";
import { gettext } from "../lib/i18n.js";

/** @import {State} from "../lib/protocol.js" */

/** @param {HTMLElement} row @param {State} state @param {number[]} side @returns {string} The same in words. */
export function drawMarks(row, { rules, scores, sheet, table }, side) {
  const [target, score] = [Number(rules.target), scores[side[0]]];
  if (!row.querySelector(".marks")) {
    row.append(element("span", { class: "marks" }, ...Array.from({ length: target }, () => element("i"))));
  }
  const lost = -(sheet?.items.find(({ kind, seat }) => kind === "wipe" && side.includes(seat))?.points ?? 0);
  const stake = sheet ? 0 : (table?.stake ?? 0);
  row.classList.toggle("wiped", lost > 0);
  [...find(".marks", row).children].forEach((mark, index) => {
    mark.className = index < score ? "won" : index < lost ? "lost" : index < score + stake ? "at-stake" : "";
  });
  return gettext("%(score)s of %(target)s", { score, target });
}
