// What there is to reason from: the seats, what they passed and drew on, the moves, and the tiles not yet seen.

import { element, find } from "../../lib/dom.js";
import { face } from "../../lib/faces.js";
import { gettext, ngettext } from "../../lib/i18n.js";
import { playerKind, playerName } from "../../lib/names.js";
import { listOf, rich } from "../../lib/widgets.js";
import { labelledTile, playsIn } from "../tile.js";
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
  const kind = playerKind(state.players[seat]);
  if (seat !== state.seat) return [kind, sideOf(state, state.seat).includes(seat) && gettext("Partner")];
  return [kind, playerName(state, seat) !== gettext("You") && gettext("You")];
}

/** @param {Scene} state @param {number} seat */
function sitter(state, seat) {
  const kind = kindOf(state, seat).filter(Boolean).join(" · ");
  const score = gettext("Score: %(score)s", { score: state.scores[seat] });
  // In the games of many ends they would crowd out the table, so there the page has a list for them.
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
  find("#sitters").replaceChildren(...seats.map((seat) => sitter(state, seat)));
  find("#table-words").replaceChildren(...rich(tableInWords(state)));
  const { count, boneyard, rules } = state;
  const facts = [
    count !== null && gettext("Count: %(count)s", { count }),
    (rules.draws || boneyard > 0) &&
      ngettext("%(count)s tile in the boneyard", "%(count)s tiles in the boneyard", boneyard),
    rules.target && gettext("Target: %(score)s", { score: rules.target }),
  ];
  find("#facts").textContent = facts.filter(Boolean).join(" · ");
}

/** Worked out here, from the table and my hand. @param {Scene} state */
function unseenTiles({ rules, hand, moves }) {
  const seen = [...rules.held_out, ...hand, ...playsIn(moves).map((move) => move.split("@")[0])];
  const numbers = Array.from({ length: rules.set + 1 }, (_, index) => rules.set - index);
  const tiles = numbers.flatMap((high) => numbers.filter((low) => low <= high).map((low) => `${high}-${low}`));
  return tiles.filter((tile) => !seen.includes(tile));
}

/** @param {Scene} state */
export function drawPast(state) {
  find("#story").replaceChildren(...story(state).map((line) => element("li", {}, ...rich(spoken(line)))));
  const misses = state.players.flatMap((_, seat) =>
    missesOf(state, seat).map((words) => element("li", {}, element("bdi", {}, playerName(state, seat)), `: ${words}`)),
  );
  document.querySelector("#misses")?.replaceChildren(...misses);
  const unseen = unseenTiles(state).map((tile) => labelledTile(tile, { vertical: true }));
  document.querySelector("#unseen")?.replaceChildren(...unseen);
}
