// What the table says about a turn, held against the engine's legal moves.

import assert from "node:assert/strict";
import { test } from "node:test";

import { advice, openNumbers, whyNot } from "../../static/js/board/advice.js";
import { TIPS, thoseTrue } from "../../static/js/room/play/tips.js";
import { story, tableInWords } from "../../static/js/board/words.js";
import { printedBy } from "./python.js";

const positions = [...printedBy("positions", "180"), ...printedBy("positions", "88", "more")];

const tipsBySurface = {};
for (const [surface, load] of Object.entries(TIPS)) tipsBySurface[surface] = (await load()).tips;
const tipsFor = (state) => thoseTrue(tipsBySurface[state.rules.surface](state));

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

const mayEndChain = ({ legal }) => legal.includes("done");
const onlyOnFoot = (state) => onlyOn(state, state.table.foot.tile);
/** The tile before this one was a double of mine, and nobody has moved since. */
function followsOwnDouble({ moves, movers, seat }) {
  const last = moves.findLastIndex((move) => move !== "draw");
  return movers[last] === seat && new Set(halves(moves[last].split("@")[0])).size === 1;
}

/** What each tip that names a move promises. */
const PROMISES = {
  lead: mustLeadOne,
  "free lead": mayLeadAny,
  draw: mustDraw,
  "draw once": mustDraw,
  pass: mustPass,
  match: (state) => placesIn(state).length > 0,
  cover: mayCover,
  again: (state) => followsOwnDouble(state) && state.options.after_double === "anywhere" && !mayEndChain(state),
  chain: (state) => mayStartOwn(state) && state.options.opening === "chain",
  done: mayEndChain,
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
  "get in",
  "pegs",
  "exactly",
  "marks",
  "love",
  "out for all",
  "out for one",
  "asleep",
  "pass bonus",
  "capicua",
  "chuchazo",
  "early",
  "engine",
  "foot",
  "double blank",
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
    [/Start with any/, mayLeadAny],
    [/Start with (\d.*)\./, (state, tile) => `${state.legal}` === tile],
    [/Cover/, mayCover],
    [/Start your own/, mayStartOwn],
    [/Lay a chain/, (state) => mayStartOwn(state) && state.options.opening === "chain"],
    [/Nothing more fits/, ({ legal }) => `${legal}` === "done"],
    [/Add a tile/, (state) => mayEndChain(state) && onlyOn(state, own(state))],
    [/play again/, (state) => followsOwnDouble(state) && placesIn(state).length > 0],
    [/needs one more/, (state) => onlyOnFoot(state) && state.table.foot.size - state.table.foot.filled === 1],
    [/needs (\d) more/, (state, n) => onlyOnFoot(state) && state.table.foot.size - state.table.foot.filled === +n],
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
    [/first turn stays on your own train, which needs (.*)/, areTheNumbersNeeded],
    [/all its toes first: you need a tile with (.*)/, areTheNumbersNeeded],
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
  const led = positions.filter(({ moves, rules }) => moves.length === 1 && !rules.count_divided);
  const isPuzzling = ({ count, points }) => count > 0 && count % 5 === 0 && !points[0];
  assert.ok(led.some(isPuzzling));
  for (const state of led)
    assert.equal(story(state)[0].text.includes("scores nothing"), isPuzzling(state), about(state));
});

test("no sentence of any game has a hole in it, or calls a move by its code", () => {
  for (const state of positions.filter((_, index) => index % 3 === 0)) {
    const last = story(state, Math.max(0, state.moves.length - 1)).map(({ text }) => text);
    const texts = [...tipsFor(state).map(({ text }) => text), ...last, tableInWords(state)];
    assert.doesNotMatch(texts.join(" "), /undefined|NaN|null|led done|@/, about(state));
  }
});

test("a tip about scoring is given only in a game that scores so", () => {
  const scoresSo = {
    count: ({ rules }) => `${rules.count_multiples}` === "5",
    "count after the lead": ({ rules }) => `${rules.count_multiples}` === "5",
    out: ({ options, rules }) => rules.scoreboard === "points" && options.pips_of !== "everyone",
    spinner: ({ options }) => ["all", "first"].includes(options.spinners),
  };
  for (const state of positions) {
    for (const { name } of tipsFor(state)) assert.ok(scoresSo[name]?.(state) ?? true, `${name}: ${about(state)}`);
  }
});
