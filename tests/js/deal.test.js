import assert from "node:assert/strict";
import { createHash } from "node:crypto";
import { test } from "node:test";

import { checkDeal } from "../../static/js/room/scores/deal.js";

const hex = (text) => createHash("sha256").update(text).digest("hex");
const SECRET = "ab".repeat(32);

/** A round against a bot in which seat 0 led a tile and seat 1 drew one. */
function finishedRound({ secret = SECRET, nonces = ["c0ffee", ""], heldOut = [] } = {}) {
  const set = [0, 1, 2, 3, 4, 5, 6].flatMap((high) => Array.from({ length: high + 1 }, (_, low) => `${high}-${low}`));
  const tiles = set.filter((tile) => !heldOut.includes(tile));
  const key = (purpose, tile) => hex(`${secret}|${nonces.join(",")}|${purpose}|${tile}`);
  const sorted = (purpose) => tiles.toSorted((a, b) => (key(purpose, a) < key(purpose, b) ? -1 : 1));
  const [order, lot] = [sorted("order"), sorted("lot").slice(0, 2)];
  return {
    state: {
      round: 2,
      seat: 0,
      rules: { set: 6, hand: 7, held_out: heldOut },
      players: [
        { id: "ada", bot: null },
        { id: null, bot: "easy" },
      ],
      lot: [...lot],
      moves: [order[0], "draw", "pass"],
      movers: [0, 1, 1],
    },
    sheet: { hands: [order.slice(1, 7), order.slice(7, 15)], deal: { secret, nonces, order, lot } },
    witness: { round: 2, sent: { c0ffee: hex(SECRET) }, commitment: hex(SECRET), held: order.slice(0, 7) },
  };
}

const verdict = ({ state, sheet, witness }) => checkDeal(state, sheet, witness);

test("an honest deal is fair, also without Mexican Train's engine", () => {
  assert.equal(verdict(finishedRound()), "fair");
  assert.equal(verdict(finishedRound({ heldOut: ["5-5"] })), "fair");
});

test("a secret other than the one committed to is tampering, even if the table showed its commitment", () => {
  const round = finishedRound({ secret: "cd".repeat(32) });
  assert.equal(verdict(round), "tampered");
  round.witness.commitment = hex(round.sheet.deal.secret);
  assert.equal(verdict(round), "tampered");
});

test("a bot's nonce must be empty, unless it stands in for a person", () => {
  const round = finishedRound({ nonces: ["c0ffee", "01"] });
  assert.equal(verdict(round), "tampered");
  round.state.players[1].id = "ben";
  assert.equal(verdict(round), "fair");
});

const TAMPERINGS = {
  "a reordered boneyard": ({ sheet }) => sheet.deal.order.push(...sheet.deal.order.splice(20, 1)),
  "another lot on the sheet": ({ sheet }) => sheet.deal.lot.reverse(),
  "another lot on the table": ({ state }) => state.lot.reverse(),
  "an opponent's tile from the boneyard": ({ sheet }) => (sheet.hands[1][0] = sheet.deal.order[27]),
  "a tile in my hand that was never dealt to me": ({ sheet, witness }) => witness.held.push(sheet.deal.order[27]),
};
for (const [name, tamper] of Object.entries(TAMPERINGS)) {
  test(`${name} is tampering`, () => {
    const round = finishedRound();
    tamper(round);
    assert.equal(verdict(round), "tampered");
  });
}

test("a deal that lacks this browser's nonce or commitment is unchecked, not tampered", () => {
  assert.equal(verdict(finishedRound({ nonces: ["", ""] })), "unchecked");
  const round = finishedRound();
  assert.equal(verdict({ ...round, witness: undefined }), "unchecked");
  assert.equal(verdict({ ...round, witness: { ...round.witness, round: 1, commitment: "0" } }), "unchecked");
  assert.equal(verdict({ ...round, state: { ...round.state, seat: null } }), "unchecked");
});
