// A tile's flight across the page.

import { element } from "../lib/dom.js";

/** @typedef {{x: number, y: number, half: number, turn?: number}} Spot A tile's centre in the window, its size there, and the degrees by which it is turned. */

const FLIGHT_MS = 320;

/** How long things take, as a multiple of the usual: none at all with reduced motion, and longer in large print. */
export function pace() {
  if (matchMedia("(prefers-reduced-motion: reduce)").matches) return 0;
  return document.documentElement.classList.contains("large") ? 2 : 1;
}

export const flightTime = () => FLIGHT_MS * pace();

/** @param {DOMRect} box @returns {Spot} */
export const spotIn = ({ x, y, width, height }) => ({
  x: x + width / 2,
  y: y + height / 2,
  half: Math.min(width, height),
});

/**
 * Flies a tile above the page, since the table clips what is inside it. It takes no taps, and leaves nothing behind.
 * @param {HTMLElement} tile
 * @param {number} half
 * @param {Spot[]} way Where it starts, passes and ends.
 * @param {KeyframeAnimationOptions} [timing]
 */
export function fly(tile, half, way, timing) {
  const flight = element("div", { class: "tile-flight", "aria-hidden": "true" }, tile);
  flight.style.setProperty("--half", `${half}px`);
  document.body.append(flight);
  const transform = way.map(
    (spot) => `translate(${spot.x}px, ${spot.y}px) rotate(${spot.turn ?? 0}deg) scale(${spot.half / half})`,
  );
  const usual = { duration: flightTime(), easing: "cubic-bezier(.3, .6, .3, 1)" };
  const animation = flight.animate({ transform }, { ...usual, fill: "backwards", ...timing });
  animation.onfinish = animation.oncancel = () => flight.remove();
  return flight;
}

/**
 * A copy of the tile flies in, while the tile itself is already in place but invisible.
 * @param {HTMLElement} tile @param {DOMRect} origin @param {Spot} landing
 */
export function slideIn(tile, origin, landing) {
  if (!pace()) return;
  const copy = /** @type {HTMLElement} */ (tile.cloneNode(true));
  for (const name of ["data-tile", "style"]) copy.removeAttribute(name);
  const isTurned = origin.height > origin.width !== tile.classList.contains("vertical");
  const flight = fly(copy, landing.half, [{ ...spotIn(origin), turn: isTurned ? 90 : 0 }, landing]);
  flight.classList.add(...["coloured", "numerals", "leftward"].filter((name) => tile.closest(`.${name}`)));
  tile.animate({ opacity: [0, 0] }, flightTime());
}
