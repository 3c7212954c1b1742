// The result as a picture for other people. It has names and scores, and neither the room's code nor an address.

import { element, find } from "../lib/dom.js";
import { tintOf } from "../lib/faces.js";
import { gettext } from "../lib/i18n.js";
import { listOf } from "../lib/widgets.js";
import { sidesByResult } from "../board/outcome.js";
import { isWorthDrawing, plot } from "./chart.js";
import { courseTitle, fullName, matchesInWords, playInWords, tallyInWords } from "./summary.js";

/** @import {State} from "../lib/protocol.js" */
/** @import {Course, Headline, Play, Summary} from "./types.js" */
/** @typedef {CanvasRenderingContext2D} Pen */

const WIDTH = 1080;
const TALLEST = 2400;
const MARGIN = 90;
const INNER = WIDTH - 2 * MARGIN;
const [GOLD, IVORY, SOFT, SHADE] = ["#f5c95c", "#fcf8ec", "#cfe3d6", "#04140c59"];

const faces = element("img", { src: new URL("../../icons/faces.svg", import.meta.url).href });
/** If the faces cannot be loaded, the picture has plain discs. */
export const facesReady = faces.decode().catch(() => {});

/** @param {string} name */
const token = (name) => getComputedStyle(document.documentElement).getPropertyValue(name);

/** @param {number} tint */
function colourOf(tint) {
  const probe = document.body.appendChild(element("i", { "data-tint": tint }));
  const colour = getComputedStyle(probe).getPropertyValue("--tint");
  probe.remove();
  return colour;
}

/** @param {Pen} pen @param {string} colour @param {number} x @param {number} y @param {number} radius */
function disc(pen, colour, x, y, radius) {
  pen.fillStyle = colour;
  pen.beginPath();
  pen.arc(x, y, radius, 0, 2 * Math.PI);
  pen.fill();
}

/** @param {Pen} pen @param {string} colour @param {number[]} box Left, top, width and height. @param {number} [radius] */
function slab(pen, colour, [x, y, width, height], radius = 24) {
  const [right, bottom] = [x + width, y + height];
  pen.fillStyle = colour;
  pen.beginPath();
  pen.moveTo(x + radius, y);
  pen.arcTo(right, y, right, bottom, radius);
  pen.arcTo(right, bottom, x, bottom, radius);
  pen.arcTo(x, bottom, x, y, radius);
  pen.arcTo(x, y, right, y, radius);
  pen.fill();
}

/**
 * One line, made smaller until it fits.
 * @param {Pen} pen @param {string} text @param {number} x @param {number} y
 * @param {{size: number, colour?: string, width?: number, align?: CanvasTextAlign, font?: string}} how
 */
function say(pen, text, x, y, { size, colour = IVORY, width = INNER, align = "center", font = "--font" }) {
  pen.font = `600 ${size}px ${token(font)}`;
  pen.font = `600 ${size * Math.min(1, width / pen.measureText(text).width)}px ${token(font)}`;
  Object.assign(pen, { fillStyle: colour, textAlign: align, textBaseline: "middle" });
  pen.fillText(text, x, y);
}

/** @param {Pen} pen @param {State} state @param {number} seat @param {number} x @param {number} y @param {number} radius */
function drawFace(pen, state, seat, x, y, radius) {
  disc(pen, colourOf(tintOf(state, seat)), x, y, radius);
  if (!faces.naturalWidth) return;
  const size = 2 * radius;
  pen.save();
  pen.clip();
  const strip = (size * faces.naturalWidth) / faces.naturalHeight;
  pen.drawImage(faces, x - radius - size * state.players[seat].face, y - radius, strip, size);
  pen.restore();
}

// Each of these functions draws below `top`, and returns the y at which it ends.

/** @param {Pen} pen @param {State} state @param {Headline} headline @param {Summary["tally"]} tally @param {number} top */
function drawWinners(pen, state, { title, cause }, tally, top) {
  const winners = state.winners ?? [];
  const radius = Math.min(125, INNER / winners.length / 2.3);
  winners.forEach((seat, index) => {
    const x = WIDTH / 2 + (index - (winners.length - 1) / 2) * radius * 2.3;
    disc(pen, GOLD, x, top + radius, radius * 1.08);
    drawFace(pen, state, seat, x, top + radius, radius);
  });
  let y = top + 2 * radius + 85;
  say(pen, title, WIDTH / 2, y, { size: 96, colour: GOLD, font: "--font-display" });
  y += 15;
  if (cause) say(pen, cause, WIDTH / 2, (y += 66), { size: 34, colour: SOFT });
  const lead = tallyInWords(state, tally);
  if (tally && lead) {
    say(pen, lead, WIDTH / 2, (y += 72), { size: 46 });
    say(pen, matchesInWords(tally), WIDTH / 2, (y += 50), { size: 30, colour: SOFT });
  }
  return y + 66;
}

/** @param {Pen} pen @param {State} state @param {number} top */
function drawScores(pen, state, top) {
  const { scores, winners } = state;
  const sides = sidesByResult(state);
  const height = sides.length > 4 ? 64 : 92;
  slab(pen, SHADE, [MARGIN, top, INNER, height * sides.length + 24]);
  sides.forEach((side, index) => {
    const y = top + 12 + height * (index + 0.5);
    const colour = winners?.includes(side[0]) ? GOLD : IVORY;
    side.forEach((seat, at) => drawFace(pen, state, seat, MARGIN + 60 + at * height * 0.8, y, height * 0.37));
    const x = MARGIN + 48 + side.length * height * 0.8;
    const names = listOf(side.map((seat) => fullName(state, seat)));
    say(pen, names, x, y, { size: height * 0.46, colour, align: "left", width: WIDTH - MARGIN - 190 - x });
    say(pen, `${scores[side[0]]}`, WIDTH - MARGIN - 32, y, { size: height * 0.6, colour, align: "right", width: 140 });
  });
  return top + height * sides.length + 48;
}

/** @param {Pen} pen @param {State} state @param {Course} course @param {number} top */
function drawCourse(pen, state, course, top) {
  slab(pen, SHADE, [MARGIN, top, INNER, 300]);
  say(pen, courseTitle(state, course), MARGIN + 32, top + 42, { size: 28, colour: SOFT, align: "left" });
  for (const { side, tint, hasWon, points } of plot(state, course).lines) {
    const spots = points.map(([x, y]) => [MARGIN + 36 + x * (INNER - 90), top + 84 + y * 180]);
    Object.assign(pen, { strokeStyle: colourOf(tint), lineWidth: hasWon ? 8 : 5, lineJoin: "round", lineCap: "round" });
    pen.beginPath();
    for (const [x, y] of spots) pen.lineTo(x, y);
    pen.stroke();
    const [x, y] = spots[spots.length - 1];
    drawFace(pen, state, side[0], x, y, 22);
  }
  return top + 324;
}

/** In each of three rows, the pips as steps from the middle. @param {number} number */
function pipsOf(number) {
  const [one, two, three, four] = [[0], [-1, 1], [-1, 0, 1], [-1.1, -0.37, 0.37, 1.1]];
  const middle =
    number > 9 ? [two, three, four][number - 10] : number > 7 ? [two, three][number - 8] : number % 2 ? one : [];
  const outer = number > 9 ? four : number > 5 ? three : number > 3 ? two : number > 1 ? [1] : [];
  return [outer, middle, outer.map((step) => -step)];
}

/** @param {Pen} pen @param {State} state @param {Play} play @param {number} top */
function drawBestPlay(pen, state, play, top) {
  const [half, left] = [84, MARGIN + 32];
  slab(pen, SHADE, [MARGIN, top, INNER, half + 56]);
  slab(pen, IVORY, [left, top + 28, 2 * half, half], 12);
  slab(pen, "#8d8366", [left + half - 1, top + 38, 2, half - 20], 0);
  play.tile
    .split("-")
    .map(Number)
    .forEach((number, side) => {
      const [x, y] = [left + half * (side + 0.5), top + 28 + half / 2];
      pipsOf(number).forEach((row, at) => {
        for (const step of row) disc(pen, "#1d2320", x + step * 23, y + (at - 1) * 23, number > 9 ? 6.5 : 8);
      });
    });
  const x = left + 2 * half + 32;
  say(pen, gettext("Best play"), x, top + 46, { size: 28, colour: SOFT, align: "left" });
  say(pen, playInWords(state, play), x, top + 92, { size: 36, align: "left", width: WIDTH - MARGIN - 28 - x });
  return top + half + 80;
}

/** @param {number} height */
const newPen = (height) => /** @type {Pen} */ (element("canvas", { width: WIDTH, height }).getContext("2d"));

/** The canvas is cut to the height of its content. @param {State} state @param {Headline} headline @param {Summary} summary */
export function drawPicture(state, headline, { course, best_play: play, tally }) {
  const pen = newPen(TALLEST);
  const { site, game } = find("#after-match").dataset;
  say(pen, `${site} · ${game}`, WIDTH / 2, 100, { size: 36, colour: SOFT });
  let bottom = drawScores(pen, state, drawWinners(pen, state, headline, tally, 170));
  if (course && isWorthDrawing(state, course)) bottom = drawCourse(pen, state, course, bottom);
  if (play) bottom = drawBestPlay(pen, state, play, bottom);

  const height = Math.round(bottom + MARGIN - 24);
  const felt = newPen(height);
  const light = felt.createRadialGradient(WIDTH / 2, 290, 0, WIDTH / 2, 290, WIDTH);
  light.addColorStop(0, "#24744f");
  light.addColorStop(1, "#0d2b1e");
  felt.fillStyle = light;
  felt.fillRect(0, 0, WIDTH, height);
  Object.assign(felt, { strokeStyle: `${GOLD}88`, lineWidth: 3 });
  felt.strokeRect(32, 32, WIDTH - 64, height - 64);
  felt.drawImage(pen.canvas, 0, 0);
  return felt.canvas;
}
