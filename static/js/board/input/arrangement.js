// How a hand lies: its order, which tiles are turned round, and the size at which it fits.

import { halvesOf } from "../tile.js";

/** @typedef {{order: string[], flipped: string[]}} Arrangement */

const TOUCH = 44;
const GAP = 6;

/** Keeps the player's order, with new tiles at the end. @param {string[]} order @param {string[]} hand */
export const inOrder = (order, hand) => [...new Set([...order.filter((tile) => hand.includes(tile)), ...hand])];

/** @param {string[]} order @param {string} tile @param {number} index */
export function moved(order, tile, index) {
  const others = order.filter((other) => other !== tile);
  others.splice(index, 0, tile);
  return others;
}

/** Sorts by number; a hand that is already so sorted goes by weight instead. @param {string[]} order */
export function sorted(order) {
  /** @param {(high: number, low: number) => number} rank */
  const by = (rank) =>
    [...order].sort((a, b) => rank(halvesOf(b)[0], halvesOf(b)[1]) - rank(halvesOf(a)[0], halvesOf(a)[1]));
  const byNumber = by((high, low) => high * 13 + low);
  return `${byNumber}` === `${order}` ? by((high, low) => (high + low) * 13 + high) : byNumber;
}

/**
 * The largest tiles at which a hand fits, each in a cell that a finger can hit.
 * @param {number} count
 * @param {{width: number, height: number, largest: number}} space
 * @param {boolean} upright Whether to stand the tiles up while there is room for it.
 */
export function fit(count, { width, height, largest }, upright) {
  /** @param {number} half @param {boolean} vertical @param {number} touch */
  function grid(half, vertical, touch = TOUCH) {
    const [short, long] = [Math.max(touch, half + GAP), Math.max(touch, 2 * half + GAP)];
    const [cellWidth, cellHeight] = vertical ? [short, long] : [long, short];
    const rows = Math.ceil(count / Math.max(1, Math.floor(width / cellWidth)));
    return { half, vertical, cellWidth, cellHeight, height: rows * cellHeight };
  }
  const choices = [];
  for (let half = largest; upright && half >= 30; half--) {
    if (grid(half, true).height <= height * 0.68) choices.push(grid(half, true));
  }
  for (let half = Math.round(largest * (upright ? 0.76 : 1)); half >= 22; half--) choices.push(grid(half, false));
  for (let touch = TOUCH; touch >= 28; touch--) choices.push(grid(22, false, touch));
  return choices.find((choice) => choice.height <= height) ?? grid(20, false, 0);
}

/**
 * The longest run of neighbours that follow on from a number, left to right; the first, of equal ones.
 * @param {string[]} order @param {number} start
 */
export function runIn(order, start) {
  const runs = order.map((_, first) => {
    let [end, next] = [start, first];
    for (; next < order.length && halvesOf(order[next]).includes(end); next++) {
      const [high, low] = halvesOf(order[next]);
      end = high + low - end;
    }
    return order.slice(first, next);
  });
  return runs.reduce((longest, run) => (run.length > longest.length ? run : longest), []);
}
