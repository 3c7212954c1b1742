// The end of a match: who won, what it did to the ratings, and the way to a rematch.

import { element, find } from "../lib/dom.js";
import { api, ApiError } from "../lib/http.js";
import { gettext } from "../lib/i18n.js";
import { note } from "./memory.js";
import { scoreTable } from "./scores.js";
import { button, paragraph } from "./widgets.js";
import { endCause, matchTitle, named, rich } from "./words.js";

/** @import {State} from "../lib/protocol.js" */
/** @import {Room} from "./room.js" */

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
      series && element("td", { class: "series" }, `${players[seat].series + (replaced ? 0 : won(seat))}`),
      element("td", { class: "total" }, `${scores[seat]}`),
    );
  });
  const headings = [gettext("Player"), rated && gettext("Rating"), series && gettext("Series"), gettext("Score")];
  return scoreTable(
    headings.flatMap((heading) => heading || []),
    rows,
  );
}

/** Who left a challenge or a rematch unanswered, or declined it. @param {State} open The room before it closed. */
function absence(open) {
  const seat = open.players.findIndex(({ taken, name }) => name && !taken);
  if (seat < 0 || open.seat === null || open.players.length > 2) return "";
  return gettext("%(name)s did not accept the invitation.", { name: named(open, seat) });
}

/** @param {State} state @param {State} open The last state seen before the end, if one was. */
export function result(state, open) {
  const cause = (!state.round && absence(open)) || endCause(state);
  const links = /** @type {HTMLTemplateElement} */ (find(state.round ? "#after-match" : "#after-closing"));
  return [
    element(
      "div",
      { id: "result", class: state.winners?.includes(state.seat ?? -1) && "won" },
      element("h2", { id: "sheet-title" }, ...rich(matchTitle(state))),
      cause && paragraph(cause, "muted"),
      state.round > 0 && standings(state),
      links.content.cloneNode(true),
    ),
  ];
}

/** @param {Room} room @param {string} code */
async function enter(room, code) {
  try {
    await api(`rooms/${code}/join`, {});
    note(code, { started: true });
    location.assign(`/r/${code}`);
  } catch (error) {
    // A rematch that was cancelled or has expired can be offered afresh.
    if (error instanceof ApiError && error.code === "closed") offer(room);
    else room.emit("say", /** @type {Error} */ (error).message);
  }
}

/** @param {Room} room */
function offer(room) {
  const lapsed = room.state.rematch?.code;
  let waiting = room.send("rematch");
  room.on("state", () => {
    if (!waiting || !room.state.rematch || room.state.rematch.code === lapsed) return;
    waiting = false;
    enter(room, room.state.rematch.code);
  });
}

/** @param {Room} room */
export function rematchButton(room) {
  const { state } = room;
  const { rematch, seat } = state;
  if (!room.may("rematch")) {
    return [rematch && element("a", { class: "button", href: `/r/${rematch.code}` }, gettext("Watch the rematch"))];
  }
  if (!rematch) return [button(gettext("Rematch"), () => offer(room), "primary")];
  const accept = () => enter(room, rematch.code);
  if (rematch.seat === seat) return [button(gettext("Go to the rematch"), accept, "primary")];
  return [
    paragraph(gettext("%(name)s wants a rematch.", { name: named(state, rematch.seat) })),
    button(gettext("Accept the rematch"), accept, "primary"),
  ];
}
