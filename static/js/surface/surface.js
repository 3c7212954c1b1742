// The playing surface: the tiles on the table, and the places on offer.

import { element } from "../lib/dom.js";
import { gettext } from "../lib/i18n.js";
import { playsIn } from "./layout.js";
import { slideIn } from "./motion.js";
import { tileLabel } from "./tile.js";
import { createTrains, trainName } from "./trains.js";
import { createTree } from "./tree.js";

/** @import {Size} from "./layout.js" */
/** @import {State} from "../lib/protocol.js" */
/** @typedef {{state: State, size: Size, targets: Map<string, HTMLElement>, tile?: string | null}} Scene */

/**
 * @typedef {object} View
 * @property {HTMLElement} root
 * @property {(scene: Scene) => void} draw
 * @property {(tile: HTMLElement) => {x: number, y: number, half: number}} landing Where the newest tile comes to rest.
 */

/** @type {Record<State["rules"]["surface"], () => View>} */
const SURFACES = { tree: createTree, trains: createTrains };
const DROP_REACH = 110;

/** @param {State} state @param {string} place */
export function placeLabel(state, place) {
  if (!place) return gettext("the middle of the table");
  return state.rules.surface === "trains" ? trainName(state, place) : tileLabel(place);
}

/** @param {Element} node @param {number} x @param {number} y */
function distanceTo(node, x, y) {
  const { left, top, right, bottom } = node.getBoundingClientRect();
  return Math.hypot(Math.max(left - x, 0, x - right), Math.max(top - y, 0, y - bottom));
}

/** @param {HTMLElement} container @param {{onPlace?: (place: string) => void}} [handlers] */
export function createSurface(container, { onPlace } = {}) {
  const root = element("div", { class: "surface" });
  container.append(root);
  /** @type {Map<string, HTMLElement>} */
  const targets = new Map();
  /** @type {View | null} */
  let view = null;
  /** @type {Omit<Scene, "size"> | null} */
  let scene = null;
  let shownRound = "";

  function draw() {
    const size = { width: root.clientWidth, height: root.clientHeight };
    if (!scene || !view || !size.width) return;
    view.draw({ ...scene, size });
    // Only now, or the first picture would glide in from the corner.
    if (!view.root.isConnected) root.append(view.root);
  }
  new ResizeObserver(draw).observe(root);

  /** @param {State} state @param {string[]} places */
  function offer(state, places) {
    for (const [place, button] of targets) {
      if (places.includes(place)) continue;
      button.remove();
      targets.delete(place);
    }
    for (const place of places) {
      const button =
        targets.get(place) ??
        element("button", { type: "button", class: "place", "data-place": place, onclick: () => onPlace?.(place) });
      const label = place ? gettext("Play on: %(place)s", { place: placeLabel(state, place) }) : gettext("Lead here");
      button.setAttribute("aria-label", label);
      targets.set(place, button);
    }
  }

  return {
    placeLabel,

    /**
     * @param {State} state
     * @param {{places?: string[], origin?: DOMRect | null, tile?: string | null}} [offered]
     *   `tile` is the one in hand for which the places are offered; `origin` is where a new tile slides in from.
     */
    update(state, { places = [], origin, tile } = {}) {
      const round = [state.code, state.rules.surface, state.round, state.table?.engine].join();
      if (round !== shownRound) {
        view = state.table && SURFACES[state.rules.surface]();
        root.replaceChildren();
        targets.clear();
        root.classList.toggle("coloured", state.rules.set > 6);
        shownRound = round;
      }
      const newest = `[data-tile="${playsIn(state.moves).at(-1)?.split("@")[0]}"]`;
      const isNew = !root.querySelector(newest);
      offer(state, places);
      scene = { state, targets, tile };
      draw();
      const node = root.querySelector(newest);
      if (view && origin && isNew && node instanceof HTMLElement) slideIn(node, origin, view.landing(node));
    },

    /** The offered place nearest to a point, which is highlighted. @param {number} x @param {number} y */
    placeAt(x, y) {
      /** @type {string | null} */
      let nearest = null;
      let reach = distanceTo(root, x, y) > 0 ? 0 : DROP_REACH;
      for (const [place, button] of targets) {
        // With nothing on the table, a lead can be dropped anywhere.
        const distance = distanceTo(place ? button : root, x, y);
        if (distance <= reach) [nearest, reach] = [place, distance];
      }
      for (const [place, button] of targets) button.classList.toggle("near", place === nearest);
      return nearest;
    },
  };
}
