// The course of the match, a line for each side.

import { element, svgElement } from "../../lib/dom.js";
import { face } from "../../lib/faces.js";
import { gettext } from "../../lib/i18n.js";
import { plot } from "../../board/plot.js";
import { courseInWords, courseTitle } from "./summary.js";

/** @import {State} from "../../lib/protocol.js" */
/** @import {Course} from "./types.js" */

const MOST_NUMBERED = 13;

/** @param {State} state @param {Course} course */
export function chart(state, course) {
  const { low, high, rounds, lines } = plot(state, course);
  const numbers = Array.from({ length: rounds }, (_, index) => index + 1);
  const step = Math.ceil(rounds / MOST_NUMBERED);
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
  const ends = lines.map(({ seat, points }) => {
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
