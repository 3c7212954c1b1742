// What to call the players.

import { gettext } from "./i18n.js";

/** @import {Level, Player, State} from "./protocol.js" */

/** @returns {Record<Level, string>} */
export const botNames = () => ({
  easy: gettext("Easy bot"),
  medium: gettext("Medium bot"),
  expert: gettext("Expert bot"),
});

/** @param {Player} player */
function plainName({ taken, id, name, bot }) {
  if (name) return name;
  if (bot && !id) return botNames()[bot];
  return taken ? gettext("Deleted account") : gettext("Empty seat");
}

/**
 * What to call a seat. Players who would share a name are numbered.
 * @param {Pick<State, "players">} state
 * @param {number} seat
 */
export function playerName({ players }, seat) {
  const name = plainName(players[seat]);
  const namesakes = players.filter((player) => player.taken && plainName(player) === name);
  const rank = namesakes.indexOf(players[seat]) + 1;
  return rank && namesakes.length > 1 ? `${name} ${rank}` : name;
}
