// Checking a finished round's deal against what this browser saw before and during it.

import { sha256 } from "./sha256.js";

/** @import {Sheet, State} from "../../lib/protocol.js" */

/** @typedef {"fair" | "unchecked" | "tampered" | "sealed" | "daily"} Verdict */

/**
 * @typedef {object} Witness
 * @property {number} round
 * @property {Record<string, string>} sent Each nonce that was sent, and the commitment that it answered.
 * @property {string} [commitment] The one shown during play.
 * @property {string[]} [held] Every tile that was seen in my hand.
 */

/** @param {State} state */
function tilesInShuffle({ rules }) {
  const tiles = [];
  for (let high = 0; high <= rules.set; high++) {
    for (let low = 0; low <= high; low++) tiles.push(`${high}-${low}`);
  }
  return tiles.filter((tile) => !rules.held_out.includes(tile));
}

/**
 * The tiles that each seat was dealt or drew, if the round followed `order`.
 * @param {State} state
 * @param {string[]} order
 */
function tilesReceived(state, order) {
  const rest = [...order];
  const received = state.players.map(() => rest.splice(0, state.rules.hand));
  state.moves.forEach((move, index) => move === "draw" && received[state.movers[index]].push(...rest.splice(0, 1)));
  return received;
}

/** @param {State} state @param {number} seat */
const tilesPlayed = ({ moves, movers }, seat) =>
  moves.filter((move, index) => movers[index] === seat && move.includes("-")).map((move) => move.split("@")[0]);

/**
 * @param {State} state At the end of a round.
 * @param {Sheet} sheet
 * @param {Witness} [witness]
 * @returns {Verdict}
 */
export function checkDeal(state, sheet, witness) {
  const { secret, nonces, order, lot } = sheet.deal;
  const isDaily = state.kind === "daily";
  if (isDaily && !secret) return "sealed";
  const seen = witness?.round === state.round ? witness : undefined;
  const commitment = sha256(secret ?? "");
  const answered = state.seat === null ? undefined : seen?.sent[nonces[state.seat]];

  /** @param {string} purpose */
  const sorted = (purpose) =>
    tilesInShuffle(state)
      .map((tile) => sha256(`${secret}|${nonces}|${purpose}|${tile}`) + tile)
      .sort()
      .map((keyed) => keyed.slice(64));
  const received = tilesReceived(state, order);

  const sound =
    [answered, seen?.commitment].every((shown) => !shown || shown === commitment) &&
    nonces.length === state.players.length &&
    state.players.every((player, seat) => !player.bot || player.id || nonces[seat] === "") &&
    `${order}` === `${sorted("order")}` &&
    [lot, state.lot].every((tiles) => `${tiles}` === `${sorted("lot").slice(0, nonces.length)}`) &&
    received.every(
      (tiles, seat) => `${tiles.sort()}` === `${[...sheet.hands[seat], ...tilesPlayed(state, seat)].sort()}`,
    ) &&
    (state.seat === null || (seen?.held ?? []).every((tile) => received[Number(state.seat)].includes(tile)));
  if (!sound) return "tampered";
  if (isDaily) return "daily";
  return answered ? "fair" : "unchecked";
}
