// The bar of seats: who is here, whose turn it is, hand sizes and scores.

import { element, find } from "../lib/dom.js";
import { gettext, ngettext } from "../lib/i18n.js";
import { playerName } from "../lib/names.js";
import { redraw } from "./widgets.js";
import { hasTeams, sideOf, tileCount } from "./words.js";

/** @import {Room} from "./room.js" */

/** @param {string} text */
const unseen = (text) => element("span", { class: "visually-hidden" }, ` ${text} `);

/** A person's name follows a sign of whether they are connected. @param {Room} room @param {number} seat */
export function nameTag({ state, presence }, seat) {
  const { id, bot } = state.players[seat];
  const online = presence?.online.includes(seat);
  const label = online ? gettext("Connected") : gettext("Not connected");
  return element(
    "span",
    { class: "name" },
    id &&
      presence &&
      element("span", { class: "presence", "data-online": online, role: "img", "aria-label": label, title: label }),
    element("bdi", {}, playerName(state, seat)),
    id && bot && ` (${gettext("bot")})`,
  );
}

/** @param {number} wins */
function seriesMark(wins) {
  const label = ngettext("%(count)s win in this series", "%(count)s wins in this series", wins);
  return element("span", { class: "series", role: "img", "aria-label": label, title: label }, `★${wins}`);
}

/** @param {Room} room @param {number} seat */
function seatChip(room, seat) {
  const { turn, hand_sizes, scores, players, deadline, seat: mine } = room.shown;
  const { rating, provisional, guest, series } = players[seat];
  const partner = hasTeams(room.shown) && sideOf(room.shown, mine ?? 0).includes(seat);
  return element(
    "li",
    {
      class: "seat",
      "data-seat": seat,
      "data-mine": seat === mine,
      "data-ours": partner,
      "aria-current": seat === turn && "true",
    },
    nameTag(room, seat),
    seat === mine && unseen(gettext("(you)")),
    element(
      "span",
      { class: "facts" },
      element("span", { class: "held", role: "img", "aria-label": tileCount(hand_sizes[seat]) }, `${hand_sizes[seat]}`),
      seat === turn && deadline !== null && element("span", { "data-clock": true, role: "timer" }),
      partner && mine !== null && seat !== mine && element("span", {}, gettext("Partner")),
      guest && element("small", { class: "guest" }, gettext("Guest")),
      series > 0 && seriesMark(series),
      rating !== null && element("span", { class: "rating" }, `${Math.round(rating)}${provisional ? "?" : ""}`),
    ),
    unseen(gettext("Score")),
    element("b", { class: "score" }, `${scores[seat]}`),
  );
}

/** @param {Room} room */
export function showSeats(room) {
  const bar = find("#seats");
  room.on("change", () => {
    const { players, turn, hand_sizes, scores, seat, deadline } = room.shown;
    bar.dataset.count = String(players.length);
    redraw(bar, [players, turn, hand_sizes, scores, seat, !deadline, room.presence], () =>
      players.map((_, index) => seatChip(room, index)),
    );
  });
}
