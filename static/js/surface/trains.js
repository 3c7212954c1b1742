// The table of Mexican Train: a lane for each train.

import { element } from "../lib/dom.js";
import { gettext, ngettext } from "../lib/i18n.js";
import { clamp } from "./camera.js";
import { playsIn } from "./layout.js";
import { playerName } from "../lib/names.js";
import { halvesOf, labelledTile } from "./tile.js";

/** @import {Size} from "./layout.js" */
/** @import {ShownTrain, State} from "../lib/protocol.js" */
/** @import {View} from "./surface.js" */

const GAP = 4;

/** @param {State} state @param {string} id */
export function trainName(state, id) {
  const index = Number(id.slice(1));
  if (id[0] === "s") {
    return index === state.seat
      ? gettext("Your train")
      : gettext("%(name)s’s train", { name: playerName(state, index) });
  }
  return state.options.public_trains > 1
    ? gettext("Public train %(number)s", { number: index + 1 })
    : gettext("Public train");
}

/**
 * The columns that give the largest tiles. A wide lane has its name beside its tiles, a narrow one above them.
 * @param {number} trains @param {Size} size
 */
export function gridFor(trains, { width, height }) {
  const grids = [1, 2, 3, 4].map((columns) => {
    // In one column the engine has a slim row; otherwise it takes a cell.
    const rows = columns === 1 ? trains : Math.ceil((trains + 1) / columns);
    const laneWidth = (width - GAP) / columns - GAP;
    const laneHeight = (height - GAP - (columns === 1 ? 48 : 0)) / rows - GAP;
    const wide = laneWidth > 500;
    const half = Math.floor(Math.min((laneHeight - (wide ? 4 : 19)) / 2, (laneWidth - 58) / 4.4, wide ? 42 : 32));
    return { columns, rows, wide, half };
  });
  const best = Math.max(...grids.map(({ half }) => half));
  const grid = grids.find(({ half }) => half >= Math.min(best, 24)) ?? grids[0];
  return { ...grid, half: Math.max(grid.half, 13) };
}

/** @param {string} id @param {() => void} onclick */
function createLane(id, onclick) {
  const name = element("bdi", { class: "lane-name" });
  const mark = element("span", { class: "lane-mark" });
  const length = element("span", { class: "lane-length" });
  const strip = element("span", { class: "lane-tiles" });
  const end = element("span", { class: "lane-end" });
  const head = element("span", { class: "lane-head", "aria-hidden": "true" }, name, mark, length);
  const opener = element("button", { type: "button", class: "lane-opener", onclick });
  const track = element("span", { class: "lane-track" }, strip, end);
  const root = element("div", { class: "lane", "data-train": id }, opener, head, track);
  end.setAttribute("aria-hidden", "true");

  /** @param {State} state @param {ShownTrain} train @param {string[]} plays */
  function draw(state, { marked, dead }, plays) {
    const tiles = plays.filter((play) => play.endsWith(`@${id}`)).map((play) => play.split("@")[0]);
    let [number] = halvesOf(state.table?.engine ?? "");
    tiles.forEach((tile, index) => {
      const [high, low] = halvesOf(tile);
      if (strip.children[index]?.getAttribute("data-tile") !== tile) {
        while (strip.children[index]) strip.children[index].remove();
        strip.append(labelledTile(tile, { first: number, vertical: high === low }));
      }
      strip.children[index].classList.toggle("last", plays.at(-1) === `${tile}@${id}`);
      number = high + low - number;
    });
    while (strip.children[tiles.length]) strip.children[tiles.length].remove();

    const seat = id[0] === "s" ? Number(id.slice(1)) : null;
    const uncovered = state.table?.open_double === id && new Set(halvesOf(tiles.at(-1) ?? "")).size === 1;
    const status = uncovered ? gettext("Cover") : dead ? gettext("Dead") : marked ? gettext("Marked") : "";
    name.textContent = seat === null || seat === state.seat ? trainName(state, id) : playerName(state, seat);
    mark.textContent = status;
    length.textContent = `×${tiles.length}`;
    end.textContent = end.dataset.n = String(number);
    const mine = seat !== null && seat === state.seat;
    for (const [flag, on] of Object.entries({ mine, marked, dead, uncovered, shared: seat === null })) {
      root.classList.toggle(flag, on);
    }
    const words = [
      ngettext(
        "%(train)s: %(count)s tile, ending in %(number)s.",
        "%(train)s: %(count)s tiles, ending in %(number)s.",
        tiles.length,
        { train: trainName(state, id), number },
      ),
      marked && gettext("It is marked: anyone may play on it."),
      dead && gettext("It is dead: no tile is left that fits."),
      uncovered && gettext("Its double must be covered."),
    ];
    opener.title = words.filter(Boolean).join(" ");
    opener.setAttribute("aria-label", opener.title);
  }
  return { root, opener, strip, draw };
}

/** @returns {View} */
export function createTrains() {
  const notice = element("span");
  const station = element("div", { class: "station" }, notice);
  const root = element("div", { class: "yard", role: "group", "aria-label": gettext("Trains") }, station);
  /** @type {Map<string, ReturnType<typeof createLane>>} */
  const lanes = new Map();
  /** @type {string | null} */
  let opened = null;
  let offered = "";

  /** @param {string | null} wanted The lane that shows its whole train. */
  function open(wanted) {
    opened = wanted && lanes.has(wanted) ? wanted : null;
    root.classList.toggle("one-lane", opened !== null);
    for (const [id, lane] of lanes) {
      lane.root.classList.toggle("opened", id === opened);
      lane.opener.setAttribute("aria-expanded", String(id === opened));
      lane.strip.setAttribute("aria-hidden", String(id !== opened));
    }
  }

  root.addEventListener("keydown", (event) => {
    if (event.key !== "Escape" || !opened) return;
    event.stopPropagation();
    open(null);
  });

  return {
    root,
    draw({ state, size, targets }) {
      const { engine = "", trains = [], open_double: openDouble } = state.table ?? {};
      const { columns, rows, wide, half } = gridFor(trains.length, size);
      const longest = Math.sqrt((size.width * size.height) / 150);
      const sizes = { columns, rows, half: `${half}px`, "opened-half": `${Math.floor(clamp(longest, 20, 44))}px` };
      for (const [name, value] of Object.entries(sizes)) root.style.setProperty(`--${name}`, String(value));
      root.classList.toggle("wide", wide);
      root.classList.toggle("single", columns === 1);

      if (!station.querySelector(".tile")) station.prepend(labelledTile(engine));
      const toCover = trains.find(({ id }) => id === openDouble);
      station.classList.toggle("alert", Boolean(toCover));
      notice.textContent = toCover
        ? gettext("Cover the double %(number)s", { number: toCover.end })
        : gettext("Engine");

      for (const [id, lane] of lanes) {
        if (trains.some((train) => train.id === id)) continue;
        lane.root.remove();
        lanes.delete(id);
      }
      const plays = playsIn(state.moves);
      for (const train of trains) {
        const { id } = train;
        const lane = lanes.get(id) ?? createLane(id, () => open(opened === id ? null : id));
        if (!lanes.has(id)) root.append(lane.root);
        lanes.set(id, lane);
        lane.draw(state, train, plays);
        const target = targets.get(id);
        if (target && !target.parentNode) lane.root.append(target);
        lane.root.classList.toggle("offered", Boolean(target));
      }
      // An opened lane would hide places that are newly on offer.
      const places = [...targets.keys()].join();
      open(places && places !== offered ? null : opened);
      offered = places;
      for (const [id, lane] of lanes) lane.opener.toggleAttribute("inert", targets.has(id) && id !== opened);
    },
    landing(tile) {
      const { x, y, width, height } = tile.getBoundingClientRect();
      return { x: x + width / 2, y: y + height / 2, half: Math.min(width, height) };
    },
  };
}
