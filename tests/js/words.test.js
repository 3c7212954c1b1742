import assert from "node:assert/strict";
import { test } from "node:test";

import { whyNot } from "../../static/js/board/advice.js";
import { timeLeft } from "../../static/js/room/clock.js";
import { story } from "../../static/js/board/words.js";
import { endCause, hasWon, matchTitle, roundOutcome } from "../../static/js/board/outcome.js";

const players = ["Ada", "Ben"].map((name) => ({ taken: true, id: name, name }));
const plain = (text) => text.replace(/[\u2068\u2069]/g, "");
const round = {
  seat: 0,
  players,
  options: {},
  moves: ["6-6", "draw", "draw", "6-3@6-6", "pass"],
  movers: [0, 1, 1, 1, 0],
  points: [0, 0, 0, 15, 0],
  events: [{ type: "timeout", seat: 1, move: 1 }],
};

test("the story joins draws, and puts events where they happened", () => {
  assert.deepEqual(
    story(round).map(({ text, points }) => [plain(text), points]),
    [
      ["You led 6-6.", 0],
      ["Ben ran out of time.", 0],
      ["Ben drew 2 tiles.", 0],
      ["Ben played 6-3 on 6-6.", 15],
      ["You passed.", 0],
    ],
  );
});

test("the story can begin in mid-round", () => {
  assert.equal(plain(story(round, 2)[0].text), "Ben drew a tile.");
});

test("a tile that does not fit is told why", () => {
  const why = (table, tile) => plain(whyNot({ seat: 0, players, legal: ["5-5"], table }, tile));
  const trains = [
    { id: "s0", end: 11, open: true },
    { id: "s1", end: 4, open: false },
    { id: "p0", end: 2, open: true },
  ];
  assert.equal(why({ only: "lead", ends: [] }, "2-1"), "This round must open with 5-5.");
  assert.equal(
    why({ ends: [{ number: 6 }, { number: 3 }, { number: 6 }] }, "2-1"),
    "2-1 does not fit: you need 3 or 6.",
  );
  assert.equal(why({ trains }, "4-1"), "4-1 fits only Ben’s train, which is not marked.");
  assert.equal(why({ trains }, "1-0"), "1-0 does not fit: you need 2 or 11.");
  const spent = [{ ...trains[0], dead: true }, trains[1], { ...trains[2], end: 11 }];
  assert.equal(why({ trains: spent }, "1-0"), "No tile is left for any train that is open to you.");
  assert.match(why({ only: "cover", trains: trains.slice(0, 2) }, "4-1"), /covered first.* 11/);
});

test("nobody is told of a win that their stand-in earned", () => {
  const table = (first, winners, sides = [[0], [1], [2], [3]]) => ({
    round: 3,
    winners,
    rules: { sides },
    players: ["Ada", "Ben", "Cy", "Di"].map((name, seat) => ({ taken: true, id: name, name, ...(!seat && first) })),
  });
  const titles = (state) => [0, 1, 2, null].map((seat) => plain(matchTitle({ ...state, seat })));
  const [away, back] = [{ replaced: true, bot: "medium" }, { replaced: true }];
  assert.deepEqual(titles(table({}, [0])), ["You win!", "Ada wins", "Ada wins", "Ada wins"]);
  assert.deepEqual(titles(table(away, [0])), Array(4).fill("Ada’s stand-in wins"));
  assert.deepEqual(titles(table(back, [0])), Array(4).fill("Ada’s seat wins"));
  assert.deepEqual(titles(table(away, [0, 1])), Array(4).fill("Ada’s stand-in and Ben share the win"));
  const partners = table(
    away,
    [0, 2],
    [
      [0, 2],
      [1, 3],
    ],
  );
  const pair = "Ada’s stand-in and Cy win";
  assert.deepEqual(titles(partners), [pair, pair, "You win!", pair]);
  assert.deepEqual(
    [0, 1, 2, null].map((seat) => hasWon({ ...partners, seat })),
    [false, false, true, false],
  );
  assert.equal(plain(endCause(partners)), "A bot stood in, so this is not a win for Ada.");
  assert.equal(endCause(table(away, [1])), "");
  assert.equal(plain(roundOutcome({ ...partners, seat: 0 }, { reason: "out", winner: 0 })), "Ada went out");
});

test("time left reads in the two units that matter", () => {
  assert.deepEqual([5, 60, 3725, 90000].map(timeLeft), ["0:05", "1:00", "1 h 2 min", "1 day"]);
  assert.deepEqual([3 * 86400 - 5, 3 * 86400 - 3601].map(timeLeft), ["3 days", "2 days"]);
});
