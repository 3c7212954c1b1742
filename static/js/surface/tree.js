// The table of a line game.

import { element } from "../lib/dom.js";
import { gettext } from "../lib/i18n.js";
import { TARGET, cameraFor, centredOn, clamp, halfToFit, largestHalf } from "./camera.js";
import { revealNewest, shows, spread, toScreen } from "./camera.js";
import { ZOOM_STEP, watchGestures } from "./gestures.js";
import { boxAround } from "./joints.js";
import { emptyLayout, extend, frameFor, freeSidesOf, portAt, preview } from "./layout.js";
import { halvesOf, labelledTile, playsIn, turnTile } from "./tile.js";

/** @import {Camera, Point} from "./camera.js" */
/** @import {Layout} from "./layout.js" */
/** @import {Scene, View} from "./surface.js" */

// The world is drawn at this many pixels to a half, then scaled as one.
const UNIT = 40;
// In halves, from a target's centre: enough to cover the half that it adjoins.
const TAP_REACH = 1.6;

/** @param {HTMLElement} node @param {Point} point @param {number} scale */
function moveTo(node, { x, y }, scale) {
  node.style.transform = `translate(${x * scale}px, ${y * scale}px)`;
}

/** @returns {View} */
export function createTree() {
  const world = element("div", { class: "tree-world" });
  const numbers = element("div", { "aria-hidden": "true" });
  /** @param {string} sign @param {string} label @param {() => void} onclick */
  const control = (sign, label, onclick) =>
    element("button", { type: "button", class: `zoom-${sign}`, "aria-label": label, title: label, onclick });
  const controls = element(
    "div",
    { class: "tree-zoom" },
    control("out", gettext("Zoom out"), () => zoom(1 / ZOOM_STEP)),
    control("in", gettext("Zoom in"), () => zoom(ZOOM_STEP)),
    control("fit", gettext("Show the whole table"), fit),
  );
  const label = gettext("Table. Plus and minus zoom, the arrows pan, and zero shows it all.");
  const root = element("div", { class: "tree", role: "group", tabindex: 0, "aria-label": label });
  root.append(world, numbers, controls);
  watchGestures(root, { pan, zoom, fit, tap });

  /** @type {Map<string, HTMLElement>} */
  const tiles = new Map();
  /** @type {Layout[]} */
  let history = [];
  /** @type {string[]} */
  let laid = [];
  /** @type {Scene["size"]} */
  let size = { width: 0, height: 0 };
  let layout = emptyLayout(frameFor(size), "");
  let automatic = cameraFor([], size);
  /** @type {Camera | null} The player's own, once they pan or zoom. */
  let chosen = null;
  /** @type {(Point & {button: HTMLElement})[]} */
  let anchors = [];
  /** Each open end's number, by the end. @type {Map<string, Point & {dx: number, dy: number, badge: HTMLElement}>} */
  let ends = new Map();
  const camera = () => chosen ?? automatic;

  /** @param {Camera} wanted */
  function look({ x, y, half }) {
    const box = boxAround(layout.poses);
    chosen = { x: clamp(x, box.left, box.right), y: clamp(y, box.top, box.bottom), half };
    aim();
  }

  /** @param {number} dx @param {number} dy */
  function pan(dx, dy) {
    const { x, y, half } = camera();
    look({ x: x - dx / half, y: y - dy / half, half });
  }

  /** @param {number} factor @param {Point} at Stays where it is on screen. */
  function zoom(factor, at = { x: size.width / 2, y: size.height / 2 }) {
    if (!laid.length) return;
    const before = camera();
    const least = Math.min(automatic.half, halfToFit(boxAround(layout.poses), size));
    const half = clamp(before.half * factor, least, largestHalf(size) * 1.6);
    if (half === least) return fit();
    const shift = 1 / before.half - 1 / half;
    look({ x: before.x + (at.x - size.width / 2) * shift, y: before.y + (at.y - size.height / 2) * shift, half });
  }

  function fit() {
    const box = boxAround(layout.poses);
    chosen = shows(automatic, size, box) ? null : centredOn(box, halfToFit(box, size));
    if (!chosen && controls.contains(document.activeElement)) root.focus();
    aim();
  }

  /** People tap the open end itself as often as the target beside it. @param {Point} at */
  function tap(at) {
    const distances = anchors.map((anchor) => {
      const { x, y } = toScreen(camera(), size, anchor);
      return Math.hypot(x - at.x, y - at.y) / camera().half;
    });
    const least = Math.min(...distances);
    if (least < TAP_REACH) anchors[distances.indexOf(least)].button.click();
  }

  function aim() {
    const loose = chosen !== null || !shows(automatic, size, boxAround(layout.poses));
    root.classList.toggle("loose", loose);
    root.classList.toggle("steered", chosen !== null);
    moveTo(world, toScreen(camera(), size, { x: 0, y: 0 }), 1);
    world.style.transform += ` scale(${camera().half / UNIT})`;
    root.style.setProperty("--ring", `${Math.max(camera().half - 2, 26)}px`);
    aimNumbers();
    const wanted = anchors.map((anchor) => toScreen(camera(), size, anchor));
    const buttons = (chosen ? [0.5, 1.5, 2.5] : [0.5]).map((nth) => ({
      x: size.width - 4 - nth * TARGET,
      y: size.height - 4 - TARGET / 2,
    }));
    spread(wanted, size, loose ? buttons : []).forEach((spot, index) => {
      const { button } = anchors[index];
      const [dx, dy] = [wanted[index].x - spot.x, wanted[index].y - spot.y];
      moveTo(button, spot, 1);
      button.classList.toggle("afar", Math.hypot(dx, dy) > TARGET / 2);
      button.style.setProperty("--towards", `${Math.atan2(dy, dx)}rad`);
    });
  }

  /** They keep their size as the tiles shrink, and one whose end is out of view waits at that edge. */
  function aimNumbers() {
    const side = clamp(camera().half * 0.72, 22 * (size.zoom ?? 1), 44);
    numbers.style.setProperty("--badge", `${side}px`);
    const edge = side / 2 + 2;
    for (const end of ends.values()) {
      const tip = toScreen(camera(), size, end);
      const [x, y] = [tip.x + end.dx * (edge + 1), tip.y + end.dy * (edge + 1)];
      moveTo(end.badge, { x: clamp(x, edge, size.width - edge), y: clamp(y, edge, size.height - edge) }, 1);
    }
  }

  /** Lays out only what is new since the last time. @param {Scene} scene */
  function layOut({ state }) {
    const plays = playsIn(state.moves);
    const empty = emptyLayout(frameFor(size), state.options.spinners);
    const isSameTable = empty.frame === layout.frame && empty.spinners === layout.spinners;
    let kept = 0;
    while (isSameTable && kept < laid.length && laid[kept] === plays[kept]) kept++;
    history = history.slice(0, kept);
    for (const play of plays.slice(kept)) history.push(extend(history.at(-1) ?? empty, play));
    layout = history.at(-1) ?? empty;
    laid = plays;
    automatic = cameraFor(history, size);
    if (!kept) chosen = null;
    else if (chosen && plays.length > kept && !shows(chosen, size, boxAround(layout.poses.slice(-1)))) {
      chosen = revealNewest(chosen, size, layout);
    }
  }

  function drawTiles() {
    for (const [tile, node] of tiles) {
      if (layout.pieces.some((piece) => piece.tile === tile)) continue;
      node.remove();
      tiles.delete(tile);
    }
    layout.pieces.forEach(({ tile, inner, outer }, index) => {
      const { x, y, dx, dy, rx, ry } = layout.poses[index];
      const node = tiles.get(tile) ?? labelledTile(tile);
      turnTile(node, { first: dx + dy > 0 ? inner : outer, vertical: ry > rx });
      moveTo(node, { x: x - rx, y: y - ry }, UNIT);
      node.classList.toggle("last", index === laid.length - 1);
      if (tiles.has(tile)) return;
      tiles.set(tile, node);
      world.append(node);
    });
  }

  /** @param {string} tile @param {number[]} numbers */
  const openingOn = (tile, numbers) =>
    layout.openings.find(({ piece, number }) => layout.pieces[piece].tile === tile && numbers.includes(number));

  /** @param {Scene} scene */
  function drawEnds({ state }) {
    const before = ends;
    ends = new Map();
    // Only the server knows what an unconfirmed move has done to the end that it was played on.
    const unsettled = state.moves[state.movers.length]?.split("@")[1];
    for (const { tile, number, worth } of state.table?.ends ?? []) {
      if (tile === unsettled) continue;
      freeSidesOf(layout, tile, number).forEach((opening, index) => {
        const { x, y, dx, dy } = portAt(layout, opening);
        const key = `${tile} ${opening.slot}`;
        const badge = before.get(key)?.badge ?? element("span", { class: "end-number" }, `${number}`);
        // A double with two free sides is counted once.
        const counted = index ? 0 : worth;
        badge.classList.toggle("uncounted", state.count !== null && counted < number);
        badge.classList.toggle("twice", state.count !== null && counted > number);
        badge.classList.toggle("downward", dy > 0);
        badge.classList.toggle("leftward", dx < 0);
        ends.set(key, { x: x + dx / 2, y: y + dy / 2, dx, dy, badge });
      });
    }
    for (const [key, { badge }] of before) if (!ends.has(key)) badge.remove();
  }

  /** Where the joining half of a tile would lie. @param {string} place @param {Scene} scene @returns {Point & {number?: number}} */
  function anchorFor(place, { state, tile }) {
    const fitting = tile ?? state.legal.find((move) => move.endsWith(`@${place}`))?.split("@")[0] ?? place;
    const opening = place ? openingOn(place, halvesOf(fitting)) : undefined;
    if (!opening) return { x: 0, y: 0 };
    const { number } = opening;
    const pose = fitting !== place && preview(layout, `${fitting}@${place}`);
    const port = portAt(layout, opening);
    if (!pose || new Set(halvesOf(fitting)).size === 1) return { x: port.x + port.dx, y: port.y + port.dy, number };
    return { x: pose.x - pose.dx / 2, y: pose.y - pose.dy / 2, number };
  }

  return {
    root,
    draw(scene) {
      size = scene.size;
      layOut(scene);
      drawTiles();
      drawEnds(scene);
      anchors = [...scene.targets].map(([place, button]) => {
        const { x, y, number } = anchorFor(place, scene);
        button.dataset.number = String(number ?? "");
        return { x, y, button };
      });
      aim();
      for (const { badge } of ends.values()) if (!badge.parentNode) numbers.append(badge);
      for (const { button } of anchors) if (!button.parentNode) controls.before(button);
    },
    landing() {
      const { left, top } = root.getBoundingClientRect();
      const { x, y } = toScreen(camera(), size, layout.poses[laid.length - 1]);
      return { x: left + x, y: top + y, half: camera().half };
    },
  };
}
