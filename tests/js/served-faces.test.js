import assert from "node:assert/strict";
import test from "node:test";

import { faceNumber } from "../../static/js/lib/faces.js";
import { playerName } from "../../static/js/lib/names.js";
import { printedBy } from "./python.js";

const withoutOthers = ({ players }, seat) => ({ players: players.map((player, at) => (at === seat ? player : {})) });

test("no two people at a table have one face, wherever they sit", () => {
  const ids = ["0000a", "000cb", "0018c", "0001d", "000be", "0017f"];
  const facesOf = (order) => order.map((_, seat) => faceNumber({ players: order.map((id) => ({ id })) }, seat));
  assert.deepEqual(facesOf(ids), [0, 2, 4, 1, 11, 3]);
  assert.deepEqual(facesOf([...ids].reverse()).reverse(), facesOf(ids));
});

test("the server's pages give every seat the face and the name that the table does", () => {
  const seen = new Set();
  for (const table of printedBy("served_faces")) {
    const state = { players: table.map(({ player }) => player) };
    table.forEach(({ face, name }, seat) => {
      assert.deepEqual([face, name], [faceNumber(withoutOthers(state, seat), seat), playerName(state, seat)]);
      seen.add(face);
    });
  }
  assert.equal(seen.size, 20);
});
