import assert from "node:assert/strict";
import { test } from "node:test";

import { patched } from "../../static/js/lib/socket.js";

test("an object is merged into an object or a list, and anything else replaces", () => {
  const old = {
    moves: ["6-6"],
    hand: ["1-0", "2-0"],
    table: { trains: [{ end: 1, open: true }] },
    sheet: null,
    turn: 1,
  };
  const kept = structuredClone(old);
  const changes = {
    moves: { 1: "draw" },
    hand: ["1-0"],
    table: { trains: { 0: { end: 4 } } },
    sheet: { a: 1 },
    turn: null,
  };
  assert.deepEqual(patched(old, changes), {
    moves: ["6-6", "draw"],
    hand: ["1-0"],
    table: { trains: [{ end: 4, open: true }] },
    sheet: { a: 1 },
    turn: null,
  });
  assert.deepEqual(old, kept);
});
