// The table of Mexican Train: a station, and the trains that leave it.

import { element, svgElement } from "../../lib/dom.js";
import { gettext } from "../../lib/i18n.js";
import { clamp } from "../../lib/numbers.js";
import { write } from "../../lib/widgets.js";
import { spotIn } from "../motion.js";
import { labelledTile, playsIn } from "../tile.js";
import { trainLayoutFor } from "./train-layout.js";
import { createTrain, tintOfTrain, trainTitle } from "./train.js";

/** @import {State} from "../../lib/protocol.js" */
/** @import {Furniture, Scene, View} from "./surface.js" */
/** @import {Area, TrainLayout} from "./train-layout.js" */

/** @param {HTMLElement} node @param {Record<string, unknown>} lengths */
function setPixels(node, lengths) {
  for (const [name, value] of Object.entries(lengths)) node.style.setProperty(`--${name}`, `${value}px`);
}

/** @param {HTMLElement} node @param {Area} area */
const place = (node, { x, y, width, height }) => setPixels(node, { x, y, width, height });

/** The track from the hub to each train. @param {State} state @param {TrainLayout} layout */
function railsFor(state, { station, trains, head }) {
  const [hubX, hubY] = [station.x + station.width / 2, station.height / 2];
  return [...trains].map(([id, { x, y, width, height, isLeftward }]) => {
    const [toX, toY] = [isLeftward ? x + width : x, y + (height + head) / 2];
    const d = `M${hubX} ${hubY}Q${hubX + (toX - hubX) * 0.3} ${toY} ${toX} ${toY}`;
    const parts = ["sleepers", "rail", "rail inside"].map((part) => svgElement("path", { class: part, d }));
    return svgElement("g", { "data-tint": tintOfTrain(state, id) }, ...parts);
  });
}

/** @param {Furniture} furniture @returns {View} */
export function createTrains(furniture) {
  const notice = element("span", { class: "station-notice" });
  const hub = element("span", { class: "hub" }, notice);
  const station = element("div", { class: "station" }, hub, furniture.boneyard);
  const rails = svgElement("svg", { class: "rails", "aria-hidden": "true" });
  const root = element("div", { class: "train-table", role: "group", "aria-label": gettext("Trains") }, rails, station);
  /** @type {Map<string, ReturnType<typeof createTrain>>} */
  const views = new Map();
  /** @type {string | null} */
  let opened = null;
  let offered = "";
  let arranged = "";
  let isCrosswise = false;
  let half = 0;

  /** @param {string | null} wanted The train that is opened to show all its tiles. */
  function open(wanted) {
    opened = wanted && views.has(wanted) ? wanted : null;
    root.classList.toggle("one-train", opened !== null);
    for (const [id, view] of views) {
      view.root.classList.toggle("opened", id === opened);
      view.opener.setAttribute("aria-expanded", String(id === opened));
      view.strip.setAttribute("aria-hidden", String(id !== opened));
    }
  }

  root.addEventListener("keydown", (event) => {
    if (event.key !== "Escape" || !opened) return;
    event.stopPropagation();
    open(null);
  });

  /** @param {Scene} scene @param {TrainLayout} layout */
  function arrange({ state, size }, layout) {
    const openedHalf = clamp(Math.sqrt((size.width * size.height) / 150), 20, 44);
    setPixels(root, {
      half: layout.half,
      head: layout.head,
      "seat-width": layout.seatWidth,
      "opened-half": Math.floor(openedHalf),
    });
    root.dataset.shape = layout.shape;
    root.classList.toggle("stacked", layout.head > 0);
    ({ isCrosswise, half } = layout);
    root.classList.toggle("crosswise", isCrosswise);
    place(station, layout.station);
    rails.replaceChildren(...(layout.shape === "hub" ? railsFor(state, layout) : []));
    for (const [id, area] of layout.trains) {
      const node = /** @type {HTMLElement} */ (views.get(id)?.root);
      if (!node.parentNode) root.append(node);
      place(node, area);
      node.classList.toggle("leftward", Boolean(area.isLeftward));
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
    half: () => half,
    nameOf: trainTitle,
    landing: (tile) => spotIn(tile.getBoundingClientRect()),
    draw(scene) {
      const { state, size, targets } = scene;
      const trains = state.table?.trains ?? [];
      for (const [id, view] of views) {
        if (trains.some((train) => train.id === id)) continue;
        view.root.remove();
        views.delete(id);
      }
      for (const { id } of trains.filter((train) => !views.has(train.id))) {
        views.set(
          id,
          createTrain(state, id, furniture, () => open(opened === id ? null : id)),
        );
      }
      const seats = state.players.length;
      const table = { seats, mine: state.seat ?? 0, publics: trains.length - seats };
      const arrangement = JSON.stringify([table, size]);
      if (arrangement !== arranged) arrange(scene, trainLayoutFor(table, size));
      arranged = arrangement;
      drawStation(state);

      const plays = playsIn(state.moves);
      for (const train of trains) {
        const view = views.get(train.id);
        const target = targets.get(train.id);
        view?.draw(state, train, plays, isCrosswise);
        view?.root.classList.toggle("offered", Boolean(target));
        if (target && !target.parentNode) view?.root.append(target);
      }
      // An opened train would hide places that are newly on offer.
      const places = [...targets.keys()].join();
      open(places && places !== offered ? null : opened);
      offered = places;
      for (const [id, view] of views) view.opener.toggleAttribute("inert", targets.has(id) && id !== opened);
    },
  };
}
