// Where a course's lines run, as fractions of a chart: for the page's chart and for the picture's.

/** @import {State} from "../lib/protocol.js" */
/** @import {Course} from "../room/result/types.js" */

/** What the state alone tells: the totals after each round. @param {State} state @returns {Course | null} */
export function courseByRound({ pad, scores }) {
  if (pad.length < 2) return null;
  /** @param {number} rounds */
  const after = (rounds) =>
    scores.map((score, seat) => pad.slice(rounds).reduce((rest, points) => rest - points[seat], score));
  const ends = pad.map((_, index) => ({ round: index + 1, move: 1, values: after(index + 1) }));
  return { of: "totals", steps: [{ round: 1, move: 0, values: after(0) }, ...ends] };
}

/** Rounds are equally wide, and `y` is 0 at the top. The winners' lines come last, to lie on top. @param {State} state @param {Course} course */
export function plot({ rules, winners }, { steps }) {
  const lengths = new Map(steps.map(({ round, move }) => [round, move]));
  const figures = steps.flatMap(({ values }) => values);
  const [low, high] = [Math.min(0, ...figures), Math.max(1, ...figures)];
  const across = steps.map(({ round, move }, index) => {
    const length = lengths.get(round);
    return index && (round - 1 + (length ? move / length : 1)) / lengths.size;
  });
  const lines = rules.sides.map(([seat], tint) => ({
    seat,
    tint,
    hasWon: Boolean(winners?.includes(seat)),
    points: steps.map(({ values }, index) => [across[index], (high - values[seat]) / (high - low)]),
  }));
  return { low, high, rounds: lengths.size, lines: lines.sort((a, b) => Number(a.hasWon) - Number(b.hasWon)) };
}
