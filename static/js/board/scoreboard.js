// The board of a game that is not scored in plain points. A page needs one at most.

import { element, find, svgElement } from "../lib/dom.js";
import { face, tintOf } from "../lib/faces.js";
import { gettext, ngettext } from "../lib/i18n.js";
import { redraw, write } from "../lib/widgets.js";
import { namesOf, sidesFromMine } from "./words.js";

/** @import {State} from "../lib/protocol.js" */

/**
 * A row is headed by faces or by "Us" and "Them". A peg board always has faces, to leave room for the track.
 * @param {State} state @param {number[]} side
 */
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

/**
 * Draws a side's track: holes in fives, a front peg at its score, and a back peg where it was before.
 * @param {HTMLElement} row @param {State} state @param {number[]} side @returns {string} The same in words.
 */
function drawPegs(row, { rules, scores, points, movers }, side) {
  const [target, score] = [Number(rules.target), scores[side[0]]];
  if (!row.querySelector(".track")) row.append(track(target), element("span", { class: "to-go" }));
  const latest = points.filter((scored, index) => scored && side.includes(movers[index])).at(-1) ?? 0;
  row.style.setProperty("--front", `${100 * along(score, target)}%`);
  row.style.setProperty("--back", `${100 * along(score - latest, target)}%`);
  const toGo = ngettext("%(count)s to go", "%(count)s to go", target - score);
  write(find(".to-go", row), toGo);
  return `${gettext("%(score)s of %(target)s", { score, target })}, ${toGo}`;
}

/**
 * Draws a side's marks, like the pips of a six. Those that it lost in a wipe stay as smudges until the next deal.
 * @param {HTMLElement} row @param {State} state @param {number[]} side @returns {string} The same in words.
 */
function drawMarks(row, { rules, scores, sheet, table }, side) {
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
