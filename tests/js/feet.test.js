// Chicken Foot's layout, judged by the rectangles alone.

import assert from "node:assert/strict";
import { test } from "node:test";

import { halfToFit } from "../../static/js/board/surface/camera.js";
import { aspectFor, bareToes, emptyFootLayout, extend } from "../../static/js/board/surface/foot-layout.js";
import { playsIn } from "../../static/js/board/tile.js";
import { printedBy } from "./python.js";

const PHONE = { width: 382, height: 500 };
const OTHERS = [
  { width: 1050, height: 600 },
  { width: 312, height: 250, isShortScreen: true },
];
const SLACK = 1e-6;

const rounds = printedBy("foot_rounds", "2000");

function historyOf({ options, moves }, size) {
  const history = [emptyFootLayout(`${options.set}-${options.set}`, options.toes, aspectFor(size))];
  for (const play of playsIn(moves)) history.push(extend(history.at(-1), play));
  return history;
}

/** Half of a tile's extent along an axis. A double lies across its leg. */
function reach({ dx, dy }, isDouble, x, y) {
  const along = Math.abs(dx * x + dy * y);
  const across = Math.abs(dx * y - dy * x);
  return isDouble ? along / 2 + across : along + across / 2;
}

/** By the separating axis theorem: negative if two tiles overlap, zero if they touch. */
function gap({ slants, limbs }, one, other) {
  const [a, b] = [slants[one], slants[other]];
  const on = (x, y) =>
    Math.abs((a.x - b.x) * x + (a.y - b.y) * y) -
    reach(a, limbs[one].double, x, y) -
    reach(b, limbs[other].double, x, y);
  return Math.max(on(a.dx, a.dy), on(-a.dy, a.dx), on(b.dx, b.dy), on(-b.dy, b.dx));
}

/** Every position, with the room kept for toes. A pair that has not moved since the last one is not judged again. */
function assertSound(history, { moves }) {
  const fail = (why) => assert.fail(`${why} in ${moves.join(" ")}`);
  history.forEach((layout, turn) => {
    layout.slants.forEach((slant, limb) => {
      if (history[turn - 1]?.slants[limb] === slant) return;
      const { parent } = layout.limbs[limb];
      if (limb && !layout.joints[limb].gap && gap(layout, limb, parent) > SLACK) fail(`${limb} is off its parent`);
      layout.slants.forEach(({ x, y }, other) => {
        const isNear = other !== limb && Math.abs(x - slant.x) < 3 && Math.abs(y - slant.y) < 3;
        if (isNear && gap(layout, limb, other) < -SLACK) fail(`${limb} overlaps ${other} after ${turn} tiles`);
      });
    });
  });
  const { laid, limbs } = history.at(-1);
  playsIn(moves).forEach((play, index) => {
    const { tile, limb, inner, outer } = laid[index + 1];
    const on = laid.find((each) => each.limb === limbs[limb].parent);
    const shown = `${Math.max(inner, outer)}-${Math.min(inner, outer)}`;
    if (`${tile}@${on.tile}` !== play || shown !== tile || inner !== on.outer) fail(`${play} is not joined as played`);
  });
}

const median = (values) => values.sort((a, b) => a - b)[values.length >> 1];

test("nothing overlaps in any position of 2,000 rounds on a phone, and the tiles stay large enough", (t) => {
  const ends = rounds.map((round) => {
    const history = historyOf(round, PHONE);
    assertSound(history, round);
    const shifts = history.filter(({ poses }, turn) => history[turn - 1]?.poses.some((pose, at) => pose !== poses[at]));
    const { extent, joints, laid } = history.at(-1);
    const isApart = joints.some((joint) => joint.gap);
    return {
      set: round.options.set,
      half: halfToFit(extent, PHONE),
      tiles: laid.length,
      shifts: shifts.length,
      isApart,
    };
  });
  assert.equal(ends.length, 2000);
  for (const [set, least] of Object.entries({ 6: 22, 9: 18, 12: 14 })) {
    const own = ends.filter((end) => end.set === Number(set));
    const total = (name) => own.reduce((sum, end) => sum + end[name], 0);
    const half = median(own.map((end) => end.half));
    const [shifting, apart] = [total("shifts") / total("tiles"), total("isApart") / own.length];
    const percents = [shifting, apart].map((share) => (100 * share).toFixed(1));
    t.diagnostic(
      `double-${set}, ${own.length} rounds: ${half.toFixed(0)} px; ${percents[0]}% of tiles shift others; ${percents[1]}% of rounds set one apart`,
    );
    assert.ok(half >= least && shifting < 0.1 && apart < 0.15);
  }
});

test("the other shapes of table are sound too", () => {
  for (const size of OTHERS) {
    assert.notEqual(aspectFor(size), aspectFor(PHONE));
    for (const round of rounds.slice(0, 80)) assertSound(historyOf(round, size), round);
  }
});

test("a double comes with room for three toes that fan out, and filling them moves nothing", () => {
  const plays = ["9-1@9-9", "9-2@9-9", "9-3@9-9", "9-4@9-9", "1-1@9-1"];
  const layout = plays.reduce(extend, emptyFootLayout("9-9", 4, aspectFor(PHONE)));
  const turns = bareToes(layout, "1-1").map((toe) => layout.slants[toe].angle - layout.poses.at(-1).angle);
  assert.deepEqual(turns.map(Math.sign), [0, -1, 1]);
  const full = ["2-1@1-1", "3-1@1-1", "4-1@1-1"].reduce(extend, layout);
  assert.deepEqual([full.slants, bareToes(full, "1-1")], [layout.slants, []]);
  assert.throws(() => extend(full, "5-1@1-1"), /no place for 5-1@1-1/);
});
