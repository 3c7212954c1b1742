// A tile's flight from a hand to the table.

import { element } from "../lib/dom.js";

const TIMING = { duration: 280, easing: "cubic-bezier(.2, .7, .3, 1)" };

/**
 * Flies a copy above the page, since the table clips what is inside it.
 * @param {HTMLElement} tile
 * @param {DOMRect} origin
 * @param {{x: number, y: number, half: number}} landing The tile's centre in the window, and its size there.
 */
export function slideIn(tile, origin, { x, y, half }) {
  if (matchMedia("(prefers-reduced-motion: reduce)").matches) return;
  const copy = /** @type {HTMLElement} */ (tile.cloneNode(true));
  for (const name of ["data-tile", "style"]) copy.removeAttribute(name);
  const looks = ["coloured", "numerals"].filter((name) => tile.closest(`.${name}`));
  const flight = element("div", { class: ["tile-flight", ...looks].join(" "), "aria-hidden": "true" }, copy);
  flight.style.setProperty("--half", `${half}px`);
  document.body.append(flight);
  const turned = origin.height > origin.width !== tile.classList.contains("vertical");
  const from = `translate(${origin.x + origin.width / 2}px, ${origin.y + origin.height / 2}px)`;
  const transform = [`${from} rotate(${turned ? 90 : 0}deg)`, `translate(${x}px, ${y}px) rotate(0deg)`];
  const animation = flight.animate({ transform }, TIMING);
  animation.onfinish = animation.oncancel = () => flight.remove();
  tile.animate({ opacity: [0, 0] }, TIMING);
}
