// The table of Chicken Foot.

import { element, svgElement } from "../../lib/dom.js";
import { clamp } from "../../lib/numbers.js";
import { labelledTile, playsIn, turnTile } from "../tile.js";
import { cameraFor, centredOn, halfToFit, shows } from "./camera.js";
import { NOSE } from "./foot-geometry.js";
import { aspectFor, bareToes, emptyFootLayout, extend } from "./foot-layout.js";
import { UNIT, createPlane, moveTo } from "./plane.js";
import { boxAround } from "./tree-geometry.js";

/** @import {ShownFoot} from "../../lib/protocol.js" */
/** @import {Camera} from "./camera.js" */
/** @import {Slant} from "./foot-geometry.js" */
/** @import {FootLayout} from "./foot-layout.js" */
/** @import {Scene, View} from "./surface.js" */
/** @import {Size} from "./tree-layout.js" */

/** In pixels to a half. Tiles may be smaller than in a line game, since players go by the numbers at the ends. */
const SMALLEST = 12;
const AT_A_FOOT = 30;

/** A tile is drawn lying or upright, whichever is nearer, so that numerals are never on their heads. @param {number} angle */
function upright(angle) {
  const quarters = Math.round(angle / 90);
  return { turn: angle - 90 * quarters, vertical: quarters % 2 !== 0, isReversed: ((quarters % 4) + 4) % 4 > 1 };
}

/** @param {HTMLElement} node @param {Slant} slant @param {{turn: number, vertical: boolean}} lie */
const lay = (node, { x, y }, { turn, vertical }) =>
  moveTo(node, { x: x - (vertical ? 0.5 : 1), y: y - (vertical ? 1 : 0.5) }, UNIT, `rotate(${turn}deg)`);

/** @param {Slant} slant */
const footprintOf = ({ x, y, discs: [from, to] }) => ({ x, y, dx: to.x - from.x, dy: to.y - from.y });

/** @param {{x: number, y: number}[]} points */
const line = (...points) => `M${points.map(({ x, y }) => [(x * UNIT).toFixed(1), (y * UNIT).toFixed(1)])}`;

/** The skin under a limb: wide for a foot, and thin for a leg. @param {FootLayout} layout @param {number} at */
function skinOf({ limbs, slants }, at) {
  const [{ parent, double }, slant] = [limbs[at], slants[at]];
  const from = parent < 0 ? slant : limbs[parent].double ? slants[parent] : slants[parent].discs[1];
  return double ? line(from, slant) + line(...slant.discs) : line(from, slant.discs[0], slant.discs[1]);
}

/** Zooms in on an open foot. @param {Camera} camera @param {Size} size @param {FootLayout} layout @param {number[]} limbs */
function cameraAtFoot(camera, size, { slants, extent }, limbs) {
  const box = boxAround(limbs.map((at) => slants[at]));
  const most = halfToFit(box, size);
  const half = Math.max(SMALLEST, Math.min(most, Math.max(camera.half, AT_A_FOOT * (size.zoom ?? 1))));
  if (half === camera.half && shows(camera, size, box)) return camera;
  const [across, down] = [size.width / 2 / half, size.height / 2 / half];
  const [foot, whole] = [centredOn(box, half), centredOn(extent, half)];
  /**
   * Moves towards the foot, but not so far as to show more empty table than it must.
   * @type {(wanted: number, middle: number, spare: number) => number}
   */
  const within = (wanted, middle, spare) => clamp(wanted, middle - Math.max(0, spare), middle + Math.max(0, spare));
  return {
    x: within(foot.x, whole.x, extent.right - whole.x - across + 0.3),
    y: within(foot.y, whole.y, extent.bottom - whole.y - down + 0.3),
    half,
  };
}

/** @returns {View} */
export function createFeet() {
  const { root, world, show, half, landing } = createPlane((pixels) => clamp(pixels * 1.35, 18.5, 24));
  const [legs, feet, openFoot] = ["legs", "webs", "open-web"].map((kind) => svgElement("path", { class: kind }));
  const slots = element("div", { "aria-hidden": "true" });
  world.append(svgElement("svg", { class: "skin", "aria-hidden": "true" }, legs, feet, openFoot), slots);
  root.classList.add("feet");

  /** @type {Map<string, HTMLElement>} */
  const tiles = new Map();
  /** The table before the first tile, and after each. @type {FootLayout[]} */
  let history = [];
  /** @type {string[]} */
  let laid = [];
  let drawnFoot = "";
  let newestTurn = 0;

  /** Lays out only what is new since the last time, and tells how many tables it kept. @param {Scene} scene */
  function layOut({ state, size }) {
    const plays = playsIn(state.moves);
    let kept = Number(history[0]?.aspect === aspectFor(size));
    while (kept && kept <= laid.length && laid[kept - 1] === plays[kept - 1]) kept++;
    history = kept
      ? history.slice(0, kept)
      : [emptyFootLayout(state.table?.engine ?? "", state.options.toes, aspectFor(size))];
    for (const play of plays.slice(history.length - 1)) history.push(extend(history[history.length - 1], play));
    laid = plays;
    return kept;
  }

  /** @param {FootLayout} layout @param {number[]} inFoot */
  function drawTiles(layout, inFoot) {
    for (const [tile, node] of tiles) {
      if (layout.laid.some((each) => each.tile === tile)) continue;
      node.remove();
      tiles.delete(tile);
    }
    layout.laid.forEach(({ tile, limb, inner, outer }, index) => {
      const lie = upright(layout.slants[limb].angle + (inner === outer ? 90 : 0));
      const node = tiles.get(tile) ?? labelledTile(tile);
      turnTile(node, { first: lie.isReversed ? outer : inner, vertical: lie.vertical });
      lay(node, layout.slants[limb], lie);
      node.classList.toggle("last", index > 0 && index === laid.length);
      node.classList.toggle("in-foot", inFoot.includes(limb));
      newestTurn = lie.turn;
      if (!tiles.has(tile)) world.append(node);
      tiles.set(tile, node);
    });
    const limbs = layout.laid.map(({ limb }) => limb);
    /** @type {(path: Element, some: number[]) => void} */
    const trace = (path, some) => path.setAttribute("d", some.map((at) => skinOf(layout, at)).join(""));
    trace(legs, limbs);
    trace(
      feet,
      limbs.filter((at) => layout.limbs[at].double || layout.limbs[at].toe !== null),
    );
    trace(openFoot, inFoot);
  }

  /** @param {FootLayout} layout @param {ShownFoot | null} foot @param {number[]} bare */
  function drawFoot(layout, foot, bare) {
    const key = JSON.stringify([foot?.tile, bare.map((at) => layout.slants[at])]);
    if (key === drawnFoot) return;
    drawnFoot = key;
    root.classList.toggle("footing", foot !== null);
    slots.replaceChildren(
      ...bare.map((at) => {
        const slot = element("span", { class: "bare-toe" }, element("b", {}, `${foot?.number}`));
        const { angle } = layout.slants[at];
        lay(slot, layout.slants[at], { turn: angle, vertical: false });
        slot.style.setProperty("--back", `${-angle}deg`);
        return slot;
      }),
    );
  }

  return {
    root,
    half,
    landing: () => ({ ...landing(), turn: newestTurn }),
    draw(scene) {
      const { state, size, targets } = scene;
      const kept = layOut(scene);
      const layout = history[history.length - 1];
      // The state does not yet count a toe that the server has not confirmed.
      const wanted = state.sheet ? null : state.table?.foot;
      const bare = wanted ? bareToes(layout, wanted.tile) : [];
      const foot = (bare.length && wanted) || null;
      const double = foot && layout.limbs[bare[0]].parent;
      const inFoot = [...layout.limbs.keys()].filter(
        (at) => foot && [at, layout.limbs[at].parent].includes(Number(double)),
      );
      const isNewFoot = foot !== null && !drawnFoot.includes(`"${foot.tile}"`);
      drawTiles(layout, inFoot);
      drawFoot(layout, foot, bare);

      const open = layout.laid.filter(({ limb }) => layout.tips[limb]);
      const ends = open.map(({ tile, limb, outer }) => {
        const { x, y, dx, dy } = layout.slants[limb];
        const looks = { fits: state.legal.some((move) => move.endsWith(`@${tile}`)) };
        return { key: `${tile} ${outer}`, x: x + dx, y: y + dy, dx, dy, number: outer, looks };
      });
      const anchors = [...targets].map(([place, button]) => {
        const { limb, outer } = layout.laid.find(({ tile }) => tile === place) ?? layout.laid[0];
        const [toe] = bareToes(layout, place);
        const { x, y, dx, dy } = layout.slants[toe ?? limb];
        const out = toe === undefined ? NOSE : 0;
        button.dataset.number = `${outer}`;
        return { x: x + dx * out, y: y + dy * out, button };
      });
      // A page asks for smaller tiles when nothing is left to tap, and then the whole table is shown.
      const smallest = size.smallest ? 1 : Math.round(SMALLEST * (size.zoom ?? 1));
      const whole = cameraFor(history, { ...size, smallest });
      const automatic = foot ? cameraAtFoot(whole, size, layout, inFoot) : whole;
      const footprints = [...layout.laid.map(({ limb }) => limb), ...bare].map((at) => footprintOf(layout.slants[at]));
      show({ size, poses: layout.poses, footprints, automatic, ends, anchors }, !kept || isNewFoot);
    },
  };
}
