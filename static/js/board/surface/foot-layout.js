// Where the tiles of Chicken Foot lie: a pure function of the moves and the table's shape.
// See docs/contributing/layout.md.

import { halvesOf } from "../tile.js";
import { CLEARANCE, NOSE, SPREADS, bendsOf, join, slantAt } from "./foot-geometry.js";
import { boxAround } from "./tree-geometry.js";

/** @import {Point} from "./camera.js" */
/** @import {Joint, Limb, Slant} from "./foot-geometry.js" */
/** @import {Box, Pose} from "./tree-geometry.js" */
/** @import {Size} from "./tree-layout.js" */
/** @typedef {{tile: string, limb: number, inner: number, outer: number}} Laid */

/**
 * @typedef {object} Tree
 * @property {number} aspect The table's width over its height.
 * @property {Point} middle Of the tiles so far: the legs curl round it.
 * @property {Limb[]} limbs
 * @property {Joint[]} joints
 * @property {Slant[]} slants
 * @property {boolean[]} tips Which limbs have an open end.
 */

/** @typedef {Tree & {laid: Laid[], poses: Pose[], extent: Box}} FootLayout `laid` and `poses` are in the order of play. */

const TOES = /** @type {const} */ ([0, -1, 1]);
/** N tiles are expected to fill a square whose half side is ROOM times the square root of N. */
const ROOM = 1.2;
const MOST_SWINGS = 40;
/** No two tiles whose centres are further apart than this can be in each other's way. */
const FAR = 2 * NOSE + CLEARANCE;
/** Each open end should have free space this far ahead of it, and this wide. */
const RUNWAY = { ahead: 3.4, width: 2.6 };

// What the choice of a joint weighs. The figures came from trials on seeded rounds.
const COST = { clash: 60, bend: 0.016, corner: 1.2, spread: 0.05, runway: 1.2, sprawl: 1.6, inward: 0.8, moved: 0.05 };

/** @param {number} value */
const square = (value) => value * value;

/** @param {number[]} values */
const mean = (values) => values.reduce((sum, value) => sum + value, 0) / values.length;

/** There are only a few shapes, so that a hand that grows by a row does not move the table. @param {Size} size */
export const aspectFor = ({ width, height, isShortScreen }) =>
  width >= Math.max(480, height * 1.25) ? 1.7 : isShortScreen ? 1.3 : 0.85;

/** @param {number} parent @param {number} side @returns {Limb[]} */
const footOn = (parent, side) => TOES.map((toe) => ({ parent, side, toe, double: false }));

/** @param {string} engine @param {number} toes Four make a cross, and six two feet back to back. @param {number} aspect */
export function emptyFootLayout(engine, toes, aspect) {
  const cross = [0, 180, 90, 270].map((side) => footOn(0, side)[0]);
  const feet = [...footOn(0, 0), ...footOn(0, 180)].sort((a, b) => Math.abs(a.toe ?? 0) - Math.abs(b.toe ?? 0));
  const limbs = [{ parent: -1, side: 0, toe: null, double: true }, ...(toes === 4 ? cross : feet)];
  const joints = limbs.map(({ toe }) => ({ bend: toe ? 60 : 0, gap: 0 }));
  const [number] = halvesOf(engine);
  const slants = [slantAt(0, 0, aspect > 1 ? 0 : -90, true)];
  const tree = posed(
    { aspect, middle: { x: 0, y: 0 }, limbs, joints, slants, tips: limbs.map(({ double }) => !double) },
    joints,
    1,
  );
  return finished(tree, [{ tile: engine, limb: 0, inner: number, outer: number }]);
}

/** The room that is still kept for a double's toes, the next to be filled first. @param {FootLayout} layout @param {string} tile */
export function bareToes({ limbs, laid }, tile) {
  const double = laid.find((each) => each.tile === tile)?.limb;
  const toes = limbs.map((_, at) => at).filter((at) => limbs[at].parent === double);
  return toes.filter((at) => !laid.some(({ limb }) => limb === at));
}

/** The table with one more tile. A double comes with room for its whole foot. @param {FootLayout} layout @param {string} play */
export function extend(layout, play) {
  const [tile, place] = play.split("@");
  const [high, low] = halvesOf(tile);
  const on = layout.laid.find((each) => each.tile === place);
  const [toe] = bareToes(layout, place);
  if (!on || (toe === undefined && !layout.tips[on.limb])) throw new Error(`The table has no place for ${play}`);
  const limb = toe ?? layout.limbs.length;
  const laid = [...layout.laid, { tile, limb, inner: on.outer, outer: high + low - on.outer }];
  if (toe !== undefined) return { ...layout, laid, poses: [...layout.poses, layout.slants[toe]] };

  const added = [
    { parent: on.limb, side: 0, toe: null, double: high === low },
    ...(high === low ? footOn(limb, 0) : []),
  ];
  const tips = [...layout.tips.map((isOpen, at) => isOpen && at !== on.limb), ...added.map(({ double }) => !double)];
  const grown = {
    aspect: layout.aspect,
    middle: layout.middle,
    limbs: [...layout.limbs, ...added],
    joints: layout.joints,
    slants: layout.slants,
    tips,
  };
  const best = cheapest(grown, limb, 0);
  return finished(clashIn(best, limb) ? (swungClear(best) ?? setApart(grown, limb)) : best, laid);
}

/** @param {Tree} tree @param {Laid[]} laid @returns {FootLayout} */
function finished(tree, laid) {
  const { aspect, limbs, joints, slants, tips } = tree;
  const middle = { x: mean(slants.map(({ x }) => x)), y: mean(slants.map(({ y }) => y)) };
  return {
    aspect,
    middle,
    limbs,
    joints,
    slants,
    tips,
    laid,
    poses: laid.map(({ limb }) => slants[limb]),
    extent: extentOf(tree),
  };
}

/** The tiles, the toes to come, and the numbers at the ends. @param {Tree} tree */
function extentOf({ slants, tips }) {
  const numbers = slants
    .filter((_, at) => tips[at])
    .map(({ discs }) => ({ x: discs[2].x, y: discs[2].y, rx: 0.6, ry: 0.6 }));
  return boxAround([...slants, ...numbers]);
}

/**
 * Works out where the limbs from `first` on lie, unless what they hang from is as it was.
 * @param {Tree} tree @param {Joint[]} joints @param {number} first @returns {Tree}
 */
function posed(tree, joints, first) {
  const { aspect, middle, limbs, tips } = tree;
  const slants = tree.slants.slice();
  for (let at = first; at < limbs.length; at++) {
    const { parent } = limbs[at];
    if (at > first && slants[at] && slants[parent] === tree.slants[parent]) continue;
    slants[at] = join(slants[parent], limbs[parent].double, limbs[at], joints[at]);
  }
  return { aspect, middle, limbs, joints, slants, tips };
}

/**
 * How far two limbs overlap, clearance included. It is 0 for joined limbs, and for the toes of one foot.
 * @param {Tree} tree @param {number} a @param {number} b
 */
function clash({ limbs, slants, tips }, a, b) {
  const one = slants[a];
  const other = slants[b];
  if (Math.abs(one.x - other.x) > FAR || Math.abs(one.y - other.y) > FAR) return 0;
  if (limbs[a].parent === b || limbs[b].parent === a || limbs[a].parent === limbs[b].parent) return 0;
  let nearest = Infinity;
  for (let i = tips[a] ? 2 : 1; i >= 0; i--) {
    for (let j = tips[b] ? 2 : 1; j >= 0; j--) {
      nearest = Math.min(
        nearest,
        square(one.discs[i].x - other.discs[j].x) + square(one.discs[i].y - other.discs[j].y),
      );
    }
  }
  return nearest < square(CLEARANCE) ? 0.2 + CLEARANCE - Math.sqrt(nearest) : 0;
}

/** Two limbs that clash, one of them from `first` on. @param {Tree} tree @param {number} first */
function clashIn(tree, first) {
  for (let a = tree.limbs.length - 1; a >= first; a--) for (let b = 0; b < a; b++) if (clash(tree, a, b)) return [a, b];
  return null;
}

/** How much one limb is in the way of another's open end. @param {Slant} end @param {Slant} other */
function hindrance({ x, y, dx, dy }, other) {
  const apart = square(x + dx * RUNWAY.ahead - other.x) + square(y + dy * RUNWAY.ahead - other.y);
  return apart < square(RUNWAY.width) ? square(RUNWAY.width - Math.sqrt(apart)) : 0;
}

/** The cost of an open end that lies outside the expected area, or that points back towards the middle. @param {Tree} tree @param {Slant} end */
function straying({ aspect, middle, limbs }, end) {
  const { dx, dy } = end;
  const x = end.x - middle.x;
  const y = end.y - middle.y;
  const across = Math.abs(x + dx * NOSE) / Math.sqrt(aspect);
  const down = Math.abs(y + dy * NOSE) * Math.sqrt(aspect);
  const beyond = Math.max(
    0,
    Math.sqrt(Math.sqrt(square(square(across)) + square(square(down)))) - ROOM * Math.sqrt(limbs.length),
  );
  return COST.sprawl * beyond * Math.sqrt(beyond) - (COST.inward * (x * dx + y * dy)) / (Math.sqrt(x * x + y * y) || 1);
}

/** @param {Tree} tree @param {number} first The limbs from here on are new. */
function costOfNew(tree, first) {
  const { slants, tips, joints, limbs } = tree;
  let cost = 0;
  for (let a = first; a < slants.length; a++) {
    const turn = Math.abs(joints[a].bend);
    cost += limbs[a].toe ? COST.spread * Math.abs(turn - 45) : turn === 90 ? COST.corner : COST.bend * turn;
    if (tips[a]) cost += straying(tree, slants[a]);
    for (let b = 0; b < first; b++) {
      if (square(slants[a].x - slants[b].x) + square(slants[a].y - slants[b].y) > square(RUNWAY.ahead + RUNWAY.width))
        continue;
      cost += COST.clash * clash(tree, a, b);
      if (tips[a]) cost += COST.runway * hindrance(slants[a], slants[b]);
      if (tips[b]) cost += COST.runway * hindrance(slants[b], slants[a]);
    }
  }
  return cost;
}

/** The best way to lay the new limbs without moving any other. @param {Tree} grown @param {number} first @param {number} gap */
function cheapest(grown, first, gap) {
  const [limb, ...toes] = grown.limbs.slice(first);
  let [best, lowest] = [grown, Infinity];
  for (const bend of bendsOf(limb)) {
    for (const spread of toes.length ? SPREADS : [0]) {
      const joints = [...grown.joints, { bend, gap }, ...toes.map(({ toe }) => ({ bend: toe ? spread : 0, gap: 0 }))];
      const tree = posed(grown, joints, first);
      const cost = costOfNew(tree, first);
      if (cost < lowest) [best, lowest] = [tree, cost];
    }
  }
  return best;
}

/** The joints on the path between two limbs. Bending any other joint cannot move them apart. @param {Limb[]} limbs @param {number[]} pair */
function pathBetween(limbs, [a, b]) {
  const path = [];
  while (a !== b) {
    if (a < b) [a, b] = [b, a];
    path.push(a);
    a = limbs[a].parent;
  }
  return path;
}

/** What a swing adds to the clashes and the sprawl, and how far it moves the tiles. @param {Tree} before @param {Tree} after */
function costOfSwing(before, after) {
  const { slants, tips } = after;
  let cost = 0;
  for (let a = 0; a < slants.length; a++) {
    const [was, is] = [before.slants[a], slants[a]];
    if (was === is) continue;
    cost += COST.moved * (Math.abs(is.x - was.x) + Math.abs(is.y - was.y));
    if (tips[a]) cost += straying(after, is) - straying(before, was);
    for (let b = 0; b < slants.length; b++) {
      if (slants[b] === before.slants[b]) cost += COST.clash * (clash(after, a, b) - clash(before, a, b));
    }
  }
  return cost;
}

/** Bends one joint at a time by one step, never back to a shape that has been tried. @param {Tree} tree */
function swungClear(tree) {
  const tried = new Set();
  for (let swings = 0; swings < MOST_SWINGS; swings++) {
    const pair = clashIn(tree, 1);
    if (!pair) return tree;
    let best = null;
    for (const at of pathBetween(tree.limbs, pair)) {
      const bends = bendsOf(tree.limbs[at]);
      const now = bends.indexOf(tree.joints[at].bend);
      for (const bend of [bends[now - 1], bends[now + 1]]) {
        if (bend === undefined || tried.has(`${at} ${bend}`)) continue;
        const joints = tree.joints.map((joint, index) => (index === at ? { bend, gap: joint.gap } : joint));
        const swung = posed(tree, joints, at);
        const cost = costOfSwing(tree, swung);
        if (!best || cost < best.cost) best = { swung, cost, at };
      }
    }
    if (!best) break;
    tried.add(`${best.at} ${tree.joints[best.at].bend}`);
    tree = best.swung;
  }
  return null;
}

/** No swing made room, so the tile lies further out, and a leg is drawn to it. @param {Tree} grown @param {number} first */
function setApart(grown, first) {
  for (let gap = 0.5; ; gap += 0.5) {
    const tree = cheapest(grown, first, gap);
    if (!clashIn(tree, first)) return tree;
  }
}
