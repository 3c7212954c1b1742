import assert from "node:assert/strict";
import { test } from "node:test";

import { roughly, roundedParts } from "../../static/js/replay/figures.js";

test("an estimate is no more exact than its error allows", () => {
  assert.equal(roughly(-10.7, 1.9), "about 11 points");
  assert.equal(roughly(23.4, 8), "about 25 points");
  assert.equal(roughly(7.2, 6), "about 7 points");
  assert.equal(roughly(1.2, 0.3), "about 1 point");
});

test("a part of a point is never rounded to nothing", () => {
  assert.equal(roughly(0.6), "about half a point");
  assert.equal(roughly(0.1), "less than half a point");
});

test("rounded luck and play still add up to the margin", () => {
  const parts = { margin: -25, play: -46.5, luck: 21.5, unplayed: 0 };
  assert.deepEqual(roundedParts(parts, false), { margin: -25, play: -47, luck: 22, unplayed: 0 });
  const cutShort = { margin: 0, play: -20.5, luck: 0, unplayed: 20.5 };
  assert.deepEqual(roundedParts(cutShort, false), { margin: 0, play: -21, luck: 0, unplayed: 21 });
  const sixLove = { margin: 1, play: 0.3, luck: 0.7, unplayed: 0 };
  assert.deepEqual(roundedParts(sixLove, true), sixLove);
});
