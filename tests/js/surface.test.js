import assert from "node:assert/strict";
import { test } from "node:test";

import { playerName } from "../../static/js/lib/names.js";
import { gridFor } from "../../static/js/surface/trains.js";

test("lanes are tall enough to tap on every table from a small phone's up", () => {
  for (let trains = 3; trains <= 9; trains++) {
    for (let width = 300; width <= 1400; width += 11) {
      for (let height = 256; height <= 900; height += 7) {
        const { columns, rows } = gridFor(trains, { width, height });
        const needed = rows * 50 + 4 + (columns === 1 ? 48 : 0);
        assert.ok(needed <= height, `${trains} trains on ${width} by ${height}`);
        assert.ok(columns * rows >= trains + Number(columns > 1));
      }
    }
  }
});

test("every seat has a name of its own", () => {
  const seat = (fields) => ({ taken: true, id: null, name: null, bot: null, ...fields });
  const players = [
    seat({ id: "a", name: "Ada", bot: "medium" }),
    seat({ bot: "easy" }),
    seat({ bot: "expert" }),
    seat({ bot: "easy" }),
    seat({ id: "b", name: "" }),
    seat({ taken: false }),
  ];
  assert.deepEqual(
    players.map((_, index) => playerName({ players }, index)),
    ["Ada", "Pip", "Vector", "Dot", "Deleted account", "Empty seat"],
  );
});
