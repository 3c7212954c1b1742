// The table, the hands and the words for one moment of the match.

import { find } from "../lib/dom.js";
import { gettext } from "../lib/i18n.js";
import { write } from "../lib/widgets.js";
import { Board, WHOLE_TABLE } from "../board/board.js";
import { factsInWords, roundOutcome } from "../board/outcome.js";
import { itemName, signed } from "../board/points.js";
import { named, namesOf, sideOf, spoken, story } from "../board/words.js";
import { choiceInWords, verdictOn } from "./choices.js";
import { openHands } from "./hands.js";
import { stateAt } from "./source.js";

/** @import {Moment} from "../board/score-chart.js" */
/** @import {Choice} from "./choices.js" */
/** @import {Round} from "./source.js" */

const board = new Board();
const hands = find("#hands");

/** @param {string} move */
const tileOf = (move) => move.split("@")[0];

/**
 * @param {ReturnType<typeof stateAt>} state
 * @param {{caption: string, active: number | null, picked: string[]}} notes
 */
function draw(state, { caption, active, picked }) {
  const origin = hands.querySelector(`[data-tile="${tileOf(state.moves.at(-1) ?? "")}"]`)?.getBoundingClientRect();
  board.set({ position: state, origin, limits: WHOLE_TABLE });
  hands.replaceChildren(...openHands(state, active, picked));
  write(find("#caption"), caption);
  find("#facts").textContent = factsInWords(state);
}

/** @param {Parameters<typeof named>[0]} state @param {Round["sheet"]} sheet */
const itemsInWords = (state, { items }) =>
  items.map(({ kind, seat, points }) => `${itemName(kind)}: ${namesOf(state, sideOf(state, seat))} ${signed(points)}.`);

/** @param {Round} played @param {Moment} moment @param {Choice} [choice] The review of the move that led here. */
export function showMoment(played, moment, choice) {
  const { move } = moment;
  const state = stateAt(played, moment);
  const words = story(state, Math.max(0, move - 1)).map(spoken);
  if (!move) words.push(gettext("The tiles are dealt. %(name)s starts.", { name: named(state, Number(state.turn)) }));
  if (choice) words.push(verdictOn(choice));
  const isOver = move === played.moves.length;
  if (isOver) words.push(`${roundOutcome(state, played.sheet)}.`, ...itemsInWords(state, played.sheet));
  const before = played.frames[Math.max(0, move - 1)].hands.flat();
  const drawn = state.hands.flat().filter((tile) => !before.includes(tile));
  draw(state, { caption: words.join(" "), active: isOver ? null : state.turn, picked: drawn });
}

/** @param {Round} played @param {Choice} choice @param {string} version `before`, `played` or `best`. */
export function showChoice(played, choice, version) {
  const state = stateAt(played, { round: choice.round, move: choice.move + Number(version === "played") });
  if (version === "best") {
    // The server has no position for a move that was never made, so the tile is just added to the position before.
    state.moves.push(choice.best);
    state.hands = state.hands.map((hand) => hand.filter((tile) => tile !== tileOf(choice.best)));
    state.count = null;
  }
  draw(state, {
    caption: choiceInWords(choice),
    active: choice.seat,
    picked: [choice.played, choice.best].map(tileOf),
  });
}
