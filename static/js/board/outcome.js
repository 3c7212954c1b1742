// How a round or a match stands or ended, in sentences. They are apart from words.js, since play needs none of them.

import { gettext, ngettext } from "../lib/i18n.js";
import { asPlayed } from "../lib/names.js";
import { listOf } from "../lib/widgets.js";
import { named, namesOf } from "./words.js";

/** @import {Sheet, State} from "../lib/protocol.js" */

/** The winners come first, even before a side with a better total, since that side may have resigned. @param {State} state */
export function sidesByResult({ rules, scores, winners }) {
  /** @param {number} seat */
  const won = (seat) => Number(winners?.includes(seat));
  return [...rules.sides].sort(([a], [b]) => won(b) - won(a) || (rules.low_wins ? 1 : -1) * (scores[a] - scores[b]));
}

/** A seat that a bot has ever stood in for earns its player no win. @param {State} state */
export const hasWon = ({ winners, players, seat }) =>
  seat !== null && Boolean(winners?.includes(seat)) && !players[seat].replaced;

/** @param {State} state @param {number} seat */
function winnerName(state, seat) {
  const { replaced, bot } = state.players[seat];
  const name = named(state, seat);
  if (!replaced) return name;
  return bot ? gettext("%(name)s’s stand-in", { name }) : gettext("%(name)s’s seat", { name });
}

/** @param {State} state */
export function matchTitle(state) {
  const winners = state.winners ?? [];
  const absent = state.closed?.absent;
  if (absent && state.seat !== null && !absent.includes(state.seat)) return gettext("You win!");
  if (!winners.length) return state.round ? gettext("The match was called off") : gettext("This table is closed");
  const names = listOf(winners.map((seat) => winnerName(state, seat)));
  const sides = state.rules.sides.filter(([seat]) => winners.includes(seat));
  if (sides.length > 2) return gettext("%(count)s players share the win", { count: winners.length });
  if (sides.length > 1) return gettext("%(names)s share the win", { names });
  if (hasWon(state)) return gettext("You win!");
  return ngettext("%(names)s wins", "%(names)s win", winners.length, { names });
}

/** Why the match ended early, and why a winning seat earns no win. @param {State} state */
export function endCause(state) {
  const uncredited = state.winners?.filter((seat) => state.players[seat].replaced) ?? [];
  const values = { names: namesOf(state, uncredited) };
  const credit = uncredited.length && gettext("A bot stood in, so this is not a win for %(names)s.", values);
  return [earlyEnd(state), credit].filter(Boolean).join(" ");
}

/** @param {State} state */
function earlyEnd(state) {
  const { end } = state;
  if (!state.round) return gettext("It was called off before the first deal.");
  if (end?.reason === "agreed") return gettext("The table agreed to finish on these scores.");
  if (end?.reason === "time") return gettext("Time was up, so the leader won.");
  if (!end || end.seat === null || end.reason === "called_off") return "";
  const values = { name: named(state, end.seat) };
  if (end.reason === "resigned") return gettext("%(name)s resigned.", values);
  if (end.reason === "forfeited") return gettext("%(name)s ran out of time three turns in a row.", values);
  return gettext("%(name)s did not come back.", values);
}

/** @param {State} table @param {Sheet} sheet */
export function roundOutcome(table, { reason, winner }) {
  const state = asPlayed(table);
  if (reason === "stopped") return gettext("The round was stopped");
  if (reason === "blocked" || winner === null) return gettext("Nobody can play");
  const values = { name: named(state, winner) };
  const mine = winner === state.seat && !state.players[winner].bot;
  if (reason === "out") return mine ? gettext("You went out") : gettext("%(name)s went out", values);
  return mine ? gettext("You reached the target") : gettext("%(name)s reached the target", values);
}

/** The line above a position that is studied. @param {State} state @param {string[]} more */
export function factsInWords({ count, boneyard, rules }, ...more) {
  const facts = [
    count !== null && gettext("Count: %(count)s", { count }),
    boneyard > 0 &&
      (rules.draws
        ? ngettext("%(count)s tile in the boneyard", "%(count)s tiles in the boneyard", boneyard)
        : ngettext("%(count)s tile not in play", "%(count)s tiles not in play", boneyard)),
  ];
  return [...facts, ...more].filter(Boolean).join(" · ");
}
