import assert from "node:assert/strict";
import { test } from "node:test";

import { reckoning } from "../../static/js/room/scores/reckoning.js";

const players = ["Ada", "Ben", "Cy", "Di"].map((name) => ({ taken: true, id: name, name }));
const PAIRS = [
  [0, 2],
  [1, 3],
];
const SINGLES = [[0], [1], [2], [3]];

function told(sides, sheet, { blocked = "lightest", seat = null, ...rules } = {}) {
  const usual = { pips_rounded_to: 1, leftovers: "opponents", scoreboard: "points", get_in: 0 };
  const state = { players, seat, options: { blocked }, rules: { sides, ...usual, ...rules } };
  return reckoning(state, { reason: "blocked", items: [], ...sheet }).replace(/[\u2068\u2069]/g, "");
}

test("a blocked round of pairs goes by each pair's pips, though an opponent has the lightest hand", () => {
  assert.equal(
    told(PAIRS, { winner: 0, pips: [9, 1, 4, 20], bonus: [21, 0, 21, 0] }),
    "The pair with fewer pips wins. +21 to Ada and Cy, for the 21 pips in opponents’ hands.",
  );
  assert.match(told(PAIRS, { winner: null, pips: [9, 1, 4, 12] }), /^Both pairs have the same pips left/);
});

test("a blocked round of single players goes by the lightest hand, or the last tile", () => {
  const sheet = { winner: 1, pips: [9, 1, 4, 20], bonus: [0, 33, 0, 0] };
  assert.equal(
    told(SINGLES, sheet),
    "The hand with the fewest pips wins. +33 to Ben, for the 33 pips in opponents’ hands.",
  );
  assert.match(told(SINGLES, sheet, { blocked: "last_player" }), /^Whoever laid the last tile wins/);
  assert.match(told(SINGLES, { winner: null, pips: [9, 1, 1, 12] }), /^It is a tie for the fewest pips/);
});

test("the loser of a game for two is told that the pips were in their own hand", () => {
  const sheet = { reason: "out", winner: 1, pips: [9, 0], bonus: [0, 9] };
  assert.equal(told([[0], [1]], sheet, { seat: 0 }), "+9 to Ben, for the 9 pips in your hand.");
  assert.match(told([[0], [1]], sheet, { seat: 1 }), /in opponents’ hands/);
});

test("going out pays both partners, and not for the partner's pips", () => {
  assert.equal(
    told(PAIRS, { reason: "out", winner: 3, pips: [9, 6, 4, 0], bonus: [0, 15, 0, 15] }, { pips_rounded_to: 5 }),
    "+15 to Ben and Di, for the 13 pips in opponents’ hands, rounded to the nearest five.",
  );
});

test("a bonus is not counted as pips, and everyone's pips may be paid", () => {
  const items = [{ kind: "capicua", seat: 3, points: 25 }];
  const sheet = { reason: "out", winner: 3, pips: [9, 6, 4, 0], bonus: [0, 44, 0, 44], items };
  assert.equal(told(PAIRS, sheet, { leftovers: "everyone" }), "+19 to Ben and Di, for the 19 pips left in all hands.");
});

test("a blocked round may go by the lightest single hand", () => {
  const rules = { blocked: "lightest_hand" };
  const sheet = { winner: 1, pips: [9, 1, 4, 20], bonus: [0, 13, 0, 13] };
  assert.match(told(PAIRS, sheet, rules), /^The hand with the fewest pips wins for its pair: Ben\. \+13/);
  assert.match(told(PAIRS, { winner: null, pips: [1, 1, 4, 20] }, rules), /^It is a tie for the fewest pips/);
});

test("pips that do not get a side in are not said to be paid", () => {
  const sheet = { reason: "out", winner: 0, pips: [0, 6, 0, 0], bonus: [0, 0, 0, 0], totals: [0, 20, 0, 0] };
  assert.match(told(SINGLES, sheet, { get_in: 10 }), /^Nothing to Ada for the pips: .* at least 10/);
});

test("marks, pegs and charges get only what their table does not show", () => {
  const marks = { scoreboard: "marks", leftovers: "none" };
  const items = [{ kind: "round", points: 2 }, { kind: "wipe" }];
  assert.equal(
    told(PAIRS, { reason: "out", winner: 0, items }, marks),
    "Every side has now scored, so all go back to 0.",
  );
  assert.match(told(PAIRS, { winner: null }, marks), /a tie .* The next round is worth 2/);
  const pegs = { scoreboard: "pegs", leftovers: "none" };
  assert.equal(told(PAIRS, { winner: null }, pegs), "The pips left in the hands do not count.");
  assert.match(told(PAIRS, { reason: "out", winner: 0 }, pegs), /^The last tile scores nothing/);
  assert.equal(told(PAIRS, { reason: "out", winner: 0, items: [items[0]] }, marks), "");
  assert.equal(told(SINGLES, {}, { leftovers: "own" }), "");
});
