// How the end of a round became points, in words.

import { gettext, ngettext } from "../../lib/i18n.js";
import { namesOf, sideOf } from "../../board/words.js";

/** @import {Sheet, State} from "../../lib/protocol.js" */

/** Whether a blocked round goes by single hands, though partners play. @param {State} state */
const goesByHand = ({ options, rules }) => options.blocked === "lightest_hand" || rules.scoreboard === "marks";

/** What the round's winner was given for leftover pips. @param {State} state @param {Sheet} sheet */
function pipsPaid(state, { winner, bonus, items }) {
  if (winner === null) return 0;
  return items.reduce(
    (rest, { seat, points }) => rest - (sideOf(state, winner).includes(seat) ? points : 0),
    bonus[winner],
  );
}

/** @param {State} state @param {number[]} side The winners of a blocked round. @param {Sheet} sheet */
function whyWon(state, side, { pips }) {
  if (state.options.blocked === "last_player") return gettext("Whoever laid the last tile wins.");
  if (side.length === 1) return gettext("The hand with the fewest pips wins.");
  const [first, second] = side.map((seat) => pips[seat]);
  if (goesByHand(state)) {
    const lightest = namesOf(
      state,
      side.filter((seat) => pips[seat] === Math.min(first, second)),
    );
    return gettext("The hand with the fewest pips wins for its pair: %(names)s.", {
      names: lightest,
    });
  }
  return gettext("The pair with fewer pips wins.");
}

/** @param {State} state @param {number[]} side @param {Sheet} sheet */
function payment(state, side, sheet) {
  const { leftovers, get_in, pips_rounded_to } = state.rules;
  const isPaid = (/** @type {number} */ seat) => leftovers === "everyone" || !side.includes(seat);
  const count = sheet.pips.reduce((total, held, seat) => (isPaid(seat) ? total + held : total), 0);
  const values = { names: namesOf(state, side), points: pipsPaid(state, sheet), least: get_in };
  if (get_in && !sheet.totals[side[0]]) {
    return gettext("Nothing to %(names)s for the pips: a first score must be at least %(least)s.", values);
  }
  if (leftovers === "everyone") {
    return ngettext(
      "+%(points)s to %(names)s, for the %(count)s pip left in all hands.",
      "+%(points)s to %(names)s, for the %(count)s pips left in all hands.",
      count,
      values,
    );
  }
  if (state.seat !== null && sheet.pips.every((_, seat) => isPaid(seat) === (seat === state.seat))) {
    return pips_rounded_to === 5
      ? ngettext(
          "+%(points)s to %(names)s, for the %(count)s pip in your hand, rounded to the nearest five.",
          "+%(points)s to %(names)s, for the %(count)s pips in your hand, rounded to the nearest five.",
          count,
          values,
        )
      : ngettext(
          "+%(points)s to %(names)s, for the %(count)s pip in your hand.",
          "+%(points)s to %(names)s, for the %(count)s pips in your hand.",
          count,
          values,
        );
  }
  if (pips_rounded_to === 5) {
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

/** @param {Sheet} sheet */
const wipe = ({ items }) =>
  items.some(({ kind }) => kind === "wipe") ? gettext("Every side has now scored, so all go back to 0.") : "";

/** @param {Sheet} sheet */
function pegging({ reason, items }) {
  const rule = gettext("The pips left in the hands do not count.");
  if (reason !== "out" || items.length) return rule;
  return `${gettext("The last tile scores nothing: with the point for going out, it would pass the target.")} ${rule}`;
}

/** It is empty where the table of scores says it all. @param {State} state @param {Sheet} sheet */
export function reckoning(state, sheet) {
  const { reason, winner } = sheet;
  const { leftovers, scoreboard, sides } = state.rules;
  if (reason === "stopped" || reason === "target") return gettext("The pips left in the hands do not count.");
  if (scoreboard === "pegs") return pegging(sheet);
  if (leftovers === "own") return "";
  const side = sides.find((seats) => seats.includes(winner ?? -1));
  if (!side) {
    if (scoreboard === "marks") return gettext("It is a tie for the fewest pips. The next round is worth 2.");
    return sides[0].length > 1 && !goesByHand(state)
      ? gettext("Both pairs have the same pips left, so nobody scores them.")
      : gettext("It is a tie for the fewest pips, so nobody scores them.");
  }
  const paid = scoreboard === "marks" ? wipe(sheet) : payment(state, side, sheet);
  return reason === "blocked" ? `${whyWon(state, side, sheet)} ${paid}`.trim() : paid;
}
