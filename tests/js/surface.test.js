import assert from "node:assert/strict";
import { test } from "node:test";

import { isNamelessMe, playerName } from "../../static/js/lib/names.js";
import { passedOn } from "../../static/js/room/passes.js";
import { distanceTo, placeBadges } from "../../static/js/board/surface/badges.js";
import { trainLayoutFor } from "../../static/js/board/surface/train-layout.js";
import { printedBy } from "./python.js";

const overlap = (a, b) =>
  Math.min(a.x + a.width, b.x + b.width) - Math.max(a.x, b.x) > 0.01 &&
  Math.min(a.y + a.height, b.y + b.height) - Math.max(a.y, b.y) > 0.01;

test("every train has an area of its own on screen, tall enough to tap, on every table from a small phone's up", () => {
  for (let seats = 2; seats <= 8; seats++) {
    for (const publics of new Set([0, 1, 2, Math.max(1, 8 - seats)].filter((count) => seats + count <= 9))) {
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

test("the fewer the trains, the larger their tiles, and large print never makes them smaller", () => {
  const halfOn = (size, seats, publics) => trainLayoutFor({ seats, publics, mine: 0 }, size).half;
  const phone = { width: 378, height: 570 };
  assert.ok(halfOn(phone, 2, 1) >= 56 && halfOn(phone, 2, 2) >= 56 && halfOn(phone, 4, 1) >= 44);
  assert.ok(halfOn({ width: 744, height: 760 }, 2, 2) >= 60);
  for (let seats = 2; seats <= 8; seats++) {
    assert.ok(halfOn({ ...phone, zoom: 1.3 }, seats, 1) >= halfOn(phone, seats, 1), `${seats} seats`);
  }
});

test("a badge makes way for tiles and other badges, and goes only when there is no room", () => {
  const size = { width: 300, height: 200 };
  const slanted = { x: 100, y: 100, dx: Math.SQRT1_2, dy: Math.SQRT1_2, long: 24, short: 12 };
  const wanted = [
    { x: 110, y: 100 },
    { x: 900, y: 50 },
    { x: 286, y: 50 },
  ];
  const [moved, outOfView, clear] = placeBadges(wanted, 24, size, [slanted]);
  assert.ok(distanceTo(moved, slanted) >= 12 && Math.hypot(moved.x - 110, moved.y - 100) < 24);
  assert.deepEqual(clear, wanted[2]);
  assert.ok(outOfView.x <= 288 && Math.hypot(outOfView.x - clear.x, outOfView.y - clear.y) >= 24);
  assert.deepEqual(placeBadges(wanted.slice(0, 1), 24, size, [{ ...slanted, long: 90, short: 90 }]), [null]);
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

test("only my own seat, and only without a name, reads as You", () => {
  const players = ["Guest", "Guest", "Ada"].map((name) => ({ name, guest: true }));
  const seatsOfYou = (seat) => [0, 1, 2].filter((each) => isNamelessMe({ players, seat }, each));
  assert.deepEqual([1, 2, null].map(seatsOfYou), [[1], [], []]);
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
