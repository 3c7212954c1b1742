// A puzzle: answering it with a move or with seats, laying a train tile by tile, and stepping through an example.

import { find } from "../lib/dom.js";
import { requestJson } from "../lib/http.js";
import { gettext, ngettext } from "../lib/i18n.js";
import { paragraph } from "../lib/widgets.js";
import { PracticeTable } from "../board/practice/table.js";
import { hideVerdict, post, showVerdict } from "../board/practice/verdict.js";
import { spoken, story } from "../board/words.js";

/** @import {Frame, Scene} from "../board/practice/table.js" */
/** @typedef {{answer: string[], is_right: boolean, reasons: string[], frames: Frame[], ending: string, standing: string}} Verdict */

/** @type {{state: Scene, address: string, is_train: boolean}} */
const { state, address, is_train: isTrain } = JSON.parse(find("#puzzle-data").textContent ?? "");

/** The table after each tile of the train so far. @type {Frame[]} */
let laid = [];
/** @type {Frame[]} */
let example = [];
let ending = "";
let step = 0;

/** Only a puzzle whose answer is seats has this. @type {HTMLFieldSetElement | null} */
const holders = document.querySelector("#holders fieldset");
const boxes = [...(holders?.querySelectorAll("input") ?? [])];

const onMove = isTrain ? lay : (/** @type {string} */ move) => answer({ moves: [move] });
const table = await PracticeTable.open(state, { isOneTap: isTrain, onMove });

const chain = () => laid.at(-1)?.moves.slice(state.moves.length) ?? [];

/** @param {number} count */
const trainLength = (count) => ngettext("Your train has %(count)s tile.", "Your train has %(count)s tiles.", count);

function ask() {
  if (holders) {
    holders.disabled = false;
    return table.present({}, "");
  }
  const hadFocus = document.activeElement?.matches(":focus-visible");
  table.ask(laid.at(-1));
  find("#undo").hidden = !laid.length;
  find("#example").hidden = true;
  if (laid.length) {
    const isAtEnd = table.shown.legal.length === 1;
    table.say(`${trainLength(laid.length)} ${isAtEnd ? gettext("Nothing more fits.") : ""}`);
  }
  if (hadFocus && !document.activeElement?.matches("#undo:not([hidden])")) table.focusHand();
}

/** @param {string} move */
async function lay(move) {
  const query = new URLSearchParams([...chain(), move].map((each) => ["move", each]));
  const frame = await table.during(() => requestJson(`${address}/train?${query}`));
  if (!frame) return;
  laid.push(frame);
  ask();
}

/** @param {{moves: string[]} | {seats: number[]}} given */
async function answer(given) {
  /** @type {Verdict | null} */
  const verdict = await table.during(() => post(`${address}/answer`, given));
  if (verdict?.is_right) tell(verdict, "right", gettext("Right!"));
  else if (verdict) tell(verdict, "wrong", gettext("Not this time"));
}

async function showSolution() {
  const verdict = await table.during(() => post(`${address}/solution`));
  if (verdict) tell(verdict, "neither", gettext("The solution"));
}

/** @param {Verdict} verdict @param {Parameters<typeof showVerdict>[0]} tone @param {string} title */
function tell(verdict, tone, title) {
  const { is_right: isRight, reasons, standing } = verdict;
  ({ frames: example, ending } = verdict);
  find("#example").hidden = example.length < 2;
  for (const id of ["undo", "skip"]) find(`#${id}`).hidden = true;
  find("#show-solution").hidden = isRight;
  find("#once-more").hidden = tone === "right";
  if (tone !== "neither") find("#standing").textContent = standing;
  if (holders) {
    holders.disabled = true;
    for (const box of boxes) box.checked = verdict.answer.includes(box.value);
    table.say("");
  } else showStep(0);
  const lines = reasons.map((reason) => paragraph(reason));
  showVerdict(tone, title, lines);
}

/** @param {number} wanted */
function showStep(wanted) {
  if (!example[wanted]) return;
  step = wanted;
  const frame = example[step];
  const words = story({ ...state, ...frame, events: [] }, frame.moves.length - 1).map(spoken);
  if (step === example.length - 1) words.push(ending);
  else if (!step) words.push(gettext("Tap › to see how it could go on."));
  table.present(frame, isTrain ? trainLength(frame.moves.length - state.moves.length) : words.join(" "));
  find("#back").setAttribute("aria-disabled", String(!step));
  find("#forward").setAttribute("aria-disabled", String(step === example.length - 1));
}

/** @type {Record<string, () => unknown>} */
const actions = {
  undo() {
    laid.pop();
    ask();
  },
  done: () => answer({ moves: chain() }),
  back: () => showStep(step - 1),
  forward: () => showStep(step + 1),
  "show-solution": showSolution,
  "once-more"() {
    laid = [];
    ask();
    hideVerdict();
    find("#skip").hidden = false;
    if (holders) boxes[0].focus({ preventScroll: true });
    else table.focusHand();
  },
};
for (const [id, action] of Object.entries(actions)) {
  find(`#${id}`).addEventListener("click", () => table.isBusy || action());
}
holders?.form?.addEventListener("submit", (event) => {
  event.preventDefault();
  answer({ seats: boxes.filter((box) => box.checked).map((box) => Number(box.value)) });
});
ask();
table.showHand(".brief");
