// Where the trains of Mexican Train lie. Those on the table share all of it, so the fewer they are, the larger the tiles.

/** @import {Size} from "./tree-layout.js" */
/** @typedef {{x: number, y: number, width: number, height: number}} Area */

/**
 * @typedef {object} TrainLayout
 * @property {"hub" | "rows" | "columns"} shape
 * @property {Area} station
 * @property {Map<string, Area & {isLeftward?: boolean}>} trains By train.
 * @property {number} head The height of a seat above its track; 0 if it is beside it.
 * @property {number} seatWidth When it is beside.
 * @property {number} half
 * @property {boolean} isCrosswise Whether there is room for doubles to lie across the track.
 */

const LEAST_HEIGHT = 46;
const LEAST_HALF = 24;
const TALLEST = 200;
const HUB = { width: 170, leastWidth: 690, leastHeight: 82 };
const SEAT_WIDTH = 116;
const END_WIDTH = 40;
const HEAD = 36;
/** The most that half a tile may measure, before large print. */
const LARGEST = { columns: 36, phone: 56, wide: 64 };

/** @param {string[]} seats From mine on, in turn order. @param {string[]} publics @param {Size} size */
function aroundAHub(seats, publics, { width, height }) {
  const count = seats.length + publics.length;
  const ring = Array(count).fill("");
  seats.forEach((id, turn) => (ring[Math.round((turn * count) / seats.length)] = id));
  for (const id of publics) ring[ring.indexOf("")] = id;
  const onLeft = Math.ceil(count / 2);
  const train = { width: (width - HUB.width) / 2, height: Math.min(TALLEST, height / onLeft) };
  // Clockwise from the bottom left.
  const trains = ring.map((id, index) => {
    const isLeftward = index < onLeft;
    const [row, rows] = isLeftward ? [onLeft - 1 - index, onLeft] : [index - onLeft, count - onLeft];
    const y = ((row + 0.5) * height) / rows - train.height / 2;
    return /** @type {const} */ ([id, { ...train, x: isLeftward ? 0 : width - train.width, y, isLeftward }]);
  });
  return { station: { x: train.width, y: 0, width: HUB.width, height }, trains: new Map(trains) };
}

/** @param {string[]} order @param {Size} size */
function inRows(order, { width, height }) {
  const train = Math.min(TALLEST, (height - LEAST_HEIGHT) / order.length);
  const top = (height - LEAST_HEIGHT - train * order.length) / 2 + LEAST_HEIGHT;
  const trains = new Map(order.map((id, row) => [id, { x: 0, y: top + row * train, width, height: train }]));
  return { station: { x: 0, y: 0, width, height: LEAST_HEIGHT }, trains };
}

/** The station takes the first cell. @param {string[]} order @param {Size} size */
function inColumns(order, { width, height }) {
  /** @param {number} columns */
  const rowsFor = (columns) => Math.ceil((order.length + 1) / columns);
  const possible = [2, 3, 4].filter((columns) => columns === 2 || width / columns >= 140);
  const columns = possible.find((count) => rowsFor(count) * (LEAST_HEIGHT + 6) <= height) ?? Math.max(...possible);
  const cell = { width: width / columns, height: Math.max(LEAST_HEIGHT, height / rowsFor(columns)) };
  /** @param {number} index */
  const at = (index) => ({ ...cell, x: (index % columns) * cell.width, y: Math.floor(index / columns) * cell.height });
  return { station: at(0), trains: new Map(order.map((id, index) => [id, at(index + 1)])) };
}

/**
 * @param {{seats: number, mine: number, publics: number}} table `publics` counts the public trains on show.
 * @param {Size} size
 * @returns {TrainLayout}
 */
export function trainLayoutFor({ seats, mine, publics }, size) {
  const own = Array.from({ length: seats }, (_, turn) => `s${(mine + turn) % seats}`);
  const shared = Array.from({ length: publics }, (_, index) => `p${index}`);
  const order = [...own.slice(1), ...shared, own[0]];
  const { width, height, zoom = 1, largest = Infinity } = size;
  const seatWidth = Math.round(
    Math.max(SEAT_WIDTH, Math.min(SEAT_WIDTH * zoom, width * 0.38), Math.min(180, width / 4.5)),
  );

  /** @param {TrainLayout["shape"]} shape @param {Pick<TrainLayout, "station" | "trains">} areas @param {number} head @param {number} most */
  function sized(shape, areas, head, most) {
    const [train] = areas.trains.values();
    const depth = train.height - head - (shape === "columns" ? 3 : 8);
    const length = train.width - END_WIDTH - (head ? 0 : seatWidth);
    // The last two tiles always show, and a little of the third where there is length to spare.
    const cap = Math.min(most * zoom, largest, length / (shape === "columns" || zoom > 1 || length < 180 ? 4.35 : 5.2));
    // Doubles lie across the track only where that costs the tiles little of their size, and none on a phone
    // or in large print.
    const isCrosswise =
      depth / 2 >= (zoom > 1 || most === LARGEST.phone ? cap : Math.min(cap, Math.max(LEAST_HALF, cap * 0.85)));
    const half = Math.floor(Math.min(cap, isCrosswise ? depth / 2 : depth));
    return { shape, ...areas, head, seatWidth, half, isCrosswise };
  }

  if (width >= Math.max(height, HUB.leastWidth * zoom) && height >= Math.ceil(order.length / 2) * HUB.leastHeight) {
    return sized("hub", aroundAHub(own, shared, size), Math.round(38 * zoom), LARGEST.wide);
  }
  const rowHeight = (height - LEAST_HEIGHT) / order.length;
  if (rowHeight < LEAST_HEIGHT) {
    const areas = inColumns(order, size);
    const head = Math.min(areas.station.height * 0.38, areas.station.width / 7, 42);
    return sized("columns", areas, Math.round(Math.max(24, head)), LARGEST.columns);
  }
  const rows = inRows(order, size);
  if (width >= 500) return sized("rows", rows, 0, LARGEST.wide);
  // On a narrow table a seat goes above its track, unless the tiles can be larger with it beside.
  const [above, beside] = [Math.round(HEAD * Math.min(zoom, 1.1)), 0].map((head) =>
    sized("rows", rows, head, LARGEST.phone),
  );
  return above.half >= beside.half ? above : beside;
}
