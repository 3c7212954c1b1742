// The board of a game that is not scored in plain points. A page needs one at most.

import { element } from "../lib/dom.js";
import { face, tintOf } from "../lib/faces.js";
import { gettext } from "../lib/i18n.js";
import { redraw } from "../room/widgets.js";
import { namesOf, sidesFromMine } from "../room/words.js";
import { drawMarks } from "./marks.js";
import { drawPegs } from "./pegs.js";

/** @import {State} from "../lib/protocol.js" */

/** A peg board needs its length for the track. @param {State} state @param {number[]} side */
function heading(state, side) {
  const isByFace = side.length === 1 || state.seat === null || state.rules.scoreboard === "pegs";
  if (isByFace) return side.map((seat) => face(state, seat));
  return [side.includes(Number(state.seat)) ? gettext("Us") : gettext("Them")];
}

/** Each side keeps its row, so that what changes in it can be seen to move. @param {HTMLElement} board @param {State} state */
export function drawScoreboard(board, state) {
  const sides = sidesFromMine(state);
  board.dataset.kind = state.rules.scoreboard;
  board.dataset.sides = `${sides.length}`;
  redraw(board, [sides, state.seat, state.players.map(({ id, bot }) => [id, bot])], () =>
    sides.map((side) =>
      element(
        "div",
        { role: "img", "data-tint": tintOf(state, side[0]) },
        element("span", { class: "whose" }, ...heading(state, side)),
      ),
    ),
  );
  const draw = state.rules.scoreboard === "pegs" ? drawPegs : drawMarks;
  sides.forEach((side, index) => {
    const row = /** @type {HTMLElement} */ (board.children[index]);
    row.setAttribute("aria-label", `${namesOf(state, side)}: ${draw(row, state, side)}`);
  });
}
