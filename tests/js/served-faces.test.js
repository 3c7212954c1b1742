import assert from "node:assert/strict";
import test from "node:test";

import { faceNumber } from "../../static/js/lib/faces.js";
import { playerName } from "../../static/js/lib/names.js";
import { printedBy } from "./python.js";

test("the server's pages give every seat the face and the name that the table does", () => {
  const seen = new Set();
  for (const table of printedBy("served_faces")) {
    const state = { players: table.map(({ player }) => player) };
    table.forEach(({ face, name }, seat) => {
      assert.deepEqual([face, name], [faceNumber(state, seat), playerName(state, seat)]);
      seen.add(face);
    });
  }
  assert.equal(seen.size, 18);
});
