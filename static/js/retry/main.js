// Trying a mistake of the review again.

import { element, find } from "../lib/dom.js";
import { gettext } from "../lib/i18n.js";
import { paragraph, rich } from "../lib/widgets.js";
import { PracticeTable } from "../board/practice/table.js";
import { hideVerdict, post, showVerdict } from "../board/practice/verdict.js";
import { figure, judgementOf, moveName } from "../replay/choices.js";

/** @import {Frame, Scene} from "../board/practice/table.js" */
/** @import {Choice} from "../replay/choices.js" */
/** @typedef {{points: number, error: number, is_clear: boolean}} Difference */
/** @typedef {{over_played: Difference, under_best: Difference, reason: Choice["reason"]}} Weighing */
/** @typedef {{same_as: "best" | "played" | null, weighing: Weighing | null, choice: Choice, frames: Record<string, Frame>}} Verdict */

/** @type {{state: Scene}} */
const { state } = JSON.parse(find("#replay-data").textContent ?? "");
const table = await PracticeTable.open(state, { onMove: tryMove });
const versions = [...find("#compare").querySelectorAll("button")];
/** @type {Verdict["frames"]} */
let frames = {};

/** @param {Difference} difference */
const figures = ({ points, error }) => ({ cost: figure(Math.abs(points)), error: figure(error) });

/** @param {Verdict} verdict @returns {[Parameters<typeof showVerdict>[0], string]} */
function headline({ same_as: sameAs, weighing }) {
  if (sameAs === "best") return ["right", gettext("You found the best move")];
  if (!weighing) return ["wrong", gettext("The same as the move played")];
  const { points, is_clear: isClear } = weighing.over_played;
  if (!isClear) return ["neither", gettext("Not clearly better than the move played")];
  return points > 0
    ? ["neither", gettext("Better than the move played")]
    : ["wrong", gettext("Worse than the move played")];
}

/** @param {Difference} difference */
function againstPlayed(difference) {
  const values = figures(difference);
  if (!difference.is_clear) {
    const gap = figure(difference.points, true);
    return gettext("Against the move played it is %(gap)s ± %(error)s: too close to call.", { ...values, gap });
  }
  return difference.points > 0
    ? gettext("It beats the move played by %(cost)s ± %(error)s points.", values)
    : gettext("The move played beats it by %(cost)s ± %(error)s points.", values);
}

/** @param {Verdict} verdict @param {string} tried */
function ofThisTime({ same_as: sameAs, weighing, choice }, tried) {
  if (sameAs === "best") return againstPlayed({ points: choice.cost, error: choice.error, is_clear: true });
  if (!weighing) return judgementOf(choice);
  const { points, error, is_clear: mistake } = weighing.under_best;
  const judged = { ...choice, played: tried, cost: points, error, mistake, reason: weighing.reason };
  const againstBest =
    points > 0
      ? judgementOf(judged, gettext("your new move"))
      : gettext("It looks as good as the review’s best move, %(best)s.", { best: moveName(choice.best) });
  return `${againstPlayed(weighing.over_played)} ${againstBest}`;
}

/** @param {string} heading @param {string} words */
const row = (heading, words) => [element("h3", {}, ...rich(heading)), paragraph(words)];

/** @param {string} tried */
async function tryMove(tried) {
  /** @type {Verdict | null} */
  const verdict = await table.during(() => post(`${location.pathname}/verdict`, { moves: [tried] }));
  if (!verdict) return;
  const { choice } = verdict;
  frames = verdict.frames;
  find("#compare").hidden = false;
  show("tried");
  const rows = row(gettext("This time: %(move)s", { move: moveName(tried) }), ofThisTime(verdict, tried));
  if (verdict.same_as !== "played") {
    rows.push(...row(gettext("Played: %(move)s", { move: moveName(choice.played) }), judgementOf(choice)));
  }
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
