// The summary in sentences. Given a state with no seat, they name everyone, as the picture does.

import { gettext, ngettext } from "../lib/i18n.js";
import { asPlayed, playerKind } from "../lib/names.js";
import { isolate, listOf } from "../lib/widgets.js";
import { named, namesOf } from "../board/words.js";

/** @import {State} from "../lib/protocol.js" */
/** @import {Course, Party, Place, Play, Tally} from "./types.js" */

/** A bot's name comes with what it is. @param {State} state @param {number} seat */
export function fullName(state, seat) {
  const player = state.players[seat];
  return player.bot && !player.id ? `${named(state, seat)} (${playerKind(player)})` : named(state, seat);
}

/** A side's bot partner changes from match to match, so only people are named. @param {State} state @param {Party} party */
const membersOf = (state, { seats, bots }) => (bots ? seats : seats.filter((seat) => state.players[seat].id));

/** @param {State} state @param {Party} party */
export function partyName(state, party) {
  if (!party.bots) return namesOf(state, membersOf(state, party));
  return party.seats.length === 1 ? isolate(playerKind(state.players[party.seats[0]])) : gettext("The bots");
}

/**
 * Who leads over all the matches played together. It is empty after the first, when the title says the same.
 * @param {State} state @param {Tally | null} tally
 */
export function tallyInWords(state, tally) {
  if (!tally || tally.played < 2 || tally.parties.length < 2) return "";
  const [first, second, ...rest] = [...tally.parties].sort((a, b) => b.wins - a.wins);
  const leaders = tally.parties.filter(({ wins }) => wins === first.wins);
  const isMine = !first.bots && first.seats.includes(state.seat ?? -1);
  const heads = first.bots && first.seats.length !== 1 ? 2 : membersOf(state, first).length;
  const values = { names: partyName(state, first), score: `${first.wins}–${second.wins}`, wins: first.wins };
  if (!rest.length) {
    if (leaders.length > 1) return gettext("That makes it %(score)s", values);
    if (isMine) return gettext("You lead %(score)s", values);
    return ngettext("%(names)s leads %(score)s", "%(names)s lead %(score)s", heads, values);
  }
  if (leaders.length > 1)
    return ngettext("Tied for first, with %(count)s win", "Tied for first, with %(count)s wins", first.wins);
  const wins = ngettext("%(count)s win", "%(count)s wins", first.wins);
  if (isMine) return gettext("You lead with %(wins)s", { wins });
  return ngettext("%(names)s leads with %(wins)s", "%(names)s lead with %(wins)s", heads, { ...values, wins });
}

/** @param {Tally} tally */
export const matchesInWords = ({ played }) =>
  ngettext("%(count)s match together so far", "%(count)s matches together so far", played);

/** @param {State} table @param {Play} play */
export function playInWords(table, { round, seat, kind, points: count }) {
  const state = asPlayed(table, round);
  const { replaced } = state.players[seat];
  // The record does not say whether the player or their stand-in laid the tile.
  const name = replaced ? gettext("%(name)s’s seat", { name: named(state, seat) }) : fullName(state, seat);
  const values = { name, points: ngettext("%(count)s point", "%(count)s points", count) };
  if (kind === "left") return gettext("%(name)s went out and left the others with %(points)s.", values);
  if (kind === "out") return gettext("%(name)s went out for %(points)s.", values);
  if (kind === "blocked") return gettext("%(name)s laid the last tile of a blocked round, for %(points)s.", values);
  return gettext("%(name)s scored %(points)s.", values);
}

/** @param {Place} place */
export function placeInWords({ before, after }) {
  if (before === null) return gettext("Entered at #%(after)s", { after });
  if (before === after) return gettext("Stayed at #%(after)s", { after });
  const values = { before, after };
  return after < before
    ? gettext("Up from #%(before)s to #%(after)s", values)
    : gettext("Down from #%(before)s to #%(after)s", values);
}

/** @param {State} state @param {Course} course */
export function courseTitle({ rules }, { of }) {
  if (of === "pips") return gettext("Pips in hand, move by move");
  return rules.low_wins ? gettext("How the score went (lowest wins)") : gettext("How the score went");
}

/** The chart for a screen reader: the totals after each round, or a single round at its quarters. @param {State} state @param {Course} course */
export function courseInWords(state, { steps }) {
  const roundEnds = steps.filter((step, index) => step.round !== steps[index + 1]?.round);
  const quarters = new Set([0, 1, 2, 3, 4].map((quarter) => steps[Math.round((quarter * (steps.length - 1)) / 4)]));
  const told = roundEnds.length > 1 ? roundEnds : [...quarters];
  const sides = state.rules.sides.map(
    (side) => `${namesOf(state, side)}: ${listOf(told.map(({ values }) => values[side[0]]))}.`,
  );
  return [roundEnds.length > 1 ? gettext("After each round.") : gettext("From start to finish."), ...sides].join(" ");
}
