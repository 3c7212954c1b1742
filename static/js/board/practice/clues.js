// What there is to reason from: the seats, what they passed and drew on, the moves, and the tiles not yet seen.

import { element, find } from "../../lib/dom.js";
import { face } from "../../lib/faces.js";
import { gettext } from "../../lib/i18n.js";
import { playerKind, playerName } from "../../lib/names.js";
import { listOf, rich } from "../../lib/widgets.js";
import { factsInWords } from "../outcome.js";
import { numbersShowing } from "../surface/tree-layout.js";
import { labelledTile, playsIn, tilesInPlay } from "../tile.js";
import { sideOf, spoken, story, tableInWords, tileCount } from "../words.js";

/** @import {Scene} from "./table.js" */

/** @param {Scene} state @param {number} seat */
function missesOf({ stuck, seat: mine }, seat) {
  const { passed, drew } = seat === mine ? { passed: [], drew: [] } : stuck[seat];
  if (passed.length && `${passed}` === `${drew}`) {
    return [gettext("Drew and passed on %(numbers)s", { numbers: listOf(passed) })];
  }
  return [
    ...(passed.length ? [gettext("Passed on %(numbers)s", { numbers: listOf(passed) })] : []),
    ...(drew.length ? [gettext("Drew on %(numbers)s", { numbers: listOf(drew) })] : []),
  ];
}

/** @param {Scene} state @param {number} seat */
function kindOf(state, seat) {
  const kind = playerKind(state.players[seat], state.players);
  if (seat !== state.seat) return [kind, sideOf(state, state.seat).includes(seat) && gettext("Partner")];
  return [kind, playerName(state, seat) !== gettext("You") && gettext("You")];
}

/** @param {Scene} state @param {number} seat */
function seatItem(state, seat) {
  const kind = kindOf(state, seat).filter(Boolean).join(" · ");
  const score = state.scores.some(Boolean) && gettext("Score: %(score)s", { score: state.scores[seat] });
  // Games with many open ends have too many of these to show at the seats, so their page lists them in #misses.
  const misses = document.querySelector("#misses") ? [] : missesOf(state, seat);
  return element(
    "li",
    { "data-seat": seat, "aria-current": seat === state.turn && "true" },
    face(state, seat),
    element("b", {}, element("bdi", {}, playerName(state, seat)), kind && " ", kind && element("small", {}, kind)),
    element("span", {}, element("span", {}, tileCount(state.hand_sizes[seat])), " ", element("span", {}, score)),
    ...misses.map((words) => element("em", {}, words)),
  );
}

/** In the order of play, from my seat. @param {Scene} state */
export function drawSeats(state) {
  const seats = state.players.map((_, turn) => (state.seat + turn) % state.players.length);
  find("#sitters").replaceChildren(...seats.map((seat) => seatItem(state, seat)));
  find("#table-words").replaceChildren(...rich(tableInWords(state)));
  const target = state.scores.some(Boolean) && state.rules.target;
  find("#facts").textContent = factsInWords(state, target ? gettext("Target: %(score)s", { score: target }) : "");
}

/** The tiles that are neither on the table nor in the player's hand, the highest first. @param {Scene} state */
function unseenTiles({ rules, hand, moves }) {
  const seen = [...hand, ...playsIn(moves).map((move) => move.split("@")[0])];
  return tilesInPlay(rules)
    .filter((tile) => !seen.includes(tile))
    .reverse();
}

/** A line of the story, and for a pass in a line game, what was open. @param {Scene} state @param {ReturnType<typeof story>[number]} line */
function pastLine({ moves, options, rules }, line) {
  if (rules.surface !== "tree" || moves[line.move ?? -1] !== "pass") return spoken(line);
  const numbers = listOf(numbersShowing(playsIn(moves.slice(0, line.move)), options.spinners));
  return `${spoken(line)} ${gettext("Open ends: %(numbers)s.", { numbers })}`;
}

/** @param {Scene} state */
export function drawPast(state) {
  find("#story").replaceChildren(...story(state).map((line) => element("li", {}, ...rich(pastLine(state, line)))));
  const misses = state.players.flatMap((_, seat) =>
    missesOf(state, seat).map((words) => element("li", {}, element("bdi", {}, playerName(state, seat)), `: ${words}`)),
  );
  document.querySelector("#misses")?.replaceChildren(...misses);
  const unseen = unseenTiles(state).map((tile) => labelledTile(tile, { vertical: true }));
  document.querySelector("#unseen")?.replaceChildren(...unseen);
}
