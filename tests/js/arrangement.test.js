import assert from "node:assert/strict";
import { test } from "node:test";

import { fit, inOrder, moved, sorted } from "../../static/js/board/input/arrangement.js";
import { runIn } from "../../static/js/board/input/arrangement.js";

test("a drawn tile goes last, and a played one leaves the rest in order", () => {
  assert.deepEqual(inOrder(["2-1", "6-6", "4-0"], ["5-5", "4-0", "2-1"]), ["2-1", "4-0", "5-5"]);
});

test("a tile moves either way, and no further than the end", () => {
  assert.deepEqual(moved(["a", "b", "c"], "a", 1), ["b", "a", "c"]);
  assert.deepEqual(moved(["a", "b", "c"], "c", 0), ["c", "a", "b"]);
  assert.deepEqual(moved(["a", "b", "c"], "c", 3), ["a", "b", "c"]);
});

test("sorting goes by number, as numbers, and then by weight", () => {
  const byNumber = sorted(["9-8", "2-1", "12-0", "10-1"]);
  assert.deepEqual(byNumber, ["12-0", "10-1", "9-8", "2-1"]);
  assert.deepEqual(sorted(byNumber), ["9-8", "12-0", "10-1", "2-1"]);
});

test("on a phone, hands of up to 30 tiles fit in cells of 44 px with tiles of at least 24", () => {
  for (let count = 1; count <= 30; count++) {
    for (const upright of [true, false]) {
      const { half, cellWidth, cellHeight, height } = fit(count, { width: 382, height: 227, largest: 46 }, upright);
      assert.ok(half >= 24 && cellWidth >= 44 && cellHeight >= 44 && height <= 227, `${count} tiles`);
    }
  }
});

test("30 tiles still fit on the smallest screen", () => {
  assert.ok(fit(30, { width: 312, height: 153, largest: 35 }, false).height <= 153);
});

test("the chain in a hand is its longest run of neighbours from the train's number", () => {
  assert.deepEqual(runIn(["6-1", "5-2", "6-4", "4-4", "4-3", "5-4"], 6), ["6-4", "4-4", "4-3"]);
  assert.deepEqual(runIn(["6-1", "1-0", "6-2", "3-2"], 6), ["6-1", "1-0"]);
  assert.deepEqual(runIn(["6-4", "6-3"], 6), ["6-4"]);
  assert.deepEqual([runIn(["5-4"], 6), runIn([], 6)], [[], []]);
});
