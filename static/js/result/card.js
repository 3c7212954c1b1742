// The card at the end of a match, whether it was played here or kept on a score pad.

import { element } from "../lib/dom.js";
import { face } from "../lib/faces.js";
import { gettext } from "../lib/i18n.js";
import { isNamelessMe, playerKind } from "../lib/names.js";
import { paragraph, rich, scoreTable } from "../lib/widgets.js";
import { sidesByResult } from "../board/outcome.js";
import { named, sideOf } from "../board/words.js";

/** @import {State} from "../lib/protocol.js" */
/** @import {Headline} from "./types.js" */

/** @param {State} state */
export function standings(state) {
  const { players, scores, winners } = state;
  const rated = players.some((player) => player.rating_change !== null);
  const rows = sidesByResult(state)
    .flat()
    .map((seat) => {
      const { id, name, rating, replaced } = players[seat];
      const kind = playerKind({ ...players[seat], bot: id ? null : players[seat].bot }, players);
      const label = isNamelessMe(state, seat) ? gettext("You") : named(state, seat);
      const side = sideOf(state, seat);
      const change = Math.round(players[seat].rating_change ?? 0);
      return element(
        "tr",
        { "data-seat": seat, "data-partner": seat !== side[0], class: winners?.includes(seat) ? "winner" : null },
        element(
          "th",
          { scope: "row" },
          face(state, seat),
          element(id && name ? "a" : "span", { href: name && id && `/players/${id}` }, ...rich(label)),
          kind && element("small", {}, kind),
          replaced && element("small", {}, gettext("A bot stood in")),
        ),
        rated &&
          element(
            "td",
            { class: "rating" },
            `${Math.round(rating ?? 0)} `,
            element("b", {}, change < 0 ? `−${-change}` : `+${change}`),
          ),
        seat === side[0] && element("td", { class: "total", rowspan: side.length }, `${scores[seat]}`),
      );
    });
  const who = state.rules.low_wins ? gettext("Lowest total wins") : gettext("Player");
  const headings = [who, rated && gettext("Rating"), gettext("Score")];
  return scoreTable(
    headings.flatMap((heading) => heading || []),
    rows,
  );
}

/** The winners' faces; or everyone's, if nobody won. @param {State} state */
function podium(state) {
  const seats = state.winners?.length ? state.winners : [...state.players.keys()];
  return element(
    "div",
    { class: `podium ${state.winners?.length ? "crowned" : ""} ${seats.length > 2 ? "crowded" : ""}` },
    ...seats.map((seat) => face(state, seat)),
  );
}

/** @param {State} state @param {Headline} headline */
export const hero = (state, { title, cause }) =>
  element(
    "div",
    { class: "hero" },
    state.round > 0 && podium(state),
    element(
      "div",
      { class: "headline" },
      element("h2", { id: "sheet-title" }, ...rich(title)),
      cause && paragraph(cause, "cause"),
    ),
  );
