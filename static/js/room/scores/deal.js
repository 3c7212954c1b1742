// Checking a finished round's deal against what this browser saw before and during it.

import { tilesInPlay } from "../../board/tile.js";
import { sha256 } from "./sha256.js";

/** @import {Sheet, State} from "../../lib/protocol.js" */

/** @typedef {{name: string, title: string, meaning: string}} Verdict What a sheet says of its deal. */

/**
 * @typedef {object} Witness What this browser saw of one round's deal.
 * @property {number} round
 * @property {Record<string, string>} sent Each nonce that was sent, and the commitment that it answered.
 * @property {string} [commitment] The one shown during play.
 * @property {string[]} [held] Every tile that was seen in my hand.
 */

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
 * @returns {"fair" | "unchecked" | "tampered"}
 */
export function checkDeal(state, sheet, witness) {
  const { secret, nonces, order, lot } = sheet.deal;
  const seen = witness?.round === state.round ? witness : undefined;
  const commitment = sha256(secret ?? "");
  const answered = state.seat === null ? undefined : seen?.sent[nonces[state.seat]];

  /** @param {string} purpose */
  const sorted = (purpose) =>
    tilesInPlay(state.rules)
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
  return answered ? "fair" : "unchecked";
}
