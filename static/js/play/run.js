// The chain that a player has arranged in the hand.

import { halvesOf } from "../surface/tile.js";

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
