// What the seat on turn may do, and why not something else.

import { gettext } from "../lib/i18n.js";
import { listOf } from "../lib/widgets.js";
import { footInWords, trainName } from "./words.js";

/** @import {State} from "../lib/protocol.js" */

/** The numbers that the seat on turn may match. @param {State} state */
export function openNumbers({ table }) {
  if (table?.foot) return [table.foot.number];
  // A train dies when the last tile of its number is played.
  const spent = table?.trains?.filter(({ dead }) => dead).map(({ end }) => end);
  const onTrains = table?.trains?.filter(({ open, end }) => open && !spent?.includes(end)).map(({ end }) => end);
  const numbers = onTrains ?? table?.ends?.map(({ number }) => number);
  return [...new Set(numbers)].sort((a, b) => a - b);
}

/** Whether the seat on turn has laid a double in this turn, and may follow it on any train that is open. @param {State} state */
export function movesAgain({ table, moves, movers, turn }) {
  const last = moves.map((move) => move !== "draw").lastIndexOf(true);
  return (
    movers[last] === turn && table?.only !== "chain" && Boolean(table?.waiting?.includes(moves[last]?.split("@")[1]))
  );
}

/** What to do on my turn. It is empty if I simply have to play a tile. @param {State} state */
export function advice(state) {
  const { legal, table, moves, options } = state;
  if (legal[0] === "done") return gettext("Nothing more fits: press Done.");
  if (legal[0] === "draw") return gettext("Nothing fits: draw a tile.");
  if (legal[0] === "pass") return gettext("Nothing fits: pass.");
  if (table?.only === "lead") return gettext("Start with %(tile)s.", { tile: legal[0] });
  if (table?.only === "cover") return gettext("Cover the double.");
  if (table?.only === "foot") return footInWords(state);
  if (table?.only === "chain") return gettext("Add a tile, or press Done.");
  if (movesAgain(state)) return gettext("After a double, play again.");
  if (table?.only === "own_train") {
    return options.opening === "chain" ? gettext("Lay a chain on your own train.") : gettext("Start your own train.");
  }
  return moves.length || table?.engine ? "" : gettext("Start with any tile.");
}

/** Why I cannot move. It is empty if the only reason is that another player is on turn. @param {State} state */
export function whyHalted({ phase, adjourned, players, seat }) {
  if (phase === "finished") return gettext("The match is over");
  if (adjourned) return gettext("The match is paused. Resume it to play on.");
  if (phase === "waiting") return gettext("The round is over");
  return seat !== null && players[seat].bot ? gettext("A bot is playing your seat.") : "";
}

/** @param {State} state On my turn. @param {string} tile One that has no legal move. */
export function whyNot(state, tile) {
  const { table, legal } = state;
  const wanted = openNumbers(state);
  const values = { tile, numbers: listOf(wanted, "disjunction") };
  if (table?.only === "lead") return gettext("This round must open with %(tile)s.", { tile: legal[0] });
  if (table?.only === "cover")
    return gettext("The open double must be covered first, and that takes %(numbers)s.", values);
  if (table?.foot)
    return gettext("%(double)s must have all its toes first: you need a tile with %(numbers)s.", {
      ...values,
      double: table.foot.tile,
    });
  if (table?.only === "chain" || (table?.only === "own_train" && movesAgain(state)))
    return gettext("Your first turn stays on your own train, which needs %(numbers)s.", values);
  if (table?.only === "own_train")
    return gettext("Your first tile goes on your own train, and needs %(numbers)s.", values);
  const closed = table?.trains?.filter(({ end }) => tile.split("-").includes(String(end))) ?? [];
  if (closed.length > 1) return gettext("%(tile)s fits only other players’ trains, which are not marked.", values);
  if (closed.length) {
    const place = trainName(state, closed[0].id);
    return gettext("%(tile)s fits only %(place)s, which is not marked.", { tile, place });
  }
  if (!wanted.length) return gettext("No tile is left for any train that is open to you.");
  return gettext("%(tile)s does not fit: you need %(numbers)s.", values);
}
