// The chart of the scores through the match.

import { element, svgElement } from "../lib/dom.js";
import { face } from "../lib/faces.js";
import { gettext } from "../lib/i18n.js";
import { playerKind, playerName } from "../lib/names.js";
import { rich } from "../lib/widgets.js";
import { withMinus } from "../board/points.js";
import { scoreChart } from "../board/score-chart.js";
import { namesOf } from "../board/words.js";
import { changes, lengths, match, turningPoint } from "./source.js";

/** @import {Moment} from "../board/score-chart.js" */

const [LEFT, RIGHT, TOP, BOTTOM] = [46, 350, 10, 160];
const WIDTH = 360;
const LABEL_PX = 12.5;

/** Where a fraction of the chart lies in the drawing. @param {number} x */
const across = (x) => LEFT + x * (RIGHT - LEFT);
/** @param {number} y */
const down = (y) => TOP + y * (BOTTOM - TOP);

/** A round step that divides the scores into at most five bands. @param {number} highest */
function gridStep(highest) {
  const power = 10 ** Math.floor(Math.log10(highest / 5));
  return Math.max(1, ([1, 2, 5].find((times) => times * power * 5 >= highest) ?? 10) * power);
}

/** @param {string} heading @param {number[]} bySeat */
const padRow = (heading, bySeat) =>
  element(
    "tr",
    {},
    element("th", { scope: "row" }, heading),
    ...match.rules.sides.map(([seat]) => element("td", { class: "number" }, withMinus(bySeat[seat]))),
  );

/** @param {number} seat */
function legendName(seat) {
  const player = match.players[seat];
  const kind = player.bot && !player.id ? [" ", element("small", {}, playerKind(player))] : [];
  const name = element("span", {}, element("bdi", {}, playerName(match, seat)), ...kind);
  return element("span", { class: "legend-name" }, face(match, seat), name);
}

/** A table that opens on request. @param {string} title @param {(Node | string)[][]} headings @param {Node[]} rows */
export function tableByRound(title, headings, rows) {
  const head = headings.map((heading) => element("th", { scope: "col", class: "number" }, ...heading));
  const table = element(
    "table",
    { class: "list" },
    element("thead", {}, element("tr", {}, element("th", { scope: "col" }, gettext("Round")), ...head)),
    element("tbody", {}, ...rows),
  );
  const scroller = element("div", { class: "sideways", tabindex: 0, role: "group", "aria-label": title }, table);
  return element("details", {}, element("summary", {}, title), scroller);
}

/**
 * @param {HTMLElement} container
 * @param {(moment: Moment) => void} onPick
 * @returns {(moment: Moment) => void} Moves the cursor.
 */
export function drawScores(container, onPick) {
  const sides = match.rules.sides;
  const highest = Math.max(
    Math.min(5, match.rules.target ?? 5),
    ...match.scores,
    ...changes.flatMap(({ scores }) => scores),
  );
  const step = gridStep(highest);
  const ceiling = Math.ceil(highest / step) * step;
  const steps = [{ round: 1, move: 0, scores: match.scores.map(() => 0) }, ...changes];
  const plotted = scoreChart(
    match,
    steps.map(({ round, move, scores }) => ({ round, move, values: scores })),
    { lengths, low: 0, high: ceiling },
  );
  const xOf = (/** @type {Moment} */ moment) => across(plotted.xOf(moment));
  const yOf = (/** @type {number} */ score) => down(plotted.yOf(score));

  const label = gettext("Each player’s total through the match");
  const chart = svgElement("svg", {
    class: "score-chart",
    viewBox: `0 0 ${WIDTH} 188`,
    role: "img",
    "aria-label": label,
  });
  for (let score = 0; score <= ceiling; score += step) {
    chart.append(
      svgElement("path", { class: "rule", d: `M${LEFT} ${yOf(score)}H${RIGHT}` }),
      svgElement("text", { x: LEFT - 6, y: yOf(score), dy: "0.35em", "text-anchor": "end" }, String(score)),
    );
  }
  for (let round = 1; round <= lengths.length; round += plotted.numberEvery) {
    const x = xOf({ round, move: lengths[round - 1] / 2 });
    chart.append(
      svgElement("path", { class: "rule", d: `M${xOf({ round, move: 0 })} ${BOTTOM}v6` }),
      svgElement("text", { x, y: BOTTOM + 22, "text-anchor": "middle" }, String(round)),
    );
  }
  // The drawing shrinks with the screen, and its labels must not.
  new ResizeObserver(([{ contentRect }]) => {
    chart.style.fontSize = `${(LABEL_PX * WIDTH) / (contentRect.width || WIDTH)}px`;
  }).observe(container);
  const cursor = svgElement("path", { class: "cursor" });
  chart.append(cursor);
  if (turningPoint) chart.append(svgElement("path", { class: "turn", d: `M${xOf(turningPoint)} 1l5 5-5 5-5-5z` }));

  const legend = element("ul", { class: "legend" });
  plotted.lines.forEach(({ side, tint, points }) => {
    const line = points.map(([x, y]) => `${across(x)} ${down(y)}`);
    const look = `series series-${tint}`;
    chart.append(svgElement("path", { class: look, d: `M${line.join("L")}` }));
    const sample = svgElement("path", { class: look, d: "M1 4H29" });
    legend.append(
      element(
        "li",
        {},
        svgElement("svg", { viewBox: "0 0 30 8", "aria-hidden": "true" }, sample),
        element("span", {}, ...side.map(legendName)),
        element("b", {}, String(match.scores[side[0]])),
      ),
    );
  });

  chart.addEventListener("click", ({ clientX }) => {
    const { left, width } = chart.getBoundingClientRect();
    onPick(plotted.momentAt((((clientX - left) / width) * WIDTH - LEFT) / (RIGHT - LEFT)));
  });

  const pad = tableByRound(
    gettext("Points by round"),
    sides.map((side) => rich(namesOf(match, side))),
    match.pad.map((points, index) => padRow(String(index + 1), points)),
  );
  container.append(chart, legend, pad);
  if (match.rules.low_wins) {
    chart.before(element("p", { class: "helptext" }, gettext("The lowest total wins.")));
  }
  return (moment) => cursor.setAttribute("d", `M${xOf(moment)} ${TOP}V${BOTTOM}`);
}
