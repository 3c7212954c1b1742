// The numbers on which each seat has passed this round: what a careful player would remember.

import { element } from "../lib/dom.js";
import { gettext } from "../lib/i18n.js";
import { listOf, redraw } from "../lib/widgets.js";
import { numbersShowing } from "../board/surface/tree-layout.js";
import { playsIn } from "../board/tile.js";

/** @import {State} from "../lib/protocol.js" */

/** @param {State} state @param {number} seat */
export function passedOn({ moves, movers, options }, seat) {
  const numbers = moves.flatMap((move, index) =>
    move === "pass" && movers[index] === seat ? numbersShowing(playsIn(moves.slice(0, index)), options.spinners) : [],
  );
  return [...new Set(numbers)].sort((a, b) => a - b);
}

/** An empty row keeps its space, so that the table does not jump at a pass. @param {HTMLElement} row @param {State} state @param {number} seat */
export function drawPasses(row, state, seat) {
  const lastPass = state.moves.map((move, index) => move === "pass" && state.movers[index] === seat).lastIndexOf(true);
  redraw(row, state.moves.slice(0, lastPass + 1), () => {
    const numbers = passedOn(state, seat);
    const label = gettext("Passed on %(numbers)s", { numbers: listOf(numbers) });
    const word = element("small", {}, gettext("Passed"));
    const chips = numbers.map((number) => element("span", {}, `${number}`));
    return [numbers.length > 0 && element("span", { role: "img", "aria-label": label, title: label }, word, ...chips)];
  });
}
