// The end of a match: who won, and what it counts for.

import { element, find } from "../lib/dom.js";
import { gettext } from "../lib/i18n.js";
import { scoreTable } from "./scores.js";
import { seriesWins, stakesInWords } from "./stakes.js";
import { paragraph } from "../room/widgets.js";
import { endCause, hasWon, matchTitle, named, rich } from "../room/words.js";

/** @import {State} from "../lib/protocol.js" */

/** @param {State} state */
function standings(state) {
  const { players, scores, winners } = state;
  const rated = players.some((player) => player.rating_change !== null);
  const series = players.some((player) => player.series);
  /** @param {number} seat */
  const won = (seat) => Number(winners?.includes(seat));
  const direction = state.rules.low_wins ? 1 : -1;
  const seats = [...players.keys()].sort((a, b) => won(b) - won(a) || direction * (scores[a] - scores[b]));
  const rows = seats.map((seat) => {
    const { id, name, rating, provisional, replaced, guest } = players[seat];
    const change = Math.round(players[seat].rating_change ?? 0);
    return element(
      "tr",
      { "data-seat": seat, class: won(seat) ? "winner" : null },
      element(
        "th",
        { scope: "row" },
        element(id && name ? "a" : "span", { href: name && id && `/players/${id}` }, ...rich(named(state, seat))),
        guest && element("small", {}, gettext("Guest")),
        replaced && element("small", {}, gettext("A bot stood in")),
      ),
      rated &&
        element(
          "td",
          { class: "rating" },
          `${Math.round(rating ?? 0)}${provisional ? "?" : ""} `,
          element("b", {}, change < 0 ? `−${-change}` : `+${change}`),
        ),
      series && element("td", { class: "series" }, `${seriesWins(state)[seat]}`),
      element("td", { class: "total" }, `${scores[seat]}`),
    );
  });
  const headings = [gettext("Player"), rated && gettext("Rating"), series && gettext("Series"), gettext("Score")];
  return scoreTable(
    headings.flatMap((heading) => heading || []),
    rows,
  );
}

/** @param {State} state @param {State} open The room before it closed, if this page saw it. */
function whyClosed({ closed, paired }, open) {
  if (closed?.reason === "expired") {
    return paired ? gettext("Not everyone came in time.") : gettext("Nobody used it for a long time.");
  }
  const seat = closed?.seat ?? null;
  if (seat === null || seat === open.seat) return "";
  if (!open.players[seat]?.name) return closed?.reason === "declined" ? gettext("The invitation was declined.") : "";
  const values = { name: named(open, seat) };
  if (closed?.reason === "declined") return gettext("%(name)s did not accept the invitation.", values);
  return gettext("%(name)s called it off before the first deal.", values);
}

function loadStyles() {
  if (document.querySelector("#result-styles")) return;
  const { href } = new URL("../../css/result.css", import.meta.url);
  document.head.append(element("link", { id: "result-styles", rel: "stylesheet", href }));
}

/** @param {State} state @param {State} open The last state seen before the end, if one was. */
export function result(state, open) {
  loadStyles();
  const cause = (!state.round && whyClosed(state, open)) || endCause(state);
  const links = /** @type {HTMLTemplateElement} */ (find(state.round ? "#after-match" : "#after-closing"));
  return [
    element(
      "div",
      { id: "result", class: hasWon(state) && "won" },
      element("h2", { id: "sheet-title" }, ...rich(matchTitle(state))),
      cause && paragraph(cause, "muted"),
      state.round > 0 && standings(state),
      state.round > 0 && paragraph(stakesInWords(state), "stakes muted"),
      links.content.cloneNode(true),
    ),
  ];
}
