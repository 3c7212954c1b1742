// Where the numbers at the open ends go, so that they cover nothing. Pure, and in pixels on the screen.

import { clamp } from "../../lib/numbers.js";

/** @import {Point} from "./camera.js" */
/** @import {Heading} from "./tree-geometry.js" */
/** @typedef {Heading & {long: number, short: number}} Solid A rectangle: its centre, the way it lies, and half its sides. */

const STEP = 3;
const DIRECTIONS = 16;
/** A number that strays more than this many of its own widths would seem to belong to another end. */
const REACH = 1.2;

/** @param {Point} point @param {Solid} solid */
export function distanceTo({ x, y }, solid) {
  const along = Math.abs((x - solid.x) * solid.dx + (y - solid.y) * solid.dy);
  const aside = Math.abs((x - solid.x) * solid.dy - (y - solid.y) * solid.dx);
  return Math.hypot(Math.max(0, along - solid.long), Math.max(0, aside - solid.short));
}

/**
 * Each badge takes the clear spot nearest to where it is wanted, or null if there is none near enough.
 * @param {Point[]} wanted @param {number} side A badge's width.
 * @param {{width: number, height: number}} size @param {Solid[]} solids
 */
export function placeBadges(wanted, side, { width, height }, solids) {
  const edge = side / 2 + 2;
  /** @param {number} x @param {number} y */
  const onScreen = (x, y) => ({ x: clamp(x, edge, width - edge), y: clamp(y, edge, height - edge) });
  const starts = wanted.map(({ x, y }) => onScreen(x, y));
  /** @type {(Point | null)[]} */
  const spots = wanted.map(() => null);

  /** @param {Point} start @param {number} reach */
  function nearest(start, reach) {
    const near = solids.filter((solid) => distanceTo(start, solid) < reach + side);
    for (let radius = 0; radius <= reach; radius += STEP) {
      for (let turn = 0; turn < (radius ? DIRECTIONS : 1); turn++) {
        const angle = (2 * Math.PI * turn) / DIRECTIONS;
        const spot = onScreen(start.x + radius * Math.cos(angle), start.y + radius * Math.sin(angle));
        const isTaken = spots.some((other) => other && Math.hypot(other.x - spot.x, other.y - spot.y) < side + 1);
        if (!isTaken && near.every((solid) => distanceTo(spot, solid) >= side / 2)) return spot;
      }
    }
    return null;
  }

  // Those that need not move go first, so that the others make way for them.
  starts.forEach((start, index) => {
    if (start.x === wanted[index].x && start.y === wanted[index].y) spots[index] = nearest(start, 0);
  });
  starts.forEach((start, index) => (spots[index] ??= nearest(start, side * REACH)));
  return spots;
}
