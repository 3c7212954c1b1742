// How the pips left at the end of a round became points, in words.

import { gettext, ngettext } from "../lib/i18n.js";
import { namesOf } from "../room/words.js";

/** @import {Sheet, State} from "../lib/protocol.js" */

/** @param {State} state @param {number[]} side The winners of a blocked round. @param {Sheet} sheet */
function whyWon({ options }, side, { pips }) {
  if (options.blocked === "last_player") return gettext("Whoever placed the last tile wins a blocked round.");
  if (side.length === 1) return gettext("The lightest hand wins a blocked round.");
  const [first, second] = side.map((seat) => pips[seat]);
  const values = { first, second, total: first + second };
  return gettext(
    "The pair with fewer pips between them wins a blocked round: %(first)s + %(second)s = %(total)s.",
    values,
  );
}

/** @param {State} state @param {number[]} side @param {Sheet} sheet */
function payment(state, side, { pips, bonus }) {
  const count = pips.reduce((total, held, seat) => (side.includes(seat) ? total : total + held), 0);
  const values = { names: namesOf(state, side), points: bonus[side[0]] };
  if (state.rules.pips_rounded_to === 5) {
    return ngettext(
      "+%(points)s to %(names)s, for the %(count)s pip in opponents’ hands, rounded to the nearest five.",
      "+%(points)s to %(names)s, for the %(count)s pips in opponents’ hands, rounded to the nearest five.",
      count,
      values,
    );
  }
  return ngettext(
    "+%(points)s to %(names)s, for the %(count)s pip in opponents’ hands.",
    "+%(points)s to %(names)s, for the %(count)s pips in opponents’ hands.",
    count,
    values,
  );
}

/** @param {State} state @param {Sheet} sheet */
export function reckoning(state, sheet) {
  const { reason, winner } = sheet;
  const { low_wins, sides } = state.rules;
  if (reason === "stopped" || reason === "target") return gettext("The pips left in the hands do not count.");
  if (low_wins) return gettext("Everyone adds the pips left in their hand. The lowest total wins.");
  const side = sides.find((seats) => seats.includes(winner ?? -1));
  if (!side) {
    return sides[0].length > 1
      ? gettext("Each pair holds as many pips as the other, so nobody scores for pips.")
      : gettext("The lightest hands are equal, so nobody scores for pips.");
  }
  const paid = payment(state, side, sheet);
  return reason === "blocked" ? `${whyWon(state, side, sheet)} ${paid}` : paid;
}
