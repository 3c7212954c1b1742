// Trying a mistake of the review again.

import { element, find } from "../lib/dom.js";
import { gettext } from "../lib/i18n.js";
import { paragraph, rich } from "../lib/widgets.js";
import { PracticeTable } from "../board/practice/table.js";
import { hideVerdict, post, showVerdict } from "../board/practice/verdict.js";
import { costInWords, judgementOf, moveName, reasonFor } from "../replay/choices.js";
import { roughly } from "../replay/figures.js";

/** @import {Frame, Scene} from "../board/practice/table.js" */
/** @import {Choice} from "../replay/choices.js" */
/** @typedef {{points: number, error: number, is_clear: boolean}} Difference */
/** @typedef {{over_played: Difference, under_best: Difference, reason: Choice["reason"]}} Weighing */

/**
 * @typedef {object} Verdict
 * @property {"best" | "played" | null} same_as
 * @property {Weighing | null} weighing
 * @property {boolean} is_right
 * @property {Choice} choice
 * @property {Record<string, Frame>} frames
 * @property {string} [standing] What the try means for the player, where tries are kept.
 */

/** @type {{state: Scene}} */
const { state } = JSON.parse(find("#replay-data").textContent ?? "");
const table = await PracticeTable.open(state, { onMove: tryMove });
const versions = [...find("#compare").querySelectorAll("button")];
/** @type {Verdict["frames"]} */
let frames = {};

/** @param {Verdict} verdict @returns {[Parameters<typeof showVerdict>[0], string]} */
function headline({ same_as: sameAs, weighing, is_right: isRight, standing }) {
  if (sameAs === "best") return ["right", gettext("You found the best move")];
  if (isRight) return ["right", gettext("About as good as the best move")];
  if (!weighing) return ["wrong", gettext("The same as the move played")];
  // A try that is kept is either right or wrong.
  if (standing) return ["wrong", gettext("Not this time")];
  const { points, is_clear: isClear } = weighing.over_played;
  if (!isClear) return ["neither", gettext("Too close to call")];
  return points > 0
    ? ["neither", gettext("Better than the move played")]
    : ["wrong", gettext("Worse than the move played")];
}

/** @param {Difference} difference */
function againstPlayed({ points, error, is_clear: isClear }) {
  if (!isClear) return gettext("It is not clearly better or worse than the move played.");
  const values = { amount: roughly(points, error) };
  return points > 0
    ? gettext("It beats the move played by %(amount)s.", values)
    : gettext("The move played beats it by %(amount)s.", values);
}

/** @param {Choice} choice @param {Weighing} weighing */
function againstBest(choice, { under_best: { points, is_clear: isClear }, reason }) {
  const values = { best: moveName(choice.best) };
  if (points <= 0) return gettext("It looks as good as the best move, %(best)s.", values);
  if (!isClear) return gettext("%(best)s might be better, but it is too close to call.", values);
  const why = reasonFor({ ...choice, reason }, gettext("your new move"));
  return `${gettext("The best move was %(best)s.", values)} ${why}`;
}

/** @param {Verdict} verdict */
function ofThisTime({ same_as: sameAs, weighing, choice }) {
  if (sameAs === "best") return reasonFor(choice);
  return weighing ? `${againstPlayed(weighing.over_played)} ${againstBest(choice, weighing)}` : judgementOf(choice);
}

/** @param {string} heading @param {string} words */
const row = (heading, words) => [element("h3", {}, ...rich(heading)), ...(words ? [paragraph(words)] : [])];

/** @param {string} tried */
async function tryMove(tried) {
  /** @type {Verdict | null} */
  const verdict = await table.during(() => post(`${location.pathname}/verdict`, { moves: [tried] }));
  if (!verdict) return;
  const { choice } = verdict;
  frames = verdict.frames;
  find("#compare").hidden = false;
  show("tried");
  const rows = row(gettext("This time: %(move)s", { move: moveName(tried) }), ofThisTime(verdict));
  if (verdict.same_as !== "played") {
    rows.push(...row(gettext("Played: %(move)s", { move: moveName(choice.played) }), costInWords(choice)));
  }
  if (verdict.standing) rows.push(paragraph(verdict.standing, "muted"));
  showVerdict(...headline(verdict), rows);
}

/** @param {string} version */
function show(version) {
  table.present(frames[version], moveName(frames[version].moves.at(-1) ?? ""));
  for (const button of versions) button.setAttribute("aria-pressed", String(button.dataset.show === version));
}

for (const button of versions) button.addEventListener("click", () => show(button.dataset.show ?? ""));
find("#done").addEventListener("click", () => tryMove("done"));
find("#once-more").addEventListener("click", () => {
  find("#compare").hidden = true;
  table.ask();
  hideVerdict();
  table.focusHand();
});
table.ask();
table.showHand("[data-table]");
