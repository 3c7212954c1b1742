// The geometry of a chart of the scores through a match. The replay, the result and its picture each draw from it.

import { clamp } from "../lib/numbers.js";

/** @import {State} from "../lib/protocol.js" */
/** @typedef {{round: number, move: number}} Moment After `move` moves of a round. */
/** @typedef {Moment & {values: number[]}} Step Each seat's figure at a moment. */

const MOST_NUMBERED_ROUNDS = 13;

/**
 * Places are fractions of the chart, from its top left corner. Every round is equally wide.
 * @param {State} state
 * @param {Step[]} steps
 * @param {{lengths: number[], low: number, high: number}} axes `lengths` has the number of moves in each round.
 */
export function scoreChart({ rules, winners }, steps, { lengths, low, high }) {
  const rounds = lengths.length;
  /** @param {Moment} moment */
  const xOf = ({ round, move }) => (round - 1 + move / (lengths[round - 1] || 1)) / rounds;
  /** @param {number} value */
  const yOf = (value) => (high - value) / (high - low);
  return {
    rounds,
    low,
    high,
    xOf,
    yOf,
    /** In a long match, only one round in so many has its number. */
    numberEvery: Math.ceil(rounds / MOST_NUMBERED_ROUNDS),
    /** One for each side. */
    lines: rules.sides.map((side, tint) => ({
      side,
      tint,
      hasWon: Boolean(winners?.includes(side[0])),
      points: steps.map((step) => [xOf(step), yOf(step.values[side[0]])]),
    })),
    /** @param {number} x @returns {Moment} */
    momentAt(x) {
      const along = clamp(x, 0, 0.9999) * rounds;
      return { round: Math.floor(along) + 1, move: Math.round((along % 1) * lengths[Math.floor(along)]) };
    },
  };
}
