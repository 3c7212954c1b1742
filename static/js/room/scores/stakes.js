// What a match is played for, in the server's words, and the score of its series.

import { element, find } from "../../lib/dom.js";
import { gettext, ngettext } from "../../lib/i18n.js";
import { hasAccount, paragraph, redraw } from "../../lib/widgets.js";
import { namesOf } from "../../board/words.js";

/** @import {State} from "../../lib/protocol.js" */

/** One word, which opens to its reason, as in common/stakes.html. Nothing where no word is true. @param {State} state */
export function drawStakes({ uncounted, unrated, phase, round, players, seat }) {
  /** @type {Record<"words" | "counting" | "rating", Record<string, string>>} */
  const { words, counting, rating } = JSON.parse(find("#stakes-words").textContent ?? "");
  /** @param {Record<string, string>} reasons @param {string | null} key @param {boolean} isAhead */
  const say = (reasons, key, isAhead) => (isAhead && reasons[`${key ?? ""}_ahead`]) || reasons[key ?? ""];
  const hasFreeSeat = !round && players.some(({ taken, id }) => !taken && !id);
  // Someone with no account who takes up the invitation makes the match unrated.
  const whyUnrated = unrated ?? (hasFreeSeat && seat === null && !hasAccount() ? "guest" : null);
  const isPractice = uncounted === "one_side";
  const word = isPractice ? words.practice : words[whyUnrated ? "friendly" : "rated"];
  if (!word || uncounted === "called_off") return null;
  const reasons = [
    say(counting, uncounted, phase !== "finished"),
    isPractice ? "" : say(rating, whyUnrated, whyUnrated ? !round : hasFreeSeat),
  ];
  return element("details", { class: "stake" }, element("summary", {}, word), paragraph(reasons.join(" ").trim()));
}

/** @param {HTMLElement} node @param {State} state */
export function showStakes(node, state) {
  const stakes = drawStakes(state);
  redraw(node, stakes?.textContent ?? "", () => [stakes]);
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
