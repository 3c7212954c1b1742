// The dialog in which a round is written or corrected. Its keys are never drawn again while it is open, since a quick
// second tap on a control that has just appeared is ignored.

import { element, find, setText } from "../lib/dom.js";
import { gettext } from "../lib/i18n.js";
import { dialog, redraw, rich, write } from "../lib/widgets.js";
import { signed } from "../board/points.js";
import { createTile, tileLabel, tilesInPlay } from "../board/tile.js";
import { ask } from "./dialogs.js";
import { Draft } from "./draft.js";
import { worthOf } from "./projection.js";
import { kindName, roundName, scorersInWords, sideName } from "./words.js";

/** @import {Child} from "../lib/dom.js" */
/** @import {Pad} from "./pad.js" */

/** @type {Pad} */
let pad;
/** @type {Draft} */
let draft;
/** `isQuick`: it was opened by tapping a side, so a count is saved as it is tapped. */
let mode = { isQuick: false, isDuringHand: false, showsTiles: false, showsAllCounts: false };
/** Each brings a control up to date with the draft. @type {(() => void)[]} */
let refreshers = [];

const editor = dialog("editor");
const part = (/** @type {string} */ name) => find(`#editor-${name}`);

/**
 * @param {import("../lib/dom.js").Attributes} attributes
 * @param {() => unknown} act
 * @param {(() => boolean) | null} isPressed
 * @param {Child[]} children
 */
function control(attributes, act, isPressed, ...children) {
  const node = element("button", { type: "button", ...attributes, onclick: () => change(act) }, ...children);
  if (isPressed) refreshers.push(() => node.setAttribute("aria-pressed", `${isPressed()}`));
  return node;
}

/** @param {string} name @param {number} points */
const priced = (name, points) => [element("span", {}, name), " ", element("b", {}, signed(points))];

function sideButtons() {
  const { state, isForAll } = draft;
  const sides = state.sides.map((_, side) => {
    const name = element("span", {}, ...rich(sideName(state, side)));
    const number = isForAll && element("b");
    if (number) refreshers.push(() => setText(number, `${draft.numbers[side] ?? "–"}`));
    const isChosen = () => draft.side === side;
    return control({ "data-tint": side }, () => draft.choose(side), isChosen, name, " ", number);
  });
  if (isForAll || (mode.isQuick && draft.side !== null)) return sides;
  const nobody = element("span", {}, gettext("Nobody"));
  return [
    ...sides,
    control(
      { "data-tint": 7 },
      () => draft.choose(null),
      () => draft.side === null,
      nobody,
    ),
  ];
}

function bonusButtons() {
  const { guide } = draft.state;
  const bonuses = draft.offered.map(([kind, points]) =>
    control(
      {},
      () => draft.toggle(kind),
      () => draft.has(kind),
      ...priced(kindName(kind), points),
    ),
  );
  if (draft.isForAll) return bonuses;
  const addPass = () => draft.plays.push({ side: Number(draft.side), kind: "pass", number: 0 });
  if (guide.kinds.includes("pass"))
    bonuses.push(control({}, addPass, null, ...priced(kindName("pass"), guide.pass_bonus)));
  if (guide.asks_blocked || draft.offered.some(([kind]) => kind === "early")) {
    const toggle = () => (draft.isBlocked = !draft.isBlocked);
    bonuses.push(control({}, toggle, () => draft.isBlocked, gettext("Blocked")));
  }
  return bonuses;
}

/** @param {number} number */
function tapCount(number) {
  if (mode.isDuringHand) draft.plays.push({ side: Number(draft.side), kind: "count", number });
  else draft.set(number);
  if (mode.isQuick) save();
}

/** The counts that score, for a tile during the hand or for the last one. */
function countButtons() {
  const { guide } = draft.state;
  const worths = mode.isDuringHand ? guide.counts : guide.out_counts;
  const all = [...guide.counts.keys()].filter((count) => guide.counts[count]);
  const shown = [...(mode.isDuringHand ? [] : [0]), ...(mode.showsAllCounts ? all : guide.usual_counts)];
  const buttons = shown.map((count) => {
    const isChosen = mode.isDuringHand ? null : () => draft.number === count;
    const worth = worths[count] !== count && element("small", {}, ` ${signed(worths[count])}`);
    return control(
      {},
      () => tapCount(count),
      isChosen,
      count ? `${count}` : element("span", {}, gettext("No score")),
      worth,
    );
  });
  const hasMore = !mode.showsAllCounts && all.length > guide.usual_counts.length && !draft.state.traits.count_divided;
  const more = () => (mode.showsAllCounts = true);
  return [...buttons, hasMore && control({}, more, null, element("span", {}, gettext("More…")))];
}

const tileButtons = () =>
  tilesInPlay(draft.state.traits)
    .reverse()
    .map((tile) => {
      const isTapped = () => draft.tiles[draft.slot].has(tile);
      return control({ "aria-label": tileLabel(tile) }, () => draft.tapTile(tile), isTapped, createTile(tile));
    });

const playButtons = () =>
  draft.plays.map((play, index) => {
    const name = `${sideName(draft.state, play.side)} ${kindName(play.kind)}`.trim();
    const words = `${name} ${signed(worthOf(draft.state, draft.before, play))}`;
    const attributes = { "data-tint": play.side, "aria-label": gettext("Take back: %(points)s", { points: words }) };
    return control(attributes, () => draft.plays.splice(index, 1), null, element("span", {}, ...rich(words)));
  });

function question() {
  const { state, side, isForAll, isBare } = draft;
  const { kinds } = state.guide;
  if (side === null) return gettext("It was blocked, and nobody won.");
  const values = { name: sideName(state, side) };
  if (mode.isDuringHand) return gettext("What do the ends add up to?");
  if (isBare) return gettext("Points for %(name)s", values);
  if (isForAll) return gettext("Pips left: %(name)s", values);
  if (kinds.includes("round")) return gettext("Won by: %(name)s", values);
  if (kinds.includes("out")) return gettext("What did the ends add up to with the last tile?");
  return state.traits.leftovers === "everyone"
    ? gettext("Pips left in all hands")
    : gettext("Pips left in the others’ hands");
}

/** What the round will do to the totals. */
function outcome() {
  const { line, state, isForAll, isReady } = draft;
  if (!isReady || isForAll) return "";
  if (Math.min(...line.points) < 0) return gettext("Everyone back to zero");
  return line.is_refused ? gettext("The rules do not count some points") : scorersInWords(state, line.points);
}

function doneLabel() {
  if (draft.nextBlank !== undefined) return gettext("Next player");
  return draft.isReady && draft.written.open ? gettext("Save, and play on") : gettext("Done");
}

function refresh() {
  const { state, side, isBare } = draft;
  const { kinds } = state.guide;
  const isWon = side !== null;
  const isCounting = isWon && !isBare && (mode.isDuringHand || kinds.includes("out"));
  const isTyping = isWon && !isCounting && (isBare || kinds.includes("pips"));
  const shown = {
    stage: isWon && !isBare && kinds.includes("count"),
    number: isTyping,
    way: isTyping && !isBare,
    keys: isTyping && !mode.showsTiles,
    tiles: isTyping && mode.showsTiles,
    counts: isCounting,
    bonuses: isWon && !mode.isDuringHand,
    done: !(isCounting && mode.isQuick) || draft.isReady,
  };
  for (const [name, isShown] of Object.entries(shown)) part(name).hidden = !isShown;
  editor.dataset.tint = `${side ?? 7}`;
  redraw(part("counts"), [opened, isCounting, mode.isDuringHand, mode.showsAllCounts], () =>
    isCounting ? countButtons() : [],
  );
  redraw(part("tiles"), [opened, mode.showsTiles], () => (mode.showsTiles ? tileButtons() : []));
  redraw(part("plays"), [opened, draft.plays], playButtons);
  write(part("question"), question());
  write(part("outcome"), outcome());
  setText(part("number"), `${draft.number ?? 0}`);
  part("number").classList.toggle("blank", draft.number === null);
  setText(part("way"), mode.showsTiles ? gettext("Type it") : gettext("Add up tiles"));
  part("during").setAttribute("aria-pressed", `${mode.isDuringHand}`);
  part("end").setAttribute("aria-pressed", `${!mode.isDuringHand}`);
  setText(part("done-label"), doneLabel());
  part("done").setAttribute("aria-disabled", `${!draft.isReady && draft.nextBlank === undefined}`);
  for (const refresher of refreshers) refresher();
}

/** @param {() => unknown} act */
function change(act) {
  setText(part("error"), "");
  act();
  if (editor.open) refresh();
}

function save() {
  editor.close();
  if (JSON.stringify(draft.written) !== JSON.stringify(draft.base) || !draft.seen) pad.write(draft.write);
}

function done() {
  const next = draft.nextBlank;
  if (next === undefined) return draft.isReady && save();
  if (draft.number === null) draft.set(0);
  draft.choose(next);
}

async function takeOut() {
  const { round, seen, state } = draft;
  const points = scorersInWords(state, pad.view.lines.find(({ version }) => version === seen)?.points ?? []);
  const text = gettext("It has: %(points)s. The later ones move up.", { points });
  const title = gettext("%(round)s: take it out?", { round: roundName(state, round) });
  if ((await ask(title, text, [gettext("Take it out")])) === null) return;
  editor.close();
  pad.write({ round, seen, written: null, inherited: 0 });
}

/** @param {string} key As a keyboard names it. */
function press(key) {
  if (key === "Backspace") draft.erase();
  else if (key === "Delete") draft.set(null);
  else if (!draft.type(Number(key))) setText(part("error"), gettext("The most is %(most)s.", { most: draft.most }));
}

/** Counts the openings, so that each draws its own controls. */
let opened = 0;

/** @param {Pad} ofPad @param {{side?: number | null, round?: number}} what A side scores now, or a round is corrected. */
export function openEditor(ofPad, { side, round }) {
  pad = ofPad;
  draft = new Draft(pad, round ?? Number(pad.view.round), side);
  const isDuringHand = pad.state.guide.kinds.includes("count") && !draft.isBare && (draft.isOpen || draft.base.open);
  mode = { isQuick: !round, isDuringHand, showsTiles: false, showsAllCounts: false };
  refreshers = [];
  opened++;
  setText(part("title"), roundName(pad.state, draft.round));
  part("remove").hidden = !round;
  part("sides").classList.toggle("for-all", draft.isForAll);
  part("sides").replaceChildren(...sideButtons());
  part("bonuses").replaceChildren(...bonusButtons());
  editor.showModal();
  change(() => part("title").focus());
}

for (const key of part("keys").querySelectorAll("button")) key.onclick = () => change(() => press(key.value));
part("done").onclick = () => change(done);
part("remove").onclick = takeOut;
part("way").onclick = () => change(() => (mode.showsTiles = !mode.showsTiles));
part("during").onclick = () => change(() => (mode.isDuringHand = true));
part("end").onclick = () => change(() => (mode.isDuringHand = false));
editor.addEventListener("keydown", (event) => {
  if (event.ctrlKey || event.metaKey || event.altKey) return;
  const isDigit = /^(\d|Backspace|Delete)$/.test(event.key) && !part("number").hidden;
  const isEnter = event.key === "Enter" && !(event.target instanceof HTMLButtonElement);
  if (!isDigit && !isEnter) return;
  event.preventDefault();
  change(isEnter ? done : () => press(event.key));
  // Enter then means "Done", and does not press again the button that was last clicked.
  if (isDigit) part("title").focus();
});
