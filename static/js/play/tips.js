// The rules that a beginner is told. One that names a move applies only while `legal` has such a move.

import { gettext } from "../lib/i18n.js";

/** @import {State} from "../lib/protocol.js" */

/** @typedef {[name: string, applies: unknown, text: string]} Tip */

/** @param {State} state @returns {Tip[]} */
function lineTips({ legal, moves, table, options, count }) {
  const hasDouble = moves.some((move) => /^(\d+)-\1(@|$)/.test(move));
  const leads = !moves.length && legal.length > 0;
  const isCounted = count !== null && moves.length > 0;
  return [
    [
      "lead",
      leads && table?.only === "lead",
      gettext("The highest double opens the round, or else the heaviest tile. That is yours: tap it."),
    ],
    ["free lead", leads && !table?.only, gettext("You open this round, with any tile you like.")],
    [
      "draw",
      legal.includes("draw") && options.drawing !== "once",
      gettext("When nothing fits, you draw from the boneyard until something does."),
    ],
    [
      "draw once",
      legal.includes("draw") && options.drawing === "once",
      gettext("When nothing fits, you draw one tile. Play it if it fits; otherwise pass."),
    ],
    [
      "pass",
      legal.includes("pass"),
      gettext("With nothing to play and no draw left, you pass. If nobody can play, the round is blocked."),
    ],
    [
      "match",
      legal.some((move) => move.includes("@")),
      gettext("Match one half of a tile to an open end. The raised tiles fit: tap one, or drag it."),
    ],
    [
      "count",
      isCounted && options.lead_scores,
      gettext("After each tile the open ends are added up. Make a multiple of five, and you score it."),
    ],
    [
      "count after the lead",
      isCounted && !options.lead_scores,
      gettext("After each tile but the first, the open ends are added up. Make a multiple of five, and you score it."),
    ],
    [
      "spinner",
      hasDouble && options.spinners !== "none",
      gettext("A double lies crosswise. A spinner also takes a tile on each tip, once both long sides are filled."),
    ],
    [
      "double",
      hasDouble && options.spinners === "none",
      gettext("A double lies crosswise, and the line goes on from its far side."),
    ],
    [
      "double count",
      hasDouble && isCounted,
      gettext("A double counts both halves while a long side is bare. After that it counts nothing."),
    ],
    ["teams", options.teams, gettext("You and your partner share a score, and win together.")],
    [
      "out",
      moves.length > 5,
      gettext("Whoever runs out of tiles first scores for the pips, or dots, that their opponents still hold."),
    ],
  ];
}

/** @param {State} state @returns {Tip[]} */
function trainTips({ legal, table, seat }) {
  const trains = table?.trains ?? [];
  const own = `s${seat}`;
  const playable = trains.filter(({ id }) => legal.some((move) => move.endsWith(`@${id}`)));
  const marked = playable.filter((train) => train.marked);
  const mustCover = table?.only === "cover";
  return [
    [
      "cover",
      mustCover && playable.length,
      gettext("A double must be covered before anything else is played. Whoever lays it tries first."),
    ],
    [
      "cannot cover",
      mustCover && legal.length && !playable.length,
      gettext("None of your tiles covers the open double, and until it is covered no other train may be played on."),
    ],
    [
      "train draw",
      legal.includes("draw"),
      gettext("When nothing fits a train that is open to you, draw one tile. Play it if it fits."),
    ],
    ["train pass", legal.includes("pass"), gettext("Passing marks your train, so that everyone may play on it.")],
    [
      "own train",
      table?.only === "own_train" && playable.length,
      gettext("Every train starts from the engine’s number. Your first tile goes on your own train."),
    ],
    [
      "my mark",
      marked.some(({ id }) => id === own),
      gettext("Your train is marked. Play on it yourself to take the mark off."),
    ],
    [
      "mark",
      !mustCover && marked.some(({ id }) => id !== own),
      gettext("Another player’s train is marked, so you may play on it too."),
    ],
    [
      "public",
      !mustCover && playable.some(({ id }) => id.startsWith("p")),
      gettext("A turn is one tile. Anyone may start a public train or add to one, and you have a tile for that."),
    ],
    [
      "dead",
      trains.some(({ dead }) => dead),
      gettext("No tile is left to cover that double, so its train is dead and play goes on."),
    ],
    ["low", true, gettext("The pips, or dots, left in your hand count against you, so shed the heavy tiles.")],
  ];
}

/** The tips that are true of a position, the most pressing first. @param {State} state */
export function tipsFor(state) {
  const all = state.table?.trains ? trainTips(state) : lineTips(state);
  return all.filter(([, applies]) => applies).map(([name, , text]) => ({ name, text }));
}
