// A table that is panned and zoomed: its camera, the numbers at its open ends, and the targets beside them.

import { element } from "../../lib/dom.js";
import { gettext } from "../../lib/i18n.js";
import { clamp } from "../../lib/numbers.js";
import { NUMERAL_HALF } from "../tile.js";
import { placeBadges } from "./badges.js";
import { TARGET, centredOn, halfToFit, largestHalf, revealNewest, shows, spread, toScreen } from "./camera.js";
import { ZOOM_STEP, watchGestures } from "./gestures.js";
import { boxAround } from "./tree-geometry.js";

/** @import {Camera, Point} from "./camera.js" */
/** @import {Heading, Pose} from "./tree-geometry.js" */
/** @import {Size} from "./tree-layout.js" */
/** @typedef {Heading & {key: string, number: number, looks: Record<string, boolean>}} End `looks` are its badge's classes. */
/** @typedef {Point & {button: HTMLElement}} Anchor */

/**
 * @typedef {object} Picture
 * @property {Size} size
 * @property {Pose[]} poses The tiles, the newest last.
 * @property {Heading[]} footprints The centre and long axis of each tile, and of anything else of a tile's size.
 * @property {Camera} automatic Where the camera is until the player moves it.
 * @property {End[]} ends
 * @property {Anchor[]} anchors
 */

// The world is drawn at this many pixels to a half, then scaled as one.
export const UNIT = 40;
// A tap counts this many halves from a target's centre, which covers the half of the tile beside it.
const TAP_REACH = 1.6;

/** @param {HTMLElement} node @param {Point} point @param {number} scale @param {string} [more] */
export function moveTo(node, { x, y }, scale, more = "") {
  node.style.transform = `translate(${x * scale}px, ${y * scale}px) ${more}`;
}

/** @param {(half: number) => number} leastBadge In pixels, before large print. */
export function createPlane(leastBadge) {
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
    element("button", { type: "button", class: "zoom-fit", onclick: fit }, gettext("Show all")),
  );
  const label = gettext("Table. Plus and minus zoom, the arrows pan, and zero shows it all.");
  const root = element("div", { class: "tree", role: "group", tabindex: 0, "aria-label": label });
  root.append(world, numbers, controls);
  watchGestures(root, { pan, zoom, fit, tap });

  /** @type {Picture} */
  let { size, poses, footprints, automatic, ends, anchors } = {
    size: { width: 0, height: 0 },
    poses: [],
    footprints: [],
    automatic: { x: 0, y: 0, half: UNIT },
    ends: [],
    anchors: [],
  };
  /** @type {Camera | null} The player's own, once they pan or zoom. */
  let chosen = null;
  /** @type {Map<string, HTMLElement>} */
  const badges = new Map();
  const camera = () => chosen ?? automatic;

  /** @param {Camera} wanted */
  function look({ x, y, half }) {
    const box = boxAround(poses);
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
    if (!poses.length) return;
    const before = camera();
    const least = Math.min(automatic.half, halfToFit(boxAround(poses), size));
    const half = clamp(before.half * factor, least, largestHalf(size) * 1.6);
    if (half === least) return fit();
    const shift = 1 / before.half - 1 / half;
    look({ x: before.x + (at.x - size.width / 2) * shift, y: before.y + (at.y - size.height / 2) * shift, half });
  }

  function fit() {
    const box = boxAround(poses);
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
    const loose = chosen !== null || !shows(automatic, size, boxAround(poses));
    root.classList.toggle("loose", loose);
    root.classList.toggle("steered", chosen !== null);
    moveTo(world, toScreen(camera(), size, { x: 0, y: 0 }), 1, `scale(${camera().half / UNIT})`);
    root.style.setProperty("--ring", `${Math.max(camera().half - 2, 26)}px`);
    root.style.setProperty("--scale", `${camera().half / UNIT}`);
    root.classList.toggle("tiny", camera().half < NUMERAL_HALF);
    const wanted = anchors.map((anchor) => toScreen(camera(), size, anchor));
    const buttons = (chosen ? [0.5, 1.5, 2.5] : [0.5]).map((nth) => ({
      x: size.width - 4 - nth * TARGET,
      y: size.height - 4 - TARGET / 2,
    }));
    aimNumbers(loose ? buttons : []);
    spread(wanted, size, loose ? buttons : []).forEach((spot, index) => {
      const { button } = anchors[index];
      const [dx, dy] = [wanted[index].x - spot.x, wanted[index].y - spot.y];
      moveTo(button, spot, 1);
      button.classList.toggle("afar", Math.hypot(dx, dy) > TARGET / 2);
      button.style.setProperty("--towards", `${Math.atan2(dy, dx)}rad`);
    });
  }

  /**
   * The ends' numbers keep their size as the tiles shrink. One whose end is out of view is shown at that edge.
   * @param {Point[]} buttons
   */
  function aimNumbers(buttons) {
    const { half } = camera();
    const side = clamp(half * 0.72, leastBadge(half) * (size.zoom ?? 1), 44);
    numbers.style.setProperty("--badge", `${side}px`);
    const out = side / 2 + 3;
    const wanted = ends.map((end) => {
      const tip = toScreen(camera(), size, end);
      return { x: tip.x + end.dx * out, y: tip.y + end.dy * out };
    });
    const solids = [
      ...footprints.map((tile) => ({ ...tile, ...toScreen(camera(), size, tile), long: half, short: half / 2 })),
      ...buttons.map((button) => ({ ...button, dx: 1, dy: 0, long: TARGET / 2, short: TARGET / 2 })),
    ];
    placeBadges(wanted, side, size, solids).forEach((spot, index) => {
      const badge = /** @type {HTMLElement} */ (badges.get(ends[index].key));
      const { x, y } = wanted[index];
      badge.hidden = !spot;
      moveTo(badge, spot ?? wanted[index], 1);
      badge.classList.toggle("away", x < 0 || y < 0 || x > size.width || y > size.height);
    });
  }

  function drawNumbers() {
    for (const [key, badge] of badges) {
      if (ends.some((end) => end.key === key)) continue;
      badge.remove();
      badges.delete(key);
    }
    for (const { key, number, looks } of ends) {
      const badge = badges.get(key) ?? element("span", { class: "end-number" }, `${number}`);
      badges.set(key, badge);
      for (const [name, isOn] of Object.entries(looks)) badge.classList.toggle(name, isOn);
    }
  }

  return {
    root,
    world,
    /** @param {Picture} picture @param {boolean} isFresh Whether the camera is taken back from the player. */
    show(picture, isFresh) {
      const hasGrown = picture.poses.length > poses.length;
      ({ size, poses, footprints, automatic, ends, anchors } = picture);
      if (isFresh) chosen = null;
      else if (chosen && hasGrown && !shows(chosen, size, boxAround(poses.slice(-1)))) {
        chosen = revealNewest(chosen, size, picture);
      }
      drawNumbers();
      aim();
      // They are attached after they are positioned, or they would glide in from the corner.
      for (const badge of badges.values()) if (!badge.parentNode) numbers.append(badge);
      for (const { button } of anchors) if (!button.parentNode) controls.before(button);
    },
    half: () => automatic.half,
    landing() {
      const { left, top } = root.getBoundingClientRect();
      const { x, y } = toScreen(camera(), size, poses[poses.length - 1]);
      return { x: left + x, y: top + y, half: camera().half };
    },
  };
}
