// Making room when a tile has none, by bending earlier joints. Each bend swings the arm beyond it.

import { CORNER_BENDS, gap, isClear, jointsFor, poseOf } from "./tree-geometry.js";

/** @import {Layout} from "./tree-layout.js" */

const MOST_STEPS = 300000;

// Each is tried only if those before it fail: a double may turn a corner, and then arms may brush.
const CONCESSIONS = [
  { corners: false, clearance: 0.5 },
  { corners: true, clearance: 0.5 },
  { corners: true, clearance: 0 },
];

/** @param {Layout} grown Its newest piece has no pose yet. @returns {Layout} */
export function rearrange(grown) {
  for (const concession of CONCESSIONS) {
    const layout = search(grown, concession);
    if (layout) return layout;
  }
  // No way was found to lay this tree flat, so the tile lies further along its arm.
  let pose = poseOf(grown.pieces, grown.poses, grown.poses.length, 0);
  while (!isClear(pose, grown.poses, -1)) pose = { ...pose, x: pose.x + pose.dx / 2, y: pose.y + pose.dy / 2 };
  return { ...grown, joints: [...grown.joints, 0], poses: [...grown.poses, pose] };
}

/**
 * A backtracking search that jumps straight back to the joints that caused a collision. The tiles with the most
 * descendants are laid first, so they are the last to be changed.
 * @param {Layout} grown @param {{corners: boolean, clearance: number}} concession
 */
function search(grown, { corners, clearance }) {
  const { pieces } = grown;
  /** @type {number[][]} Each piece with its ancestors. */
  const lineage = [];
  pieces.forEach(({ parent }, index) => lineage.push([...(lineage[parent] ?? []), index]));
  const load = pieces.map((_, index) => lineage.filter((line) => line.includes(index)).length);
  const order = [...pieces.keys()].sort((a, b) => load[b] - load[a] || a - b);
  const bits = lineage.map((line) => line.reduce((set, index) => set | (1n << BigInt(index)), 0n));
  const choices = pieces.map((piece, index) => {
    const all = !index ? [] : piece.double && corners ? CORNER_BENDS : jointsFor(pieces, piece);
    return [...all].sort((a, b) => Number(b === grown.joints[index]) - Number(a === grown.joints[index]));
  });
  const [joints, poses] = [[0], [grown.poses[0]]];
  let steps = 0;

  /** @param {number} depth @returns {bigint | null} The joints to blame, as bits; null once all is laid. */
  function layFrom(depth) {
    if (depth === order.length) return null;
    const index = order[depth];
    const own = 1n << BigInt(index);
    let blamed = 0n;
    for (const joint of choices[index]) {
      if (++steps > MOST_STEPS) return 0n;
      const pose = poseOf(pieces, poses, index, joint);
      const hit = order.find(
        (other, rank) => rank < depth && other !== pieces[index].parent && gap(pose, poses[other]) < clearance,
      );
      [joints[index], poses[index]] = [joint, pose];
      // A joint above both tiles moves them together, so only the other joints can move them apart.
      const culprits = hit === undefined ? layFrom(depth + 1) : bits[index] ^ bits[hit];
      if (culprits === null || !(culprits & own)) return culprits;
      blamed |= culprits ^ own;
    }
    return blamed;
  }
  return layFrom(1) === null ? { ...grown, joints, poses } : null;
}
