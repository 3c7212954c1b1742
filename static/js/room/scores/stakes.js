// What a match is played for, in the server's words, and the score of its series.

import { find } from "../../lib/dom.js";
import { gettext, ngettext } from "../../lib/i18n.js";
import { namesOf } from "../../board/words.js";

/** @import {State} from "../../lib/protocol.js" */

/** @param {State} state */
export function stakesInWords({ uncounted, unrated, phase, round, players }) {
  /** @type {{counting: Record<string, string>, rating: Record<string, string>}} */
  const { counting, rating } = JSON.parse(find("#stakes-words").textContent ?? "");
  /** @param {Record<string, string>} words @param {string | null} reason @param {boolean} isForecast */
  const say = (words, reason, isForecast) => (isForecast && words[`${reason ?? ""}_ahead`]) || words[reason ?? ""];
  const isRatingOpen = !round && (unrated !== null || players.some(({ taken, id }) => !taken && !id));
  return `${say(counting, uncounted, phase !== "finished")} ${say(rating, unrated, isRatingOpen)}`;
}

/** Each seat's wins in this run of rematches, this match included once it is over. @param {State} state */
const seriesWins = ({ players, winners }) =>
  players.map(({ series, replaced }, seat) => series + Number(Boolean(winners?.includes(seat)) && !replaced));

/** Empty for a first match. @param {State} state */
export function seriesInWords(state) {
  if (!state.players.some(({ series }) => series)) return "";
  const wins = seriesWins(state);
  const seats = [...state.players.keys()].filter((seat) => state.players[seat].id || state.players[seat].bot);
  const counts = [...new Set(seats.map((seat) => wins[seat]))].filter(Boolean).sort((a, b) => b - a);
  const parts = counts.map((count) => {
    const names = namesOf(
      state,
      seats.filter((seat) => wins[seat] === count),
    );
    return ngettext("%(count)s win for %(names)s", "%(count)s wins for %(names)s", count, { names });
  });
  return parts.length ? gettext("In this series: %(scores)s.", { scores: parts.join("; ") }) : "";
}
