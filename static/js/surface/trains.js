// The table of Mexican Train: a station, and a lane for each train.

import { element, svgElement } from "../lib/dom.js";
import { gettext } from "../lib/i18n.js";
import { clamp } from "../lib/numbers.js";
import { write } from "../room/widgets.js";
import { createLane, tintOfTrain, trainName } from "./lane.js";
import { spotIn } from "./motion.js";
import { labelledTile, playsIn } from "./tile.js";
import { yardFor } from "./yard.js";

/** @import {State} from "../lib/protocol.js" */
/** @import {Furniture, Scene, View} from "./surface.js" */
/** @import {Area, Yard} from "./yard.js" */

/** @param {HTMLElement} node @param {Record<string, unknown>} lengths */
function setPixels(node, lengths) {
  for (const [name, value] of Object.entries(lengths)) node.style.setProperty(`--${name}`, `${value}px`);
}

/** @param {HTMLElement} node @param {Area} area */
const place = (node, { x, y, width, height }) => setPixels(node, { x, y, width, height });

/** The track from the hub to each lane. @param {State} state @param {Yard} yard */
function railsFor(state, { station, lanes, head }) {
  const [hubX, hubY] = [station.x + station.width / 2, station.height / 2];
  return [...lanes].map(([id, { x, y, width, height, isLeftward }]) => {
    const [toX, toY] = [isLeftward ? x + width : x, y + (height + head) / 2];
    const d = `M${hubX} ${hubY}Q${hubX + (toX - hubX) * 0.3} ${toY} ${toX} ${toY}`;
    const parts = ["sleepers", "rail", "rail inside"].map((part) => svgElement("path", { class: part, d }));
    return svgElement("g", { "data-tint": tintOfTrain(state, id), "data-to": id }, ...parts);
  });
}

/** @param {Furniture} furniture @returns {View} */
export function createTrains(furniture) {
  const notice = element("span", { class: "station-notice" });
  const hub = element("span", { class: "hub" }, notice);
  const station = element("div", { class: "station" }, hub, furniture.boneyard);
  const rails = svgElement("svg", { class: "rails", "aria-hidden": "true" });
  const root = element("div", { class: "yard", role: "group", "aria-label": gettext("Trains") }, rails, station);
  /** @type {Map<string, ReturnType<typeof createLane>>} */
  const lanes = new Map();
  /** Empty track, kept for each train that may yet start. @type {Map<string, HTMLElement>} */
  const sidings = new Map();
  /** @type {string | null} */
  let opened = null;
  let offered = "";
  let arranged = "";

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

  /** @param {Scene} scene @param {Yard} yard */
  function arrange({ state, size }, yard) {
    const openedHalf = clamp(Math.sqrt((size.width * size.height) / 150), 20, 44);
    setPixels(root, {
      half: yard.half,
      head: yard.head,
      "seat-width": yard.seatWidth,
      "opened-half": Math.floor(openedHalf),
    });
    root.dataset.shape = yard.shape;
    root.classList.toggle("stacked", yard.head > 0);
    root.classList.toggle("crosswise", yard.isCrosswise);
    place(station, yard.station);
    rails.replaceChildren(...(yard.shape === "hub" ? railsFor(state, yard) : []));
    for (const [id, area] of yard.lanes) {
      const siding = sidings.get(id) ?? element("div", { class: "siding" }, element("span", { class: "lane-track" }));
      sidings.set(id, siding);
      const node = lanes.get(id)?.root ?? siding;
      if (node !== siding) siding.replaceWith(node);
      if (!node.parentNode) root.append(node);
      place(node, area);
      node.classList.toggle("leftward", Boolean(area.isLeftward));
      rails.querySelector(`[data-to="${id}"]`)?.classList.toggle("unused", node === siding);
    }
  }

  /** @param {State} state */
  function drawStation({ table }) {
    if (!hub.querySelector(".tile")) hub.prepend(labelledTile(table?.engine ?? ""));
    const toCover = table?.trains?.find(({ id }) => id === table.open_double);
    station.classList.toggle("alert", Boolean(toCover));
    const words = toCover ? gettext("Cover the double %(number)s", { number: toCover.end }) : gettext("Engine");
    write(notice, words);
  }

  return {
    root,
    nameOf: trainName,
    landing: (tile) => spotIn(tile.getBoundingClientRect()),
    draw(scene) {
      const { state, size, targets } = scene;
      const trains = state.table?.trains ?? [];
      for (const [id, lane] of lanes) {
        if (trains.some((train) => train.id === id)) continue;
        lane.root.remove();
        lanes.delete(id);
      }
      for (const { id } of trains.filter((train) => !lanes.has(train.id))) {
        lanes.set(
          id,
          createLane(state, id, furniture, () => open(opened === id ? null : id)),
        );
      }
      const table = { seats: state.players.length, mine: state.seat ?? 0, publics: state.options.public_trains };
      const yard = yardFor(table, size);
      const arrangement = JSON.stringify([table, size, trains.length]);
      if (arrangement !== arranged) arrange(scene, yard);
      arranged = arrangement;
      drawStation(state);

      const plays = playsIn(state.moves);
      for (const train of trains) {
        const lane = lanes.get(train.id);
        const target = targets.get(train.id);
        lane?.draw(state, train, plays, yard.isCrosswise);
        lane?.root.classList.toggle("offered", Boolean(target));
        if (target && !target.parentNode) lane?.root.append(target);
      }
      // An opened lane would hide places that are newly on offer.
      const places = [...targets.keys()].join();
      open(places && places !== offered ? null : opened);
      offered = places;
      for (const [id, lane] of lanes) lane.opener.toggleAttribute("inert", targets.has(id) && id !== opened);
    },
  };
}
