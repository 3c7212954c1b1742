import assert from "node:assert/strict";
import { test } from "node:test";

import { reckoning } from "../../static/js/scores/reckoning.js";

const players = ["Ada", "Ben", "Cy", "Di"].map((name) => ({ taken: true, id: name, name }));
const PAIRS = [
  [0, 2],
  [1, 3],
];
const SINGLES = [[0], [1], [2], [3]];

function told(sides, sheet, { blocked = "lightest", pips_rounded_to = 1 } = {}) {
  const state = { players, options: { blocked }, rules: { sides, pips_rounded_to, low_wins: false } };
  return reckoning(state, { reason: "blocked", ...sheet }).replace(/[\u2068\u2069]/g, "");
}

test("a blocked round of pairs goes by each pair's pips, though an opponent has the lightest hand", () => {
  assert.equal(
    told(PAIRS, { winner: 0, pips: [9, 1, 4, 20], bonus: [21, 0, 21, 0] }),
    "The pair with fewer pips between them wins a blocked round: 9 + 4 = 13. " +
      "+21 to Ada and Cy, for the 21 pips in opponents’ hands.",
  );
  assert.match(told(PAIRS, { winner: null, pips: [9, 1, 4, 12] }), /^Each pair holds as many pips as the other/);
});

test("a blocked round of single players goes by the lightest hand, or the last tile", () => {
  const sheet = { winner: 1, pips: [9, 1, 4, 20], bonus: [0, 33, 0, 0] };
  assert.equal(
    told(SINGLES, sheet),
    "The lightest hand wins a blocked round. +33 to Ben, for the 33 pips in opponents’ hands.",
  );
  assert.match(told(SINGLES, sheet, { blocked: "last_player" }), /^Whoever placed the last tile/);
  assert.match(told(SINGLES, { winner: null, pips: [9, 1, 1, 12] }), /^The lightest hands are equal/);
});

test("going out pays both partners, and not for the partner's pips", () => {
  assert.equal(
    told(PAIRS, { reason: "out", winner: 3, pips: [9, 6, 4, 0], bonus: [0, 15, 0, 15] }, { pips_rounded_to: 5 }),
    "+15 to Ben and Di, for the 13 pips in opponents’ hands, rounded to the nearest five.",
  );
});
