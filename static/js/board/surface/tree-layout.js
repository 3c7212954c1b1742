// Where the tiles of a line game lie: a pure function of the moves and the table's shape.
// See docs/contributing/layout.md.

import { halvesOf } from "../tile.js";
import { rearrange } from "./rearrange.js";
import {
  ANY_BEND,
  BACK,
  FIRST_TIP,
  FLIP,
  FRONT,
  SECOND_TIP,
  STRAIGHT,
  bendsAt,
  boxAround,
  isClear,
  join,
  jointsFor,
  portOf,
  poseAt,
  poseOf,
} from "./tree-geometry.js";

/** @import {Box, Heading, Piece, Pose} from "./tree-geometry.js" */

/**
 * @typedef {object} Limits
 * @property {number} [zoom] Enlarges the tiles, up to `largest`.
 * @property {number} [smallest]
 * @property {number} [largest]
 * @property {number} [kept] A size that the tiles keep, though the table has become smaller.
 * @property {boolean} [isShortScreen]
 * @property {boolean} [isFlanked] Whether a seat on each side narrows the table.
 */

/** @typedef {{width: number, height: number} & Limits} Size */
/** @typedef {{piece: number, slot: number, number: number}} Opening Where a tile may yet be laid. */

/**
 * @typedef {object} Layout
 * @property {Size} frame The area that arms fill before they spread further.
 * @property {string} spinners
 * @property {Piece[]} pieces
 * @property {number[]} joints
 * @property {Pose[]} poses
 * @property {Opening[]} openings
 * @property {Box} extent The tiles, and room for a target at each open end.
 */

const TALL = { width: 10, height: 13 };
const SQUAT = { width: 13, height: 10 };
const NARROW = { width: 8, height: 14 };
const SQUARE = { width: 11, height: 11 };
const WIDE = { width: 17, height: 9 };

// What the choice of a joint weighs. The figures came from trials on seeded rounds.
const COST = {
  byBend: [0, 4, 4, 3, 3],
  sprawl: 100,
  byReach: [250, 130, 30, 20, 0],
  noDouble: 40,
  trappedDouble: 20,
  nearness: 10,
  shareForTips: 0.6,
};

/** There are only a few shapes, so that a hand that grows by a row does not move the table. @param {Size} size */
export function frameFor({ width, height, isShortScreen, isFlanked }) {
  if (width >= Math.max(480, height * 1.25)) return WIDE;
  if (isFlanked) return isShortScreen ? SQUARE : NARROW;
  return isShortScreen ? SQUAT : TALL;
}

/** @param {Size} frame @param {string} spinners @returns {Layout} */
export const emptyLayout = (frame, spinners) => ({
  frame,
  spinners,
  pieces: [],
  joints: [],
  poses: [],
  openings: [],
  extent: boxAround([]),
});

/** @param {Layout} layout @param {Opening} opening */
export function portAt({ pieces, joints, poses }, { piece, slot }) {
  const onOtherTip = slot === SECOND_TIP && pieces.findIndex((on) => on.parent === piece && on.slot === FIRST_TIP);
  return portOf(poses[piece], pieces[piece].double, slot, onOtherTip !== false && !(joints[onOtherTip] >= FLIP));
}

/**
 * Where a number is open on a tile: its long sides first, and a spinner's tips after.
 * @param {Layout} layout @param {string} tile @param {number} number
 */
export function freeSidesOf({ pieces, openings }, tile, number) {
  const free = openings.filter((opening) => pieces[opening.piece].tile === tile && opening.number === number);
  const sides = free.filter(({ slot }) => slot < FIRST_TIP);
  return sides.length ? sides : free;
}

/** @param {Layout} layout */
function extentOf(layout) {
  const squares = layout.openings
    .filter(({ slot }) => slot < FIRST_TIP)
    .map((opening) => portAt(layout, opening))
    .map(({ x, y, dx, dy }) => ({ x: x + dx, y: y + dy, rx: 0.5, ry: 0.5 }));
  return boxAround([...layout.poses, ...squares]);
}

/** The layout with one more tile. @param {Layout} layout @param {string} play @returns {Layout} */
export function extend(layout, play) {
  const grown = grow(layout, play);
  const settled = settle(grown) ?? rearrange(grown);
  return { ...settled, extent: extentOf(settled) };
}

/** Where a tile would lie without moving any other, if it can. @param {Layout} layout @param {string} play */
export const preview = (layout, play) => settle(grow(layout, play))?.poses.at(-1);

/** The numbers that lie unmatched after these plays, in order. @param {string[]} plays @param {string} spinners */
export function numbersShowing(plays, spinners) {
  const { openings } = plays.reduce(grow, emptyLayout(TALL, spinners));
  return [...new Set(openings.map(({ number }) => number))].sort((a, b) => a - b);
}

/** Adds a tile to the tree, as yet without a pose. @param {Layout} layout @param {string} play @returns {Layout} */
function grow(layout, play) {
  const [tile, place] = play.split("@");
  const [high, low] = halvesOf(tile);
  const { pieces, spinners } = layout;
  const taken = layout.openings.find(
    ({ piece, number }) => pieces[piece].tile === place && (number === high || number === low),
  );
  if (place && !taken) throw new Error(`The table has no place for ${play}`);
  const inner = taken?.number ?? high;
  const outer = high + low - inner;
  const double = high === low;
  const spins = double && (spinners === "all" || (spinners === "first" && !pieces.some((piece) => piece.double)));
  const slots = [FRONT, ...(taken ? [] : [BACK]), ...(spins ? [FIRST_TIP, SECOND_TIP] : [])];
  return {
    ...layout,
    pieces: [...pieces, { tile, inner, outer, double, parent: taken?.piece ?? -1, slot: taken?.slot ?? FRONT }],
    openings: [
      ...layout.openings.filter((opening) => opening !== taken),
      ...slots.map((slot) => ({ piece: pieces.length, slot, number: slot === BACK ? inner : outer })),
    ],
  };
}

/** Lays the newest tile where it costs least; null if there is no room. @param {Layout} grown */
function settle(grown) {
  const { pieces, frame } = grown;
  const index = pieces.length - 1;
  const piece = pieces[index];
  if (!index) {
    const across = Number(frame.width > frame.height);
    return { ...grown, joints: [0], poses: [poseAt(0, 0, across, 1 - across, piece.double)] };
  }
  let best = null;
  let lowest = Infinity;
  for (const joint of jointsFor(pieces, piece)) {
    const pose = poseOf(pieces, grown.poses, index, joint);
    if (!isClear(pose, grown.poses, piece.parent)) continue;
    const layout = { ...grown, joints: [...grown.joints, joint], poses: [...grown.poses, pose] };
    let cost = COST.byBend[joint % FLIP] + COST.sprawl * sprawl(extentOf(layout), frame);
    for (const opening of layout.openings) if (cost < lowest) cost += crowding(layout, opening);
    if (cost < lowest) [best, lowest] = [layout, cost];
  }
  return best;
}

/** How far a box outgrows the frame. @param {Box} box @param {Size} frame */
function sprawl({ left, top, right, bottom }, frame) {
  const across = Math.max(0, (right - left) / frame.width - 1);
  const down = Math.max(0, (bottom - top) / frame.height - 1);
  return Math.max(across, down) + 0.3 * (across + down);
}

/** How hard it would be to carry on from an opening. @param {Layout} layout @param {Opening} opening */
function crowding(layout, opening) {
  const { pieces, poses } = layout;
  const { piece, slot, number } = opening;
  const port = portAt(layout, opening);
  let cost = COST.byReach[reach(port, bendsAt(pieces[piece], slot), poses, piece, 4)];
  if (!pieces.some(({ double, inner }) => double && inner === number)) {
    const double = join(port, 0, true);
    if (!isClear(double, poses, piece)) cost += COST.noDouble;
    else if (reach(double, STRAIGHT, poses, piece, 2) < 2) cost += COST.trappedDouble;
  }
  const x = port.x + port.dx * 2;
  const y = port.y + port.dy * 2;
  for (const pose of poses) cost += COST.nearness / (1 + (pose.x - x) ** 2 + (pose.y - y) ** 2);
  return slot < FIRST_TIP ? cost : cost * COST.shareForTips;
}

/**
 * How many tiles, up to `most`, could follow one another from a port.
 * @param {Heading} port @param {number[]} bends @param {Pose[]} poses @param {number} parent @param {number} most
 * @returns {number}
 */
function reach(port, bends, poses, parent, most) {
  let longest = 0;
  for (const bend of bends) {
    if (longest === most) break;
    const pose = join(port, bend);
    if (!isClear(pose, poses, parent)) continue;
    longest = Math.max(longest, 1 + reach(portOf(pose, false, FRONT), ANY_BEND, poses, -1, most - 1));
  }
  return longest;
}
