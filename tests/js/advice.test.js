// What the table says about a turn, held against the engine's legal moves.

import assert from "node:assert/strict";
import { test } from "node:test";

import { advice, openNumbers, whyNot } from "../../static/js/play/advice.js";
import { tipsFor } from "../../static/js/play/tips.js";
import { story } from "../../static/js/room/words.js";
import { printedBy } from "./python.js";

const positions = printedBy("positions", "180");

const plain = (text) => text.replace(/[\u2068\u2069]/g, "");
const halves = (tile) => tile.split("-").map(Number);
const tilesIn = ({ legal }) => legal.filter((move) => move.includes("-")).map((move) => move.split("@")[0]);
const placesIn = ({ legal }) => legal.flatMap((move) => move.split("@")[1] ?? []);
const train = ({ table }, id) => table.trains.find((each) => each.id === id);
const own = ({ seat }) => `s${seat}`;
const about = ({ moves, legal, hand }) => JSON.stringify({ moves, legal, hand });

const mustDraw = ({ legal }) => `${legal}` === "draw";
const mustPass = ({ legal }) => `${legal}` === "pass";
const mustLeadOne = ({ moves, legal, hand }) => !moves.length && legal.length === 1 && hand.includes(legal[0]);
const mayLeadAny = ({ legal, hand }) => hand.every((tile) => legal.includes(tile));
const onlyOn = (state, id) => `${[...new Set(placesIn(state))]}` === id;
const mayCover = (state) => onlyOn(state, state.table.open_double);
const mayStartOwn = (state) => onlyOn(state, own(state)) && !state.moves.some((move) => move.endsWith(own(state)));

/** What each tip that names a move promises. */
const PROMISES = {
  lead: mustLeadOne,
  "free lead": mayLeadAny,
  draw: mustDraw,
  "draw once": mustDraw,
  pass: mustPass,
  match: (state) => placesIn(state).length > 0,
  cover: mayCover,
  "cannot cover": (state) => state.table.open_double && (mustDraw(state) || mustPass(state)),
  "train draw": mustDraw,
  "train pass": mustPass,
  "own train": mayStartOwn,
  "my mark": (state) => placesIn(state).includes(own(state)) && train(state, own(state)).marked,
  mark: (state) => placesIn(state).some((id) => id !== own(state) && train(state, id).marked),
  public: (state) => placesIn(state).some((id) => id.startsWith("p")),
};
const NAME_NO_MOVE = [
  "count",
  "count after the lead",
  "spinner",
  "double",
  "double count",
  "teams",
  "out",
  "dead",
  "low",
];

test("a tip names only moves that are legal", () => {
  assert.ok(positions.length > 5000);
  const given = new Set();
  for (const state of positions) {
    for (const { name } of tipsFor(state)) {
      given.add(name);
      if (!NAME_NO_MOVE.includes(name)) assert.ok(PROMISES[name](state), `${name}: ${about(state)}`);
    }
  }
  assert.deepEqual([...given].sort(), [...Object.keys(PROMISES), ...NAME_NO_MOVE].sort());
});

test("off turn, no tip names a move", () => {
  for (const state of positions) {
    for (const { name } of tipsFor({ ...state, legal: [] })) assert.ok(NAME_NO_MOVE.includes(name), name);
  }
});

/** Holds each sentence against its pattern's claim, and every pattern must come up. */
function checkSentences(claims, cases) {
  const used = new Set();
  for (const { text, state, tile } of cases) {
    const [pattern, holds] = claims.find(([each]) => each.test(text)) ?? assert.fail(`Unchecked: ${text}`);
    used.add(pattern);
    if (!holds(state, pattern.exec(text)[1], tile)) assert.fail(`${text} ${about(state)}`);
  }
  assert.deepEqual(
    claims.map(([pattern]) => pattern).filter((pattern) => !used.has(pattern)),
    [],
  );
}

test("the advice beside the hand is what must be done", () => {
  const claims = [
    [/draw a tile/, mustDraw],
    [/pass/, mustPass],
    [/Lead any/, mayLeadAny],
    [/Lead (.*)\./, (state, tile) => `${state.legal}` === tile],
    [/Cover/, mayCover],
    [/Start your own/, mayStartOwn],
    [/^$/, (state) => placesIn(state).length > 0],
  ];
  checkSentences(
    claims,
    positions.map((state) => ({ state, text: advice(state) })),
  );
});

const isSpent = ({ table }, number) => table.trains?.some(({ end, dead }) => dead && end === number);

/** Exactly the tiles with one of these numbers can be played, and a tile with each is still to be had. */
function areTheNumbersNeeded(state, listed) {
  const numbers = listed.match(/\d+/g).map(Number);
  const fits = (tile) => halves(tile).some((half) => numbers.includes(half));
  return (
    !numbers.some((number) => isSpent(state, number)) &&
    state.hand.every((tile) => fits(tile) === tilesIn(state).includes(tile))
  );
}

/** The owners of the trains that a tile fits, if none of those is marked. */
function closedOwners(state, tile) {
  const fitting = state.table.trains.filter(({ end }) => halves(tile).includes(end));
  const isClosed = ({ id, marked }) => id.startsWith("s") && id !== own(state) && !marked;
  return fitting.every(isClosed) ? fitting.map(({ id }) => state.players[id.slice(1)].name) : [];
}

test("the reason why a tile cannot be played is true", () => {
  const claims = [
    [/must open with (.*)\./, (state, tile) => `${state.legal}` === tile],
    [/covered first, and that takes (.*)/, (state, n) => state.table.open_double && areTheNumbersNeeded(state, n)],
    [/first tile goes on your own train, and needs (.*)/, areTheNumbersNeeded],
    [/fits only (.)’s train, which is not marked/, (state, name, tile) => `${closedOwners(state, tile)}` === name],
    [/fits only other players’ trains/, (state, _, tile) => closedOwners(state, tile).length > 1],
    [/does not fit: you need (.*)/, areTheNumbersNeeded],
  ];
  const refused = (state) => state.hand.filter((tile) => !tilesIn(state).includes(tile));
  checkSentences(
    claims,
    positions.flatMap((state) => refused(state).map((tile) => ({ state, tile, text: plain(whyNot(state, tile)) }))),
  );
});

test("the numbers that are read out on my turn are those that can be played", () => {
  for (const state of positions.filter((each) => !advice(each))) {
    assert.ok(areTheNumbersNeeded(state, `${openNumbers(state)}`), about(state));
  }
});

test("a lead is explained exactly when it makes a multiple of five and scores nothing", () => {
  const led = positions.filter(({ moves }) => moves.length === 1);
  const isPuzzling = ({ count, points }) => count > 0 && count % 5 === 0 && !points[0];
  assert.ok(led.some(isPuzzling));
  for (const state of led)
    assert.equal(story(state)[0].text.includes("scores nothing"), isPuzzling(state), about(state));
});
