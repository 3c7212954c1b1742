// The table in sentences.

import { gettext, ngettext } from "../lib/i18n.js";
import { asPlayed, playerName } from "../lib/names.js";
import { isolate, listOf } from "../lib/widgets.js";

/** @import {State} from "../lib/protocol.js" */

/** @param {State} state @param {number} seat */
export const named = (state, seat) => isolate(playerName(state, seat));

/** @param {State} state @param {number[]} seats */
export const namesOf = (state, seats) => listOf(seats.map((seat) => named(state, seat)));

/** The seats that share a score with this one. @param {State} state @param {number} seat */
export const sideOf = (state, seat) => state.rules.sides.find((side) => side.includes(seat)) ?? [];

/** A pair is "Us" or "Them" to a player, and goes by its names to a spectator. @param {State} state @param {number[]} side */
export function teamName(state, side) {
  if (state.seat === null) return namesOf(state, side);
  return side.includes(state.seat) ? gettext("Us") : gettext("Them");
}

/** @param {State} state */
export function sidesFromMine(state) {
  const ours = sideOf(state, state.seat ?? 0);
  return [ours, ...state.rules.sides.filter((side) => side !== ours)];
}

/** Whether no side is ahead of any other. @param {State} state */
export const isLevel = ({ scores }) => new Set(scores).size === 1;

/** @param {State} state */
export const hasTeams = (state) => state.rules.sides.length < state.players.length;

/** @param {number} count */
export const tileCount = (count) => ngettext("%(count)s tile", "%(count)s tiles", count);

/** @param {State} state @param {string} id */
export function trainName(state, id) {
  const index = Number(id.slice(1));
  if (id[0] === "p" && state.options.public_trains === 1) return gettext("the Mexican Train");
  if (id[0] === "p") return gettext("public train %(number)s", { number: index + 1 });
  return index === state.seat ? gettext("your train") : gettext("%(name)s’s train", { name: named(state, index) });
}

/** @param {State} state @param {string} place A tile or a train. */
export const placeName = (state, place) => (place.includes("-") ? place : trainName(state, place));

/** Whether a lead makes a multiple of five under rules in which the lead does not score. @param {State} state @param {string} tile */
function isUnpaidLead({ options }, tile) {
  const [high, low] = tile.split("-").map(Number);
  return options.lead_scores === false && high > 0 && (high + low) % 5 === 0;
}

/** @param {State} state @param {number} index */
function whoPlayedWhat(state, index) {
  const seat = state.movers[index];
  const mine = seat === state.seat;
  const [tile, on] = state.moves[index].split("@");
  const values = { name: named(state, seat), tile, place: on && placeName(state, on) };
  if (tile === "pass") return mine ? gettext("You passed.") : gettext("%(name)s passed.", values);
  if (tile === "done") return mine ? gettext("You ended your chain.") : gettext("%(name)s ended their chain.", values);
  if (!on) {
    const led = mine ? gettext("You led %(tile)s.", values) : gettext("%(name)s led %(tile)s.", values);
    return isUnpaidLead(state, tile) ? `${led} ${gettext("In these rules the lead scores nothing.")}` : led;
  }
  if (mine) return gettext("You played %(tile)s on %(place)s.", values);
  if (on === `s${seat}`) return gettext("%(name)s played %(tile)s on their own train.", values);
  return gettext("%(name)s played %(tile)s on %(place)s.", values);
}

/** In a game with no count, the only points that a move can score are the pass bonus. @param {State} state @param {number} index */
export const isPassBonus = ({ points, count }, index) => count === null && points[index] > 0;

/** A move in words, with any consequence that cannot be seen on the table. @param {State} state @param {number} index */
function moveAndSequel(state, index) {
  const { movers, hand_sizes, turn } = state;
  const seat = movers[index];
  const sentences = [whoPlayedWhat(state, index)];
  if (isPassBonus(state, index)) sentences.push(gettext("Everyone else had passed."));
  const goesOn = index < movers.length - 1 || (turn !== null && turn !== seat);
  if (goesOn && hand_sizes?.[seat] === 0 && movers.lastIndexOf(seat) === index) {
    sentences.push(gettext("That tile emptied the hand."));
  }
  return sentences.join(" ");
}

/** @param {State} state @param {number} seat @param {number} count */
const drawsInWords = (state, seat, count) =>
  seat === state.seat
    ? ngettext("You drew a tile.", "You drew %(count)s tiles.", count)
    : ngettext("%(name)s drew a tile.", "%(name)s drew %(count)s tiles.", count, { name: named(state, seat) });

/** @param {State} state @param {State["events"][number]} event */
function eventInWords(state, { type, seat }) {
  const values = { name: named(state, seat) };
  if (type === "timeout") return gettext("%(name)s ran out of time.", values);
  if (type === "takeover") return gettext("A bot took over for %(name)s.", values);
  if (type === "arrival" && state.players[seat].joined_after) return gettext("%(name)s took over from a bot.", values);
  return gettext("%(name)s is back.", values);
}

/**
 * This round's moves and events in order, with a run of draws as one line.
 * @param {State} state
 * @param {number} [from] How many moves to leave out.
 * @param {number} [eventsFrom] How many events to leave out.
 */
export function story(state, from = 0, eventsFrom = 0) {
  /** @type {{seat: number, text: string, points: number, move?: number}[]} */
  const lines = [];
  const played = asPlayed(state);
  let draws = 0;
  for (let index = from; index <= state.moves.length; index++) {
    for (const event of state.events.slice(eventsFrom).filter(({ move }) => move === index)) {
      lines.push({ seat: event.seat, text: eventInWords(state, event), points: 0 });
      draws = 0;
    }
    if (index === state.moves.length) break;
    const seat = state.movers[index];
    draws = state.moves[index] === "draw" ? draws + 1 : 0;
    if (draws > 1) lines.pop();
    const text = draws ? drawsInWords(played, seat, draws) : moveAndSequel(played, index);
    lines.push({ seat, text, points: state.points[index], move: index });
  }
  return lines;
}

/** @param {{text: string, points: number}} line */
export const spoken = ({ text, points }) =>
  points ? `${text} ${ngettext("%(count)s point.", "%(count)s points.", points)}` : text;

/** @param {State} state */
export const turnInWords = (state) => gettext("%(name)s’s turn", { name: named(state, Number(state.turn)) });

/** @param {State} state */
export function footInWords({ table }) {
  if (!table?.foot) return "";
  const { tile, number, filled, size } = table.foot;
  return ngettext(
    "%(tile)s needs one more %(number)s.",
    "%(tile)s needs %(count)s more tiles with %(number)s.",
    size - filled,
    { tile, number },
  );
}

/** @param {State} state */
function lineInWords(state) {
  const numbers = listOf(state.table?.ends?.map(({ number }) => number) ?? []);
  const ends = numbers && gettext("Open ends: %(numbers)s.", { numbers });
  return `${footInWords(state)} ${ends}`.trim() || gettext("No tile is on the table yet.");
}

/** The doubles that bind the trains, now or later. @param {State} state */
function doublesInWords(state) {
  const { open_double, waiting = [] } = state.table ?? {};
  const places = listOf(waiting.map((id) => trainName(state, id)));
  return [
    open_double && gettext("The double on %(place)s must be covered.", { place: trainName(state, open_double) }),
    places && ngettext("A double waits on %(places)s.", "Doubles wait on %(places)s.", waiting.length, { places }),
  ].filter(Boolean);
}

/** Everything that a glance at the table tells. @param {State} state */
export function tableInWords(state) {
  const ends = state.table?.trains?.map(({ id, end, marked }) => {
    const values = { place: trainName(state, id), end };
    return marked ? gettext("%(place)s, marked: %(end)s.", values) : gettext("%(place)s: %(end)s.", values);
  }) ?? [lineInWords(state)];
  const seats = state.players.map((_, seat) =>
    gettext("%(name)s: %(tiles)s, score %(score)s.", {
      name: named(state, seat),
      tiles: tileCount(state.hand_sizes[seat]),
      score: state.scores[seat],
    }),
  );
  const count = state.count === null ? [] : [gettext("The count is %(count)s.", { count: state.count })];
  return [...ends, ...doublesInWords(state), ...count, ...seats].join(" ");
}
