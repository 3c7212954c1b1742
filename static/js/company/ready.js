// Asking for a deal, and keeping the evidence by which it is checked afterwards.

import { note, recall } from "../room/memory.js";

/** @import {Witness} from "../scores/deal.js" */
/** @import {Room} from "../room/room.js" */

/** @param {string} code @param {number} round @returns {Witness} */
export const witnessFor = (code, round) =>
  recall(code).witnesses?.find((witness) => witness.round === round) ?? { round, sent: {} };

/** @param {string} code @param {Witness} witness */
function keep(code, witness) {
  const others = recall(code).witnesses?.filter(({ round }) => Math.abs(round - witness.round) === 1) ?? [];
  note(code, { witnesses: [...others, witness] });
}

/** One commitment only ever gets one nonce, or the server could choose between two deals. @param {Room} room */
export function sendReady(room) {
  const { code, commitment, round } = room.state;
  if (!commitment) return false;
  const witness = witnessFor(code, round + 1);
  const nonce =
    Object.keys(witness.sent).find((sent) => witness.sent[sent] === commitment) ??
    Array.from(crypto.getRandomValues(new Uint8Array(16)), (byte) => byte.toString(16).padStart(2, "0")).join("");
  witness.sent[nonce] = commitment;
  keep(code, witness);
  return room.send("ready", { commitment, nonce });
}

/** The host of three or more seats holds the first deal until everyone has found their place. @param {Room} room */
export function holdsTheDeal(room) {
  return room.may("remove") && room.state.players.length > 2 && !recall(room.state.code).started;
}

/** A live clock must not start while this page is in the background. @param {Room} room */
function reportAbsence(room) {
  let saidAway = false;
  function report() {
    const { live_clock, adjourned, round, phase } = room.state;
    const isAboutToStart = live_clock && room.me !== null && (adjourned || (!round && phase === "waiting"));
    const away = isAboutToStart && document.hidden;
    if (room.link === "online" && away !== saidAway && room.send("attention", { away })) saidAway = away;
  }
  document.addEventListener("visibilitychange", report);
  room.on("state", report);
  // A new socket knows nothing of what the last was told.
  room.on("change", () => (saidAway &&= room.link === "online"));
}

/** @param {Room} room */
export function watchDeals(room) {
  reportAbsence(room);
  const { code, players } = room.state;
  if (players.every((player, seat) => player.bot || seat === room.state.seat)) note(code, { started: true });

  room.on("state", () => {
    const { phase, round, commitment, hand } = room.state;
    if (phase === "playing") {
      const witness = witnessFor(code, round);
      witness.commitment ??= commitment ?? undefined;
      witness.held = [...new Set([...(witness.held ?? []), ...hand])];
      keep(code, witness);
    } else if (phase === "waiting" && !round && room.link === "online" && room.me && !room.me.ready) {
      if (!holdsTheDeal(room) && !room.isLeaving) sendReady(room);
    }
  });
}
