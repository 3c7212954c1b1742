// The replay page: moving through the match by buttons, keys and the slider.

import { element, find } from "../lib/dom.js";
import { persistently } from "../lib/http.js";
import { gettext } from "../lib/i18n.js";
import { asPlayed } from "../lib/names.js";
import { clamp } from "../lib/numbers.js";
import { wants } from "../lib/storage.js";
import { write } from "../lib/widgets.js";
import { loadBoard } from "../board/board.js";
import { endCause, matchTitle } from "../board/outcome.js";
import { namesOf } from "../board/words.js";
import { drawScores } from "./chart.js";
import { showChoice, showMoment } from "./position.js";
import { startReview } from "./review.js";
import { labelledMatch, lengths, loadRound, match, turningPoint } from "./source.js";

/** @import {Moment} from "../board/score-chart.js" */
/** @import {Choice} from "./choices.js" */

await loadBoard(match.rules);

const STEP_MS = 1100;
const ADDRESS_MS = 250;

const board = find("#board");
const slider = /** @type {HTMLInputElement} */ (find("#move"));
const roundPicker = /** @type {HTMLSelectElement} */ (find("#round"));
const versions = [...find("#compare").querySelectorAll("button")];
const moveCursor = drawScores(find("#scores"), go);

const START = { round: 1, move: 0 };
const opening = turningPoint ? { round: turningPoint.round, move: turningPoint.move } : START;

let moment = opening;
/** @type {Choice[]} */
let choices = [];
/** @type {{choice: Choice, version: string} | null} */
let compared = null;
let running = 0;
let addressTimer = 0;

const lastMove = () => lengths[moment.round - 1];
const isAtEnd = () => moment.round === lengths.length && moment.move === lastMove();

async function draw() {
  const wanted = moment;
  const { round, move } = wanted;
  roundPicker.selectedIndex = round - 1;
  slider.max = String(lastMove());
  slider.value = String(move);
  slider.setAttribute("aria-valuetext", gettext("Move %(move)s of %(total)s", { move, total: lastMove() }));
  find("#progress").textContent = `${move} / ${lastMove()}`;
  find("#back").setAttribute("aria-disabled", String(round === 1 && !move));
  find("#forward").setAttribute("aria-disabled", String(isAtEnd()));
  find("#turning-point").classList.toggle("here", round === opening.round && move === opening.move && !compared);
  find("#compare").hidden = !compared;
  for (const button of versions) button.setAttribute("aria-pressed", String(button.dataset.show === compared?.version));
  moveCursor(wanted);

  const load = async () => (wanted === moment ? loadRound(round) : null);
  /** @param {string} problem */
  const halt = (problem) => {
    if (wanted !== moment) return;
    run(false);
    write(find("#caption"), problem);
  };
  const played = await persistently(load, halt).catch((/** @type {Error} */ error) => halt(error.message));
  if (!played || wanted !== moment) return;
  const reviewed = choices.find((choice) => choice.round === round && choice.move === move - 1);
  if (compared) showChoice(played, compared.choice, compared.version);
  else showMoment(played, wanted, reviewed);
  board.dataset.moment = `${round}.${move}`;
  if (round < lengths.length) loadRound(round + 1);
}

/** @param {Moment} wanted @param {typeof compared} comparison */
function show(wanted, comparison) {
  const round = clamp(wanted.round, 1, lengths.length);
  moment = { round, move: clamp(wanted.move, 0, lengths[round - 1]) };
  compared = comparison;
  // Safari limits how often the address may change.
  clearTimeout(addressTimer);
  addressTimer = setTimeout(() => history.replaceState(null, "", `#${moment.round}.${moment.move}`), ADDRESS_MS);
  draw();
}

/** @param {Moment} wanted */
function go(wanted) {
  run(false);
  show(wanted, null);
}

/** The next moment or the one before, across the ends of rounds. @param {1 | -1} way */
function neighbour(way) {
  const { round, move } = moment;
  const leaves = way > 0 ? move === lastMove() && round < lengths.length : !move && round > 1;
  return leaves ? { round: round + way, move: way > 0 ? 0 : Infinity } : { round, move: move + way };
}

/** @param {boolean} on */
function run(on) {
  clearInterval(running);
  running = 0;
  find("#run").setAttribute("aria-pressed", String(on));
  if (!on) return;
  const advance = () => {
    show(isAtEnd() ? START : neighbour(1), null);
    if (isAtEnd()) run(false);
  };
  running = setInterval(advance, STEP_MS);
  advance();
}

/** @param {Choice} choice @param {string} version */
function compare(choice, version) {
  run(false);
  show({ round: choice.round, move: choice.move + Number(version === "played") }, { choice, version });
}

function followAddress() {
  const [, round, move = "0"] = /^#(\d+)(?:\.(\d+))?$/.exec(location.hash) ?? [];
  if (round) go({ round: Number(round), move: Number(move) });
  else draw();
}

/** @type {Record<string, () => void>} */
const steps = {
  "to-start": () => go(START),
  "to-turning-point": () => go(opening),
  first: () => go({ ...moment, move: 0 }),
  back: () => go(neighbour(-1)),
  run: () => run(!running),
  forward: () => go(neighbour(1)),
  last: () => go({ ...moment, move: Infinity }),
};
/** @type {Record<string, () => void>} */
const keys = { Home: steps.first, ArrowLeft: steps.back, ArrowRight: steps.forward, End: steps.last };

for (const [id, action] of Object.entries(steps)) find(`#${id}`).addEventListener("click", action);
for (const button of versions) {
  button.addEventListener("click", () => compared && compare(compared.choice, button.dataset.show ?? ""));
}
slider.addEventListener("input", () => go({ ...moment, move: slider.valueAsNumber }));
roundPicker.addEventListener("change", () => go({ round: roundPicker.selectedIndex + 1, move: 0 }));
addEventListener("hashchange", followAddress);
addEventListener("keydown", (event) => {
  const { key, target } = event;
  const hasOwnKeys = target instanceof Element && target.closest("select, .sideways");
  if (!(key in keys) || hasOwnKeys || event.altKey || event.ctrlKey || event.metaKey) return;
  event.preventDefault();
  if (event.shiftKey && key.startsWith("Arrow")) go({ round: moment.round + (key === "ArrowLeft" ? -1 : 1), move: 0 });
  else keys[key]();
});

roundPicker.append(
  ...lengths.map((_, index) => element("option", {}, gettext("Round %(round)s", { round: index + 1 }))),
);
board.classList.toggle("coloured", match.rules.set > 6);
board.classList.toggle("numerals", wants("numerals"));
board.dataset.surface = match.rules.surface;
write(find("#outcome"), `${matchTitle(labelledMatch)}. ${endCause(match)}`);
if (turningPoint) {
  const reason = turningPoint.words
    .split("%(name)s")
    .join(namesOf(asPlayed(labelledMatch, turningPoint.round), turningPoint.seats));
  write(find("#turning-reason"), reason);
}
followAddress();
startReview({
  onReady(reviewed) {
    choices = reviewed;
    draw();
  },
  onPick(choice) {
    compare(choice, "best");
    find('[data-show="best"]').focus({ preventScroll: true });
    board.scrollIntoView({ block: "start" });
  },
});
