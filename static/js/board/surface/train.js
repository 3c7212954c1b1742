// One train: its owner, its tiles on a track, its end number and its marker.

import { element } from "../../lib/dom.js";
import { face, tintOf } from "../../lib/faces.js";
import { gettext, ngettext } from "../../lib/i18n.js";
import { playerName } from "../../lib/names.js";
import { write } from "../../lib/widgets.js";
import { halvesOf, labelledTile, turnTile } from "../tile.js";

/** @import {ShownTrain, State} from "../../lib/protocol.js" */
/** @import {Furniture} from "./surface.js" */

/** @param {string} id */
const ownerOf = (id) => (id[0] === "s" ? Number(id.slice(1)) : null);

/** @param {State} state @param {string} id */
export const tintOfTrain = (state, id) => (ownerOf(id) === null ? "public" : tintOf(state, Number(ownerOf(id))));

/** A train's name as a heading. `trainName` in words.js is the form for a sentence. @param {State} state @param {string} id */
export function trainTitle(state, id) {
  const owner = ownerOf(id);
  if (owner === null) {
    return state.options.public_trains > 1
      ? gettext("Public train %(number)s", { number: Number(id.slice(1)) + 1 })
      : gettext("Mexican Train");
  }
  return owner === state.seat ? gettext("Your train") : gettext("%(name)s’s train", { name: playerName(state, owner) });
}

/** For a public train, and for a page that has no seats of its own. @param {State} state @param {string} id */
function nameplate(state, id) {
  const owner = ownerOf(id);
  const [picture, name] =
    owner === null
      ? [element("span", { class: "marker" }), trainTitle(state, id).replace(/ (?=\d)/, "\u00a0")]
      : [face(state, owner), playerName(state, owner)];
  return element("span", { class: "nameplate", "aria-hidden": "true" }, picture, element("bdi", {}, name));
}

/** @param {State} state @param {ShownTrain} train @param {{tiles: number, end: number, isUncovered: boolean, isWaiting: boolean}} laid */
function inWords(state, { id, marked, dead }, { tiles, end, isUncovered, isWaiting }) {
  const sentences = [
    ngettext(
      "%(train)s: %(count)s tile, ending in %(number)s.",
      "%(train)s: %(count)s tiles, ending in %(number)s.",
      tiles,
      { train: trainTitle(state, id), number: end },
    ),
    marked && gettext("It is marked: anyone may play on it."),
    dead && gettext("It is dead: no tile is left that fits."),
    isUncovered && gettext("Its double must be covered."),
    isWaiting && gettext("Its double waits to be covered."),
  ];
  return sentences.filter(Boolean).join(" ");
}

/** @param {State} dealt @param {string} id @param {Furniture} furniture @param {() => void} onclick */
export function createTrain(dealt, id, furniture, onclick) {
  const owner = ownerOf(id);
  const head = element(
    "div",
    { class: "train-head" },
    (owner !== null && furniture.seat?.(owner)) || nameplate(dealt, id),
  );
  const strip = element("span", { class: "train-tiles" });
  const end = element("span", { class: "train-end", "aria-hidden": "true" });
  const mark = element("span", { class: "train-mark", "aria-hidden": "true" });
  const flag = element("span", { class: "train-flag" }, element("span", { class: "marker" }), mark);
  const track = element("span", { class: "train-track" }, strip, end, flag);
  const opener = element("button", { type: "button", class: "train-opener", onclick });
  const root = element("div", { class: "train", "data-train": id, "data-tint": tintOfTrain(dealt, id) });
  root.append(opener, head, track);

  /** @param {State} state @param {ShownTrain} train @param {string[]} plays @param {boolean} isCrosswise */
  function draw(state, train, plays, isCrosswise) {
    const tiles = plays.filter((play) => play.endsWith(`@${id}`)).map((play) => play.split("@")[0]);
    let [number] = halvesOf(state.table?.engine ?? "");
    tiles.forEach((tile, index) => {
      const [high, low] = halvesOf(tile);
      if (strip.children[index]?.getAttribute("data-tile") !== tile) {
        while (strip.children[index]) strip.children[index].remove();
        strip.append(labelledTile(tile, { first: number }));
      }
      const node = /** @type {HTMLElement} */ (strip.children[index]);
      if (high === low) turnTile(node, { vertical: isCrosswise });
      node.classList.toggle("last", plays.at(-1) === `${tile}@${id}`);
      number = high + low - number;
    });
    while (strip.children[tiles.length]) strip.children[tiles.length].remove();

    const { marked, dead } = train;
    const endsInDouble = new Set(halvesOf(tiles.at(-1) ?? "")).size === 1;
    const isUncovered = endsInDouble && state.table?.open_double === id;
    const isWaiting = endsInDouble && Boolean(state.table?.waiting?.includes(id));
    const isClosed = state.legal.length > 0 && !train.open;
    const flags = { marked, closed: isClosed, dead, uncovered: isUncovered, waiting: isWaiting };
    for (const [flag, on] of Object.entries(flags)) root.classList.toggle(flag, on);
    write(end, `${number}`);
    const status =
      (isUncovered && gettext("Cover")) ||
      (isWaiting && gettext("Waits")) ||
      (dead && gettext("Dead")) ||
      (marked && gettext("Marked")) ||
      "";
    write(mark, status);
    opener.title = inWords(state, train, { tiles: tiles.length, end: number, isUncovered, isWaiting });
    opener.setAttribute("aria-label", opener.title);
  }
  return { root, opener, strip, draw };
}
