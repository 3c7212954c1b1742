import assert from "node:assert/strict";
import { test } from "node:test";

import { playerName } from "../../static/js/lib/names.js";
import { passedOn } from "../../static/js/room/passes.js";
import { trainLayoutFor } from "../../static/js/board/surface/train-layout.js";
import { printedBy } from "./python.js";

const overlap = (a, b) =>
  Math.min(a.x + a.width, b.x + b.width) - Math.max(a.x, b.x) > 0.01 &&
  Math.min(a.y + a.height, b.y + b.height) - Math.max(a.y, b.y) > 0.01;

test("every train has an area of its own on screen, tall enough to tap, on every table from a small phone's up", () => {
  for (let seats = 2; seats <= 8; seats++) {
    for (const publics of new Set([1, Math.max(1, 8 - seats)])) {
      for (let width = 296; width <= 1400; width += 23) {
        for (let height = 256; height <= 1000; height += 17) {
          const { station, trains, half } = trainLayoutFor({ seats, publics, mine: seats - 1 }, { width, height });
          const areas = [station, ...trains.values()];
          const where = `${seats} seats and ${publics} public on ${width} by ${height}`;
          assert.equal(trains.size, seats + publics, where);
          assert.ok(half >= 24, `${half} px with ${where}`);
          areas.forEach((area, index) => {
            assert.ok(area.height >= 46 && area.y >= -0.01 && area.y + area.height <= height + 0.01, where);
            assert.ok(!areas.slice(0, index).some((other) => overlap(area, other)), where);
          });
          const lowest = Math.max(...areas.map(({ y }) => y));
          assert.equal(trains.get(`s${seats - 1}`).y, lowest, `mine is not at the bottom with ${where}`);
        }
      }
    }
  }
});

test("the numbers that a seat passed on are those that the engine showed as open", () => {
  let [passed, passes] = [[], 0];
  const positions = printedBy("positions", "180").filter(({ table }) => table.ends);
  positions.forEach((state, index) => {
    if (!state.moves.length) passed = state.players.map(() => new Set());
    if (state.moves.at(-1) === "pass") {
      passes++;
      for (const { number } of positions[index - 1].table.ends) passed[state.movers.at(-1)].add(number);
    }
    passed.forEach((numbers, seat) =>
      assert.deepEqual(
        passedOn(state, seat),
        [...numbers].sort((a, b) => a - b),
      ),
    );
  });
  assert.ok(passes > 50);
});

test("every seat has a name of its own", () => {
  const seat = (fields) => ({ taken: true, id: null, name: null, bot: null, ...fields });
  const players = [
    seat({ id: "a", name: "Ada", bot: "medium" }),
    seat({ bot: "easy", bot_name: "Pip" }),
    seat({ bot: "expert", bot_name: "Quark" }),
    seat({ bot: "easy", bot_name: "Bit" }),
    seat({ id: "b", name: "" }),
    seat({ taken: false }),
  ];
  assert.deepEqual(
    players.map((_, index) => playerName({ players }, index)),
    ["Ada", "Pip", "Quark", "Bit", "Deleted player", "Empty seat"],
  );
});
