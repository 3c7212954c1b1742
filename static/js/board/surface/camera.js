// Which part of a tree of tiles is on screen. Pure, like the layout.

import { clamp } from "../../lib/numbers.js";
import { boxAround } from "./tree-geometry.js";

/** @import {Box, Pose} from "./tree-geometry.js" */
/** @import {Size} from "./tree-layout.js" */
/** @typedef {{x: number, y: number, half: number}} Camera The point at the screen's centre, and pixels to a half. */
/** @typedef {{x: number, y: number}} Point */

const MARGIN = 5;
export const TARGET = 44;

/** @param {Size} size */
export const largestHalf = ({ width, height, zoom = 1, largest = Infinity }) =>
  Math.min(largest, Math.round(zoom * clamp(Math.min(width, height) / 8, 36, 68)));

/** Only a small table goes below 24 px. Between two seats on a short screen, large print would push most tiles out of view. @param {Size} size */
const smallestHalf = ({ width, height, zoom = 1, smallest, isFlanked, isShortScreen }) =>
  smallest ?? (isFlanked && isShortScreen ? 18 : Math.round(zoom * (width < 340 || height < 280 ? 18 : 24)));

/** @param {Box} box @param {Size} size */
export const halfToFit = ({ left, top, right, bottom }, { width, height }) =>
  Math.min((width - 2 * MARGIN) / (right - left), (height - 2 * MARGIN) / (bottom - top));

/** @param {Box} box @param {number} half @returns {Camera} */
export const centredOn = (box, half) => ({ x: (box.left + box.right) / 2, y: (box.top + box.bottom) / 2, half });

/** @param {Camera} camera @param {Size} size @param {Point} point */
export const toScreen = ({ x, y, half }, { width, height }, point) => ({
  x: (point.x - x) * half + width / 2,
  y: (point.y - y) * half + height / 2,
});

/** @param {Camera} camera @param {Size} size @param {Box} box */
export function shows(camera, size, box) {
  const from = toScreen(camera, size, { x: box.left, y: box.top });
  const to = toScreen(camera, size, { x: box.right, y: box.bottom });
  return from.x >= 0 && from.y >= 0 && to.x <= size.width && to.y <= size.height;
}

/** The least pan that brings the newest tile into view. @param {Camera} camera @param {Size} size @param {{poses: Pose[]}} layout */
export function revealNewest({ x, y, half }, size, { poses }) {
  const box = boxAround(poses.slice(-1));
  const across = Math.max(1, size.width / 2 / half - 1);
  const down = Math.max(1, size.height / 2 / half - 1);
  return { x: clamp(x, box.right - across, box.left + across), y: clamp(y, box.bottom - down, box.top + down), half };
}

/**
 * The camera stays where it is while every tile is in view, and otherwise zooms out.
 * @param {{poses: Pose[], extent: Box}[]} history The layout after each tile so far.
 * @param {Size} size
 */
export function cameraFor(history, size) {
  const largest = largestHalf(size);
  const smallest = Math.max(smallestHalf(size), Math.min(size.kept ?? 0, largest));
  let camera = { x: 0, y: 0, half: largest };
  for (const layout of history) {
    const [extent, tiles] = [layout.extent, boxAround(layout.poses)];
    if (shows(camera, size, extent)) continue;
    const half = clamp(Math.floor(halfToFit(extent, size) * 0.96), smallest, largest);
    camera = centredOn(extent, half);
    if (!shows(camera, size, tiles)) camera = centredOn(tiles, half);
    if (!shows(camera, size, tiles)) camera = revealNewest(camera, size, layout);
  }
  return camera;
}

/**
 * Moves each target the least that puts it on screen and clear of the others.
 * @param {Point[]} points @param {Size} size @param {Point[]} obstacles Others of the same size.
 */
export function spread(points, { width, height }, obstacles, side = TARGET) {
  const taken = [...obstacles];
  const edge = side / 2 + 1;
  return points.map((point) => {
    const [x, y] = [clamp(point.x, edge, width - edge), clamp(point.y, edge, height - edge)];
    for (let radius = 0; radius < width + height; radius += 4) {
      for (let angle = 0; angle < 2 * Math.PI; angle += Math.PI / 8) {
        const spot = {
          x: clamp(x + radius * Math.cos(angle), edge, width - edge),
          y: clamp(y + radius * Math.sin(angle), edge, height - edge),
        };
        if (taken.some((other) => Math.abs(other.x - spot.x) < side && Math.abs(other.y - spot.y) < side)) continue;
        taken.push(spot);
        return spot;
      }
    }
    return { x, y };
  });
}
