// What to call the players.

import { gettext } from "./i18n.js";
import { hasAccount } from "./widgets.js";

/** @import {Level, Player, State} from "./protocol.js" */

/** @returns {Record<Level, string>} */
export const botNames = () => ({
  easy: gettext("Easy bot"),
  medium: gettext("Medium bot"),
  expert: gettext("Expert bot"),
  master: gettext("Master bot"),
});

/** @param {Pick<State, "players">} state @param {number} seat */
function plainName(state, seat) {
  const { taken, name, bot_name } = state.players[seat];
  if (name) return name;
  if (bot_name) return bot_name;
  return taken ? gettext("Deleted player") : gettext("Empty seat");
}

/**
 * What to call a seat. Players who would share a name are numbered.
 * @param {Pick<State, "players">} state
 * @param {number} seat
 */
export function playerName(state, seat) {
  const { players } = state;
  const name = plainName(state, seat);
  const namesakes = [...players.keys()].filter((other) => players[other].taken && plainName(state, other) === name);
  const rank = namesakes.indexOf(seat) + 1;
  return rank && namesakes.length > 1 ? `${name} ${rank}` : name;
}

/**
 * The table as it was in a round. Until a latecomer sat down, their seat's moves and points were not theirs.
 * @template {Pick<State, "players" | "seat" | "round">} Table
 * @param {Table} state
 * @param {number} [round]
 * @returns {Table}
 */
export function asPlayed(state, round = state.round) {
  const cameLater = (/** @type {Player} */ player) => round > 0 && player.joined_after >= round;
  const players = state.players.map((player) =>
    cameLater(player)
      ? { ...player, id: null, name: gettext("Bot"), guest: false, bot: null, face: player.earlier_face ?? 0 }
      : player,
  );
  return { ...state, players, seat: state.seat !== null && cameLater(state.players[state.seat]) ? null : state.seat };
}

/** Whoever gave no name reads "You" at their seat and over their scores. @param {Pick<State, "players" | "seat">} state @param {number} seat */
export const isNamelessMe = ({ players, seat: mine }, seat) =>
  seat === mine && players[seat].guest && players[seat].name === gettext("Guest");

/** A guest is marked only where they could pass for an account holder: one who plays, or is looking. @param {Player[]} table */
export const marksGuests = (table) => table.some(({ id, name, guest }) => id && name && !guest) || hasAccount();

/**
 * What goes beside a name to say that it is not a person's account: a kind of bot, or "Guest".
 * @param {Player} player
 * @param {Player[]} [table] Everyone who plays. Without it, a guest is always marked.
 */
export function playerKind({ id, name, bot, guest, bot_account }, table) {
  if (bot) return id ? gettext("Bot standing in") : botNames()[bot];
  if (id && bot_account) return gettext("Bot account");
  return guest && name !== gettext("Guest") && (!table || marksGuests(table)) ? gettext("Guest") : "";
}
