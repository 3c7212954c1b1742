// The socket's state, as docs/socket.md describes it.

import { gettext } from "../lib/i18n.js";

/**
 * @typedef {object} Player
 * @property {boolean} taken
 * @property {string | null} id
 * @property {string | null} name
 * @property {boolean} guest
 * @property {string | null} bot
 * @property {boolean} ready
 * @property {number} timeouts
 * @property {boolean} replaced
 * @property {"call_off" | number | null} vote
 * @property {number} series
 * @property {number | null} rating
 * @property {boolean | null} provisional
 * @property {number | null} rating_change
 */

/** @typedef {{secret: string, nonces: string[], order: string[], lot: string[]}} Deal */

/**
 * @typedef {object} Sheet
 * @property {"out" | "blocked" | "target" | "stopped"} reason
 * @property {number | null} winner
 * @property {string[][]} hands
 * @property {number[]} pips
 * @property {number[]} play
 * @property {number[]} bonus
 * @property {number[]} totals
 * @property {Deal} deal
 */

/** @typedef {{tile: string, number: number, worth: number}} End */
/** @typedef {{id: string, end: number, marked: boolean, dead: boolean, open: boolean}} Train */
/** @typedef {{type: "timeout" | "takeover" | "return", seat: number, move: number}} RoundEvent */

/**
 * @typedef {object} Table A line game has `ends`, Mexican Train the rest.
 * @property {"lead" | "own_train" | "cover" | null} only
 * @property {End[]} [ends]
 * @property {string} [engine]
 * @property {Train[]} [trains]
 * @property {string | null} [open_double]
 */

/**
 * @typedef {object} State
 * @property {"state"} type
 * @property {number} rev
 * @property {number} seq
 * @property {"waiting" | "playing" | "finished"} phase
 * @property {number} round
 * @property {number | null} seat
 * @property {number | null} turn
 * @property {string[]} hand
 * @property {string[]} legal
 * @property {string[]} moves
 * @property {number[]} movers
 * @property {number[]} points
 * @property {RoundEvent[]} events
 * @property {number[]} hand_sizes
 * @property {number} boneyard
 * @property {string[]} lot
 * @property {number[]} scores
 * @property {number[][]} pad
 * @property {number | null} count
 * @property {Table | null} table
 * @property {Sheet | null} sheet
 * @property {number[] | null} winners
 * @property {{reason: string, seat: number | null, winners: number[]} | null} end
 * @property {string | null} commitment
 * @property {string | null} nonce
 * @property {string} code
 * @property {"draw" | "fives" | "block" | "mexican_train"} variant
 * @property {Record<string, any>} options
 * @property {string | null} preset
 * @property {boolean} public
 * @property {boolean} rated
 * @property {boolean} paired
 * @property {number | null} turn_seconds
 * @property {number | null} host
 * @property {Player[]} players
 * @property {number} now
 * @property {number | null} deadline
 * @property {number | null} claim_at
 * @property {{code: string, seat: number} | null} rematch
 */

/** @param {Player} player */
function plainName({ taken, id, name, bot }) {
  if (name) return name;
  if (bot === "easy" && !id) return gettext("Easy bot");
  if (bot === "medium" && !id) return gettext("Medium bot");
  if (bot === "expert" && !id) return gettext("Expert bot");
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
