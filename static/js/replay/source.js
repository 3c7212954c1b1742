// What the server tells of a finished match.

import { find } from "../lib/dom.js";
import { requestJson } from "../lib/http.js";
import { asPlayed, playerKind, playerName } from "../lib/names.js";

/** @import {RoundEvent, Sheet, State} from "../lib/protocol.js" */
/** @import {Moment} from "../board/score-chart.js" */
/** @typedef {Pick<State, "turn" | "scores" | "count" | "table" | "boneyard"> & {hands: string[][]}} Frame */
/** @typedef {{moves: string[], movers: number[], points: number[], events: RoundEvent[], sheet: Sheet, frames: Frame[]}} Round */
/** @typedef {Moment & {seats: number[], words: string}} TurningPoint `words` has `%(name)s` for those seats. */

/** @type {{state: State, lengths: number[], changes: (Moment & {scores: number[]})[], turning_point: TurningPoint | null}} */
const data = JSON.parse(find("#replay-data").textContent ?? "");

export const { lengths, changes, turning_point: turningPoint } = data;
export const viewerSeat = data.state.seat;

/** The finished match. Every player goes by name, the viewer too. @type {State} */
export const match = { ...data.state, seat: null, hand: [], legal: [] };

/** The same with each bot's level in its name, for where no label stands beside it. @type {State} */
export const labelledMatch = {
  ...match,
  players: match.players.map((player, seat) =>
    player.bot && !player.id ? { ...player, name: `${playerName(match, seat)} (${playerKind(player)})` } : player,
  ),
};

/** @type {Map<number, Promise<Round>>} */
const rounds = new Map();

/** @param {number} number */
export function loadRound(number) {
  let round = rounds.get(number);
  if (!round) {
    round = requestJson(`/r/${match.code}/replay/rounds/${number}`);
    round.catch(() => rounds.delete(number));
    rounds.set(number, round);
  }
  return round;
}

/** @param {Round} played @param {Moment} moment @returns {State & Frame} */
export const stateAt = (played, { round, move }) => ({
  ...asPlayed(match, round),
  ...played.frames[move],
  round,
  hand_sizes: played.frames[move].hands.map((hand) => hand.length),
  sheet: move === played.moves.length ? played.sheet : null,
  moves: played.moves.slice(0, move),
  movers: played.movers.slice(0, move),
  points: played.points.slice(0, move),
  events: played.events.filter((event) => event.move < move),
});
