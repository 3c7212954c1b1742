// Panning and zooming by touch, mouse, wheel and keys.

import { preventFlings } from "../../lib/taps.js";

/** @import {Point} from "./camera.js" */

/** @type {Record<string, [number, number]>} */
const ARROWS = { ArrowLeft: [60, 0], ArrowRight: [-60, 0], ArrowUp: [0, 60], ArrowDown: [0, -60] };
export const ZOOM_STEP = 1.3;
const TAP_SLOP = 8;

/**
 * @typedef {object} Handlers
 * @property {(dx: number, dy: number) => void} pan
 * @property {(factor: number, at?: Point) => void} zoom
 * @property {() => void} fit
 * @property {(at: Point) => void} tap
 */

/**
 * @param {HTMLElement} node Has the class `loose` while there is something to pan to.
 * @param {Handlers} view
 */
export function watchGestures(node, view) {
  /** @type {Map<number, Point>} */
  const pointers = new Map();
  let travelled = 0;
  const isLoose = () => node.classList.contains("loose");
  /** @param {MouseEvent} event */
  function pointOf({ clientX, clientY }) {
    const { left, top } = node.getBoundingClientRect();
    return { x: clientX - left, y: clientY - top };
  }

  node.addEventListener("pointerdown", (event) => {
    if (event.button || /** @type {Element} */ (event.target).closest("button")) return;
    travelled = pointers.size ? Infinity : 0;
    pointers.set(event.pointerId, pointOf(event));
    node.setPointerCapture(event.pointerId);
  });
  node.addEventListener("pointermove", (event) => {
    const from = pointers.get(event.pointerId);
    if (!from) return;
    const to = pointOf(event);
    const other = [...pointers.values()].find((point) => point !== from);
    pointers.set(event.pointerId, to);
    travelled += Math.hypot(to.x - from.x, to.y - from.y);
    if (!other && !isLoose()) return;
    node.classList.add("held");
    if (other) {
      const [before, after] = [from, to].map(({ x, y }) => Math.hypot(x - other.x, y - other.y) || 1);
      view.zoom(after / before, { x: (from.x + other.x) / 2, y: (from.y + other.y) / 2 });
    }
    view.pan((to.x - from.x) / pointers.size, (to.y - from.y) / pointers.size);
  });
  for (const type of /** @type {const} */ (["pointerup", "pointercancel"])) {
    node.addEventListener(type, (event) => {
      pointers.delete(event.pointerId);
      if (!pointers.size) node.classList.remove("held");
    });
  }
  preventFlings(node, () => node.classList.contains("held") && travelled >= TAP_SLOP);
  node.addEventListener("click", (event) => {
    const onButton = /** @type {Element} */ (event.target).closest("button");
    if (!onButton && event.detail && travelled < TAP_SLOP) view.tap(pointOf(event));
  });
  node.addEventListener(
    "wheel",
    (event) => {
      const pageScrolls = document.documentElement.scrollHeight > innerHeight + 1;
      if (pageScrolls && !event.ctrlKey) return;
      event.preventDefault();
      view.zoom(Math.exp(-event.deltaY / (event.deltaMode ? 15 : 400)), pointOf(event));
    },
    { passive: false },
  );
  node.addEventListener("keydown", (event) => {
    const { key } = event;
    if (event.target !== node || event.ctrlKey || event.metaKey || event.altKey) return;
    if (key === "+" || key === "=") view.zoom(ZOOM_STEP);
    else if (key === "-") view.zoom(1 / ZOOM_STEP);
    else if (key === "0") view.fit();
    else if (key in ARROWS && isLoose()) view.pan(...ARROWS[key]);
    else return;
    event.preventDefault();
    event.stopPropagation();
  });
}
