// The table of a line game.

import { halvesOf, labelledTile, playsIn, turnTile } from "../tile.js";
import { cameraFor } from "./camera.js";
import { UNIT, createPlane, moveTo } from "./plane.js";
import { emptyLayout, extend, frameFor, freeSidesOf, portAt, preview } from "./tree-layout.js";

/** @import {Point} from "./camera.js" */
/** @import {Scene, View} from "./surface.js" */
/** @import {Layout} from "./tree-layout.js" */

const LEAST_BADGE = 24;

/** @returns {View} */
export function createTree() {
  const { root, world, show, half, landing } = createPlane(() => LEAST_BADGE);
  /** @type {Map<string, HTMLElement>} */
  const tiles = new Map();
  /** @type {Layout[]} */
  let history = [];
  /** @type {string[]} */
  let laid = [];
  let layout = emptyLayout({ width: 0, height: 0 }, "");

  /** Lays out only what is new since the last time, and tells how many tiles it kept. @param {Scene} scene */
  function layOut({ state, size }) {
    const plays = playsIn(state.moves);
    const empty = emptyLayout(frameFor(size), state.options.spinners);
    const isSameTable = empty.frame === layout.frame && empty.spinners === layout.spinners;
    let kept = 0;
    while (isSameTable && kept < laid.length && laid[kept] === plays[kept]) kept++;
    history = history.slice(0, kept);
    for (const play of plays.slice(kept)) history.push(extend(history.at(-1) ?? empty, play));
    layout = history.at(-1) ?? empty;
    laid = plays;
    return kept;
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
  function endsOf({ state }) {
    // Only the server knows what an unconfirmed move has done to the end that it was played on.
    const unsettled = state.moves[state.movers.length]?.split("@")[1];
    const settled = state.table?.ends?.filter(({ tile }) => tile !== unsettled) ?? [];
    return settled.flatMap(({ tile, number, worth }) =>
      freeSidesOf(layout, tile, number).map((opening, index) => {
        const { x, y, dx, dy } = portAt(layout, opening);
        // A double with two free sides is counted once.
        const counted = index ? 0 : worth;
        const looks = {
          uncounted: state.count !== null && counted < number,
          twice: state.count !== null && counted > number,
        };
        return { key: `${tile} ${opening.slot} ${number}`, x: x + dx / 2, y: y + dy / 2, dx, dy, number, looks };
      }),
    );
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
    half,
    landing,
    draw(scene) {
      const { size } = scene;
      const kept = layOut(scene);
      drawTiles();
      const anchors = [...scene.targets].map(([place, button]) => {
        const { x, y, number } = anchorFor(place, scene);
        button.dataset.number = String(number ?? "");
        return { x, y, button };
      });
      const automatic = cameraFor(history, size);
      const footprints = layout.poses.map(({ x, y, rx, ry }) => ({ x, y, dx: Number(rx > ry), dy: Number(ry > rx) }));
      show({ size, poses: layout.poses, footprints, automatic, ends: endsOf(scene), anchors }, !kept);
    },
  };
}
