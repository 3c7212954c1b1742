// A burst for the winner, once. result.css moves it.

import { element } from "../../lib/dom.js";
import { pace } from "../../board/motion.js";

const PIECES = 36;
const TINTS = 8;

let isSpent = false;

/** @param {HTMLElement} podium */
export function celebrate(podium) {
  if (isSpent || !pace()) return;
  isSpent = true;
  const burst = element("div", { class: "confetti" });
  for (let index = 0; index < PIECES; index++) {
    const piece = element("i", { "data-tint": index % 2 === 1 && (index >> 1) % TINTS });
    const [angle, reach] = [(2 * Math.PI * index) / PIECES, 5 + 9 * Math.random()];
    piece.style.setProperty("--x", `${1.5 * reach * Math.cos(angle)}rem`);
    piece.style.setProperty("--y", `${0.6 * reach * Math.sin(angle)}rem`);
    piece.style.setProperty("--spin", `${720 * Math.random() - 360}deg`);
    burst.append(piece);
  }
  burst.addEventListener("animationend", () => burst.remove());
  podium.append(burst);
}
