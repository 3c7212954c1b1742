// The playing surface: the tiles on the table, and the places on offer.

import { element } from "../../lib/dom.js";
import { gettext } from "../../lib/i18n.js";
import { slideIn } from "../motion.js";
import { playsIn, tileLabel } from "../tile.js";

/** @import {State} from "../../lib/protocol.js" */
/** @import {Spot} from "../motion.js" */
/** @import {Limits, Size} from "./tree-layout.js" */
/** @typedef {{state: State, size: Size, targets: Map<string, HTMLElement>, tile?: string | null}} Scene */

/**
 * @typedef {object} View
 * @property {HTMLElement} root
 * @property {(scene: Scene) => void} draw
 * @property {() => number} half The size of half a tile, in pixels.
 * @property {(tile: HTMLElement) => Spot} landing Where the newest tile comes to rest.
 * @property {(state: State, place: string) => string} [nameOf] Names a place, where places are not tiles.
 */

/** @typedef {{seat?: (seat: number) => HTMLElement, boneyard?: HTMLElement}} Furniture Elements of the page that a view may place among its tiles. */
/** @typedef {{places?: string[], tile?: string | null}} Offer The places where a tile of the hand may go. */
/** @typedef {State["rules"]["surface"]} Kind */

const LOADERS = {
  tree: async () => (await import("./tree.js")).createTree,
  trains: async () => (await import("./trains.js")).createTrains,
  feet: async () => (await import("./feet.js")).createFeet,
};
/** @type {Partial<Record<Kind, (furniture: Furniture) => View>>} */
const loaded = {};
const DROP_REACH = 110;

/** A page needs one kind only, and loads it before it draws. @param {Kind} kind */
export async function loadSurface(kind) {
  loaded[kind] = await LOADERS[kind]();
}

/** @param {Element} node @param {number} x @param {number} y */
function distanceTo(node, x, y) {
  const { left, top, right, bottom } = node.getBoundingClientRect();
  return Math.hypot(Math.max(left - x, 0, x - right), Math.max(top - y, 0, y - bottom));
}

/** @param {HTMLElement} container @param {Furniture & {onPlace?: (place: string) => void}} [given] */
export function createSurface(container, { onPlace, ...furniture } = {}) {
  const root = element("div", { class: "surface" });
  container.append(root);
  /** @type {Map<string, HTMLElement>} */
  const targets = new Map();
  /** @type {View | null} */
  let view = null;
  /** @type {Omit<Scene, "size"> | null} */
  let scene = null;
  /** @type {Limits} */
  let limits = {};
  let shownRound = "";

  function draw() {
    if (!scene?.state.table) return;
    const { surface } = scene.state.rules;
    view ??= loaded[surface]?.(furniture) ?? null;
    const size = { ...limits, width: root.clientWidth, height: root.clientHeight };
    if (!view || !size.width) return;
    labelTargets(scene.state);
    view.draw({ ...scene, size });
    // The view is attached after it is drawn, or its first picture would glide in from the corner.
    if (!view.root.isConnected) root.append(view.root);
  }
  new ResizeObserver(draw).observe(root);

  /** @param {State} state */
  function labelTargets(state) {
    for (const [place, button] of targets) {
      const name = place && (view?.nameOf?.(state, place) ?? tileLabel(place));
      button.setAttribute("aria-label", name ? gettext("Play on: %(place)s", { place: name }) : gettext("Lead here"));
    }
  }

  /** @param {string[]} places */
  function offer(places) {
    for (const [place, button] of targets) {
      if (places.includes(place)) continue;
      button.remove();
      targets.delete(place);
    }
    for (const place of places.filter((other) => !targets.has(other))) {
      const onclick = () => onPlace?.(place);
      targets.set(place, element("button", { type: "button", class: "place", "data-place": place, onclick }));
    }
  }

  return {
    /**
     * @param {State} state
     * @param {Offer & Limits & {origin?: DOMRect}} [offered] `origin` is where a new tile slides in from.
     */
    update(state, { places = [], origin, tile, ...sizes } = {}) {
      const round = [state.code, state.rules.surface, state.round, state.table?.engine].join();
      if (round !== shownRound) {
        view = null;
        root.replaceChildren();
        targets.clear();
        root.classList.toggle("coloured", state.rules.set > 6);
        shownRound = round;
      }
      const newest = `[data-tile="${playsIn(state.moves).at(-1)?.split("@")[0]}"]`;
      const isNew = !root.querySelector(newest);
      offer(places);
      [scene, limits] = [{ state, targets, tile }, sizes];
      draw();
      const node = root.querySelector(newest);
      if (view && origin && isNew && node instanceof HTMLElement) slideIn(node, origin, view.landing(node));
    },

    half: () => view?.half(),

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
