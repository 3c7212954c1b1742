// How tiles join in a line game. Lengths are in halves: a tile is 2 by 1.

/** @typedef {{x: number, y: number, dx: number, dy: number}} Heading A point and the way it faces. */
/** @typedef {Heading & {rx: number, ry: number}} Pose A tile's centre, the way its arm runs, and half its size. */
/** @typedef {{left: number, top: number, right: number, bottom: number}} Box */

/**
 * @typedef {object} Piece A tile in the tree.
 * @property {string} tile
 * @property {number} inner The number that faces the parent.
 * @property {number} outer
 * @property {boolean} double
 * @property {number} parent An index; -1 for the lead.
 * @property {number} slot Where it joins its parent.
 */

export const [FRONT, BACK, FIRST_TIP, SECOND_TIP] = [0, 1, 2, 3];

// A joint is a bend, plus FLIP for a tile on a spinner's other tip.
// Bends: straight on; turning past the end, either way; turning from the side of the end, either way.
export const FLIP = 5;
export const ANY_BEND = [0, 1, 2, 3, 4];
export const TIP_BENDS = [0, 1, 2];
export const STRAIGHT = [0];
export const CORNER_BENDS = [0, 3, 4];
const TIP_JOINTS = [0, 5, 1, 2, 6, 7];

/** A double lies across its line, so nothing bends at its long sides. @param {Piece} parent @param {number} slot */
export const bendsAt = (parent, slot) => (!parent.double ? ANY_BEND : slot < FIRST_TIP ? STRAIGHT : TIP_BENDS);

/** @param {Piece[]} pieces @param {Piece} piece */
export const jointsFor = (pieces, { double, parent, slot }) =>
  double ? STRAIGHT : slot >= FIRST_TIP ? TIP_JOINTS : bendsAt(pieces[parent], slot);

/** @param {number} x @param {number} y @param {number} dx @param {number} dy @param {boolean} double @returns {Pose} */
export function poseAt(x, y, dx, dy, double) {
  const rx = (dx !== 0) === double ? 0.5 : 1;
  return { x, y, dx, dy, rx, ry: 1.5 - rx };
}

/**
 * The square of a tile against which the next one is laid, facing out.
 * @param {Heading} pose @param {boolean} double @param {number} slot @param {boolean} [flipped]
 * @returns {Heading}
 */
export function portOf({ x, y, dx, dy }, double, slot, flipped = false) {
  if (slot === BACK) [dx, dy] = [-dx, -dy];
  else if (slot >= FIRST_TIP) [dx, dy] = flipped ? [dy, -dx] : [-dy, dx];
  const out = double && slot < FIRST_TIP ? 0 : 0.5;
  return { x: x + dx * out, y: y + dy * out, dx, dy };
}

/** @param {Heading} port @param {number} bend @param {boolean} [double] */
export function join({ x, y, dx, dy }, bend, double = false) {
  const out = double ? 1 : 1.5;
  if (!bend) return poseAt(x + dx * out, y + dy * out, dx, dy, double);
  const turn = bend % 2 ? 1 : -1;
  const nx = -dy * turn;
  const ny = dx * turn;
  if (bend > 2) return poseAt(x + nx * out, y + ny * out, nx, ny, double);
  return poseAt(x + dx + nx / 2, y + dy + ny / 2, nx, ny, false);
}

/** Where a piece lies, given where its parent does. @param {Piece[]} pieces @param {Pose[]} poses @param {number} index @param {number} joint */
export function poseOf(pieces, poses, index, joint) {
  const { parent, slot, double } = pieces[index];
  return join(portOf(poses[parent], pieces[parent].double, slot, joint >= FLIP), joint % FLIP, double);
}

/** Negative if two tiles overlap, zero if they touch. @param {Pose} a @param {Pose} b */
export const gap = (a, b) => Math.max(Math.abs(a.x - b.x) - a.rx - b.rx, Math.abs(a.y - b.y) - a.ry - b.ry);

/** Whether a tile would touch none but its parent. @param {Pose} pose @param {Pose[]} poses @param {number} parent */
export function isClear(pose, poses, parent) {
  for (let index = 0; index < poses.length; index++) if (index !== parent && gap(pose, poses[index]) <= 0) return false;
  return true;
}

/** @param {{x: number, y: number, rx: number, ry: number}[]} shapes @returns {Box} */
export function boxAround(shapes) {
  const box = { left: 0, top: 0, right: 0, bottom: 0 };
  shapes.forEach(({ x, y, rx, ry }, index) => {
    if (!index || x - rx < box.left) box.left = x - rx;
    if (!index || y - ry < box.top) box.top = y - ry;
    if (!index || x + rx > box.right) box.right = x + rx;
    if (!index || y + ry > box.bottom) box.bottom = y + ry;
  });
  return box;
}
