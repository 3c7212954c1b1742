import assert from "node:assert/strict";
import { test } from "node:test";

import { TARGET, cameraFor, largestHalf, shows, spread } from "../../static/js/board/surface/camera.js";
import { boxAround, gap } from "../../static/js/board/surface/tree-geometry.js";
import { emptyLayout, extend, frameFor, preview } from "../../static/js/board/surface/tree-layout.js";
import { playsIn } from "../../static/js/board/tile.js";
import { printedBy } from "./python.js";

const PHONE = { width: 382, height: 500 };
const DESKTOP = { width: 1050, height: 600 };

const { rounds, lines, trees } = printedBy("layout_rounds", "2400");

function historyOf({ options, moves }, size = PHONE) {
  let layout = emptyLayout(frameFor(size), options.spinners);
  return playsIn(moves).map((play) => (layout = extend(layout, play)));
}

const onPhone = rounds.map((round) => ({ ...round, history: historyOf(round) }));
const ofSet = (set) => onPhone.filter(({ options }) => options.set === set);
const share = (items, holds) => items.filter(holds).length / items.length;
const percent = (fraction) => `${(fraction * 100).toFixed(1)}%`;
const isUpright = ({ rx, ry }) => ry > rx;
const moved = (before, after) => before.poses.some(({ x, y }, i) => x !== after.poses[i].x || y !== after.poses[i].y);
const everMoves = ({ history }) => history.some((layout, index) => index && moved(history[index - 1], layout));

/** A tile's two squares as they are drawn. */
function squares({ pieces, poses }, index) {
  const { x, y, dx, dy } = poses[index];
  const { inner, outer } = pieces[index];
  const [alongX, alongY] = isUpright(poses[index]) ? [0, 0.5] : [0.5, 0];
  const numbers = dx + dy > 0 ? [inner, outer] : [outer, inner];
  return [-1, 1].map((way, half) => ({ x: x + way * alongX, y: y + way * alongY, number: numbers[half] }));
}

function shareAnEdge(a, b) {
  const [near, far] = [Math.abs(a.x - b.x), Math.abs(a.y - b.y)].sort();
  return far === 1 && near < 1;
}

/** Judges the picture alone, against the moves. A `crowded` table may brush arms and turn corners on a double. */
function assertSound(layout, moves, { crowded = false } = {}) {
  const { pieces, poses } = layout;
  const plays = playsIn(moves).map((play) => play.split("@"));
  const fail = (why) => assert.fail(`${why} in ${moves.join(" ")}`);
  poses.forEach((pose, index) => {
    const [tile, place] = plays[index];
    const own = squares(layout, index);
    const numbers = own.map(({ number }) => number).sort((a, b) => b - a);
    if (numbers.join("-") !== tile) fail(`${tile} shows ${numbers}`);
    if (!index) return;
    const parent = plays.findIndex(([other]) => other === place);
    for (let other = 0; other < index; other++) {
      const between = gap(pose, poses[other]);
      if (between < 0) fail(`${tile} overlaps ${plays[other][0]}`);
      if (between === 0 && other !== parent && !crowded) fail(`${tile} touches ${plays[other][0]}`);
    }
    const meets = squares(layout, parent).some((a) => own.some((b) => shareAnEdge(a, b) && a.number === b.number));
    if (!meets) fail(`${tile} does not meet its number on ${place}`);
    const parallel = isUpright(pose) === isUpright(poses[parent]);
    if (pieces[index].double && parallel && !crowded) fail(`${tile} is not crosswise`);
    if (pieces[parent].double) {
      const earlier = plays.slice(0, index).filter(([, on]) => on === place).length;
      const centred = isUpright(poses[parent]) ? pose.y === poses[parent].y : pose.x === poses[parent].x;
      const onLongSide = centred && !parallel;
      if (onLongSide !== earlier < (parent ? 1 : 2)) fail(`${tile} is on the wrong side of ${place}`);
    }
  });
}

test("a short screen's shape is sound too", () => {
  const size = { width: 312, height: 250, isShortScreen: true };
  assert.notDeepEqual(frameFor(size), frameFor(PHONE));
  for (const round of rounds.filter((_, index) => index % 4 === 0))
    assertSound(historyOf(round, size).at(-1), round.moves);
});

test("every position of 2,400 rounds is sound on a phone", () => {
  assert.equal(onPhone.length, 2400);
  for (const { history, moves } of onPhone) for (const layout of history) assertSound(layout, moves);
});

test("rounds are sound on a wide screen", () => {
  for (const round of rounds.slice(0, 800)) assertSound(historyOf(round, DESKTOP).at(-1), round.moves);
});

test("the longest lines bend, and never move a tile", () => {
  assert.equal(Math.max(...lines.map(({ moves }) => moves.length)), 51);
  for (const line of lines) {
    const history = historyOf(line);
    assertSound(history.at(-1), line.moves);
    assert.ok(!everMoves({ history }));
    const { left, top, right, bottom } = boxAround(history.at(-1).poses);
    assert.ok(Math.max(right - left, bottom - top) < line.moves.length);
  }
});

test("the bushiest trees lie flat, with every tile joined", () => {
  assert.equal(Math.max(...trees.map(({ moves }) => moves.length)), 55);
  for (const tree of trees) {
    for (const size of [PHONE, DESKTOP]) {
      for (const layout of historyOf(tree, size)) assertSound(layout, tree.moves, { crowded: true });
    }
  }
});

test("a tree too dense for any real set still has no overlap", () => {
  const moves = ["0-0"];
  for (let number = 1; number <= 16; number++) {
    const parent = Math.max(0, Math.floor((number - 2) / 3));
    moves.push(`${number}-${parent}@${parent}-${parent}`, `${number}-${number}@${number}-${parent}`);
  }
  for (let parent = 5; parent <= 16; parent++) {
    for (const number of [20, 21, 22]) moves.push(`${number}-${parent}@${parent}-${parent}`);
  }
  let layout = extend(emptyLayout(frameFor(PHONE), "all"), moves[0]);
  const liesApart = ({ pieces, poses }) => gap(poses.at(-1), poses[pieces.at(-1).parent]) > 0;
  assert.ok(moves.slice(1).some((move) => liesApart((layout = extend(layout, move)))));
  const { poses } = layout;
  poses.forEach((pose, index) => assert.ok(poses.slice(0, index).every((other) => gap(pose, other) >= 0)));
});

test("a phone's table keeps its shape however tall the hand grows", () => {
  for (const height of [200, 300, 700]) assert.equal(frameFor({ width: 382, height }), frameFor(PHONE));
  assert.notEqual(frameFor({ width: 560, height: 250 }), frameFor(PHONE));
});

test("tiles move only when the next has no room, which is rare", (t) => {
  for (const { history, moves } of onPhone) {
    playsIn(moves).forEach((play, index) => {
      if (index && moved(history[index - 1], history[index]))
        assert.equal(preview(history[index - 1], play), undefined);
    });
  }
  const [six, nine] = [6, 9].map((set) => share(ofSet(set), everMoves));
  t.diagnostic(`rounds in which a tile moves: double-six ${percent(six)}, double-nine ${percent(nine)}`);
  assert.ok(six < 0.03 && nine < 0.25);
});

test("the same moves give the same picture, whatever was laid out or previewed before", () => {
  for (const round of onPhone.filter(everMoves)) {
    const before = structuredClone(round.history[0]);
    preview(round.history[0], playsIn(round.moves)[1]);
    assert.deepEqual(round.history[0], before);
    assert.deepEqual(historyOf(round), round.history);
  }
});

test("95% of double-six rounds fit a phone at 24 px or more", (t) => {
  const fits = ({ history }) =>
    history.every((layout, index) => {
      const camera = cameraFor(history.slice(0, index + 1), PHONE);
      assert.ok(camera.half >= 24);
      return shows(camera, PHONE, boxAround(layout.poses));
    });
  const [six, nine] = [6, 9].map((set) => share(ofSet(set), fits));
  const halves = ofSet(6).map(({ history }) => cameraFor(history, PHONE).half);
  const median = halves.sort((a, b) => a - b)[halves.length / 2];
  t.diagnostic(`fit: double-six ${percent(six)} (median ${median} px at the end), double-nine ${percent(nine)}`);
  assert.ok(six >= 0.95);
});

test("between two opponents a line of Block is laid narrow, and its tiles are hardly smaller", (t) => {
  const flanked = { width: 314, height: 500, isFlanked: true };
  const plain = rounds.filter(({ options }) => options.set === 6 && options.spinners === "none");
  const medianOn = (size) =>
    plain.map((round) => cameraFor(historyOf(round, size), size).half).sort((a, b) => a - b)[plain.length >> 1];
  for (const round of plain) assertSound(historyOf(round, flanked).at(-1), round.moves);
  const [narrow, full] = [flanked, PHONE].map(medianOn);
  t.diagnostic(`median of ${plain.length} rounds at the end: ${narrow} px between opponents, ${full} px without`);
  assert.ok(narrow >= 0.88 * full);
});

test("a round opens with large tiles, and the newest tile is always in view", () => {
  for (const { history } of onPhone) {
    assert.equal(cameraFor(history.slice(0, 3), PHONE).half, largestHalf(PHONE));
    assert.ok(shows(cameraFor(history, PHONE), PHONE, boxAround(history.at(-1).poses.slice(-1))));
  }
  assert.ok(largestHalf(PHONE) >= 44 && largestHalf(DESKTOP) >= 64);
});

test("targets stay on screen and apart, however many lie off it", () => {
  const size = { width: 312, height: 250 };
  const wanted = [{ x: 100, y: 100 }, ...Array.from({ length: 12 }, (_, index) => ({ x: 900, y: 900 + index }))];
  const obstacle = { x: 286, y: 224 };
  const spots = spread(wanted, size, [obstacle]);
  assert.deepEqual(spots[0], wanted[0]);
  spots.forEach(({ x, y }, index) => {
    assert.ok(Math.min(x, y, size.width - x, size.height - y) >= TARGET / 2);
    for (const other of [obstacle, ...spots.slice(0, index)]) {
      assert.ok(Math.max(Math.abs(other.x - x), Math.abs(other.y - y)) >= TARGET);
    }
  });
});

test("a move that names no open place is an error", () => {
  assert.throws(() => historyOf({ options: { spinners: "none" }, moves: ["6-6", "5-4@6-6"] }), /no place for 5-4@6-6/);
});
