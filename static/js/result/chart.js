// The course of the match, a line for each side.

import { element, svgElement } from "../lib/dom.js";
import { face } from "../lib/faces.js";
import { gettext } from "../lib/i18n.js";
import { scoreChart } from "../board/score-chart.js";
import { courseInWords, courseTitle } from "./summary.js";

/** @import {State} from "../lib/protocol.js" */
/** @import {Course} from "./types.js" */

/** The totals after each round, which the state has before the summary comes. @param {State} state @returns {Course | null} */
export function courseByRound({ pad, scores }) {
  if (pad.length < 2) return null;
  /** @param {number} rounds */
  const after = (rounds) =>
    scores.map((score, seat) => pad.slice(rounds).reduce((rest, points) => rest - points[seat], score));
  const ends = pad.map((_, index) => ({ round: index + 1, move: 1, values: after(index + 1) }));
  return { of: "totals", steps: [{ round: 1, move: 0, values: after(0) }, ...ends] };
}

/** A straight line says no more than the score, and many hands' pips make a tangle. @param {State} state @param {Course} course */
export const isWorthDrawing = ({ rules }, { of, steps }) =>
  steps.length > 2 && (of !== "pips" || rules.sides.length < 3);

/** The winners' lines come last, so that they lie on top. @param {State} state @param {Course} course */
export function plot(state, course) {
  const lastMoves = new Map(course.steps.map(({ round, move }) => [round, move]));
  const lengths = [...lastMoves.values()];
  // A line crosses a round in which nobody moved, too.
  const steps = course.steps.map((step, index) => (index && !lastMoves.get(step.round) ? { ...step, move: 1 } : step));
  const figures = steps.flatMap(({ values }) => values);
  const plotted = scoreChart(state, steps, { lengths, low: Math.min(0, ...figures), high: Math.max(1, ...figures) });
  plotted.lines.sort((a, b) => Number(a.hasWon) - Number(b.hasWon));
  return plotted;
}

/** @param {State} state @param {Course} course */
export function chart(state, course) {
  const { low, high, rounds, lines, numberEvery: step } = plot(state, course);
  const numbers = Array.from({ length: rounds }, (_, index) => index + 1);
  const rules = numbers
    .slice(0, -1)
    .filter((round) => round % step === 0)
    .map((round) => `M${round / rounds} 0V1`);
  const drawing = svgElement(
    "svg",
    { viewBox: "0 0 1 1", preserveAspectRatio: "none" },
    svgElement("path", { class: "grid", d: `M0 0H1M0 1H1${rules.join("")}` }),
    ...lines.map(({ tint, hasWon, points }) =>
      svgElement("polyline", { "data-tint": tint, class: hasWon && "ahead", points: points.join(" ") }),
    ),
  );
  const ends = lines.map(({ side: [seat], points }) => {
    const end = face(state, seat);
    end.style.top = `${100 * points[points.length - 1][1]}%`;
    return end;
  });
  /** @param {string} kind @param {(string | number)[]} labels */
  const axis = (kind, labels) =>
    element("div", { class: kind }, ...labels.map((text) => element("span", {}, `${text}`)));
  const captions = numbers.map((round) =>
    rounds < 4 ? gettext("Round %(round)s", { round }) : round % step ? "" : round,
  );
  return element(
    "section",
    { class: "course" },
    element("h3", {}, courseTitle(state, course)),
    element(
      "div",
      { class: lines.length > 4 ? "chart crowded" : "chart", role: "img", "aria-label": courseInWords(state, course) },
      axis("scale", [high, low]),
      element("div", { class: "lines" }, drawing, ...ends),
      rounds > 1 && axis("rounds", captions),
    ),
  );
}
