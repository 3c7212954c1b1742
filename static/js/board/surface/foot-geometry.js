// How tiles join in Chicken Foot, at any angle. Lengths are in halves: a tile is 2 by 1.

/** @import {Point} from "./camera.js" */
/** @import {Pose} from "./tree-geometry.js" */
/** @typedef {Pose & {angle: number, discs: Point[]}} Slant `discs` are the centres of its halves, and then of its end's number. */
/** @typedef {{bend: number, gap: number}} Joint In degrees; `gap` sets a tile apart from its parent. */

/**
 * @typedef {object} Limb A tile in the tree, or the room kept for a toe.
 * @property {number} parent An index; -1 for the engine.
 * @property {boolean} double
 * @property {number} side The parent's face that it leaves, in degrees from the parent's front.
 * @property {-1 | 0 | 1 | null} toe Its place in a foot.
 */

/** Every angle is a multiple of this. */
const STEP = 15;
const HEADINGS = Array.from({ length: 360 / STEP }, (_, step) => {
  const radians = (step * STEP * Math.PI) / 180;
  return { x: Math.cos(radians), y: Math.sin(radians) };
});
const PLAIN_BENDS = [-90, -45, -30, -15, 0, 15, 30, 45, 90];
const DOUBLE_BENDS = [-30, -15, 0, 15, 30];
export const SPREADS = [30, 45, 60];
/** From a tile's centre to the number at its end. */
export const NOSE = 1.7;
/** Halves whose centres are this far apart cannot overlap, however they are turned. */
export const CLEARANCE = 1.42;

/** @param {number} angle */
const headingAt = (angle) => HEADINGS[(((angle % 360) + 360) % 360) / STEP];

/** In order, so that neighbours differ least. @param {Limb} limb */
export const bendsOf = ({ toe, double }) => (toe ? SPREADS : toe === 0 ? [0] : double ? DOUBLE_BENDS : PLAIN_BENDS);

/** @param {number} x @param {number} y @param {number} angle The way its leg runs. @param {boolean} double @returns {Slant} */
export function slantAt(x, y, angle, double) {
  const { x: dx, y: dy } = headingAt(angle);
  const alongX = (double ? -dy : dx) / 2;
  const alongY = (double ? dx : dy) / 2;
  const discs = [
    { x: x - alongX, y: y - alongY },
    { x: x + alongX, y: y + alongY },
  ];
  if (!double) discs.push({ x: x + dx * NOSE, y: y + dy * NOSE });
  const across = Math.abs(alongX);
  const down = Math.abs(alongY);
  return { x, y, dx, dy, angle, discs, rx: 2 * across + down, ry: 2 * down + across };
}

/**
 * An outer toe stands on a corner of its double. Any other tile is hinged at a corner, or turns a right angle.
 * @param {Slant} from @param {boolean} isFromDouble @param {Limb} limb @param {Joint} joint
 */
export function join(from, isFromDouble, { side, toe, double }, { bend, gap }) {
  const facing = from.angle + side;
  const angle = facing + bend * (toe || 1);
  const { x: ux, y: uy } = headingAt(facing);
  const { x: vx, y: vy } = headingAt(angle);
  const isCorner = Math.abs(bend) === 90;
  const depth = (isFromDouble && side % 180 === 0 ? 0.5 : 1) + (isCorner ? 0.5 : 0);
  const hinge = toe || isCorner ? 0 : Math.sign(bend) / 2;
  const aside = toe || hinge;
  const out = (double || isCorner ? 0.5 : 1) + gap;
  const x = from.x + ux * depth - uy * aside + vy * hinge + vx * out;
  const y = from.y + uy * depth + ux * aside - vx * hinge + vy * out;
  return slantAt(x, y, angle, double);
}
