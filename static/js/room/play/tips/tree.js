// The rules that a beginner is told in a line game.

import { gettext } from "../../../lib/i18n.js";

/** @import {State} from "../../../lib/protocol.js" */
/** @import {Tip} from "../tips.js" */

/** @param {State} state @returns {Tip[]} */
export function tips({ legal, moves, table, options, count, rules, boneyard }) {
  const hasDouble = moves.some((move) => /^(\d+)-\1(@|$)/.test(move));
  const leads = !moves.length && legal.length > 0;
  const isCounted = count !== null && moves.length > 0;
  const countsFives = isCounted && !rules.count_divided;
  const spins = (options.spinners ?? "none") !== "none";
  const isUnderWay = moves.length > 5;
  const values = {
    ...options,
    least: rules.get_in,
    points: rules.pass_bonus,
    stake: table?.stake ?? 0,
    target: Number(rules.target),
  };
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
      countsFives && options.lead_scores,
      gettext("After each tile the open ends are added up. Make a multiple of five, and you score it."),
    ],
    [
      "count after the lead",
      countsFives && !options.lead_scores,
      gettext("After each tile but the first, the open ends are added up. Make a multiple of five, and you score it."),
    ],
    [
      "get in",
      isCounted && rules.get_in,
      gettext("Your first score must be at least %(least)s. Until then, a smaller one is lost.", values),
    ],
    [
      "pegs",
      isCounted && rules.count_divided,
      gettext(
        "After each tile the open ends are added up. Peg 1 for each five and each three, if they go in exactly: 15 pegs 8.",
      ),
    ],
    [
      "exactly",
      isCounted && rules.scoreboard === "pegs",
      gettext("You must land on %(target)s exactly. A tile that would go over scores nothing.", values),
    ],
    [
      "marks",
      rules.scoreboard === "marks",
      gettext(
        "Go out first, or hold the lightest hand in a blocked round, to win a point. The match is to %(target)s.",
        values,
      ),
    ],
    [
      "love",
      options.love,
      gettext("Stop the others from scoring: once every side has a point, all the points are wiped."),
    ],
    [
      "spinner",
      hasDouble && spins,
      gettext("A double lies crosswise. A spinner also takes a tile on each tip, once both long sides are filled."),
    ],
    ["double", hasDouble && !spins, gettext("A double lies crosswise, and the line goes on from its far side.")],
    [
      "double count",
      hasDouble && isCounted,
      gettext("A double counts both halves while a long side is bare. After that it counts nothing."),
    ],
    ["teams", options.teams, gettext("You and your partner share a score, and win together.")],
    [
      "out",
      isUnderWay && rules.leftovers === "opponents",
      gettext("Whoever runs out of tiles first scores for the pips, or dots, that their opponents still hold."),
    ],
    [
      "out for all",
      isUnderWay && rules.leftovers === "everyone",
      gettext("Whoever runs out of tiles first scores for the pips, or dots, left in every hand."),
    ],
    [
      "out for one",
      isUnderWay && rules.scoreboard === "pegs",
      gettext("The round ends when a side has no tiles left. Its last tile pegs 1 more."),
    ],
    ["asleep", !rules.draws && boneyard, gettext("The tiles that were not dealt are not in play: nobody draws them.")],
    [
      "pass bonus",
      rules.pass_bonus,
      gettext("Make everyone else pass and then play again, and you score %(points)s.", values),
    ],
    [
      "capicua",
      options.capicua,
      gettext("Capicúa: go out with a tile, not a double, whose two numbers both fit, for %(capicua)s more.", values),
    ],
    ["chuchazo", options.chuchazo, gettext("Chuchazo: go out with the double blank for %(chuchazo)s more.", values)],
    ["early", options.early_bonus && table?.stake, gettext("Going out in this round earns %(stake)s more.", values)],
  ];
}
