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
      gettext("The highest double starts, or else the highest tile. You have it: tap it."),
    ],
    ["free lead", leads && !table?.only, gettext("You start. Play any tile.")],
    [
      "draw",
      legal.includes("draw") && options.drawing !== "once",
      gettext("When nothing fits, draw until a tile does."),
    ],
    [
      "draw once",
      legal.includes("draw") && options.drawing === "once",
      gettext("When nothing fits, draw one tile. Play it if you can, or pass."),
    ],
    ["pass", legal.includes("pass"), gettext("When you cannot play or draw, pass.")],
    [
      "match",
      legal.some((move) => move.includes("@")),
      gettext("Match a number at an open end. Tap a raised tile to play it."),
    ],
    [
      "count",
      countsFives && options.lead_scores,
      gettext("Make the open ends add up to 5, 10, 15… and you score that much."),
    ],
    [
      "count after the lead",
      countsFives && !options.lead_scores,
      gettext("After the first tile, make the open ends add up to 5, 10, 15… to score."),
    ],
    ["get in", isCounted && rules.get_in, gettext("Your first score must be %(least)s or more.", values)],
    [
      "pegs",
      isCounted && rules.count_divided,
      gettext("Add up the open ends. Exact fives or threes score 1 each: 10 scores 2, and 9 scores 3."),
    ],
    [
      "exactly",
      isCounted && rules.scoreboard === "pegs",
      gettext("Reach %(target)s exactly. Going over scores nothing.", values),
    ],
    ["marks", rules.scoreboard === "marks", gettext("Win a round to win a point. The match is to %(target)s.", values)],
    ["love", options.love, gettext("If every side has a point, all go back to 0.")],
    [
      "spinner",
      hasDouble && spins,
      gettext("A spinner is a double that takes four tiles: first on its sides, then on its tips."),
    ],
    ["double", hasDouble && !spins, gettext("A double lies across the line.")],
    ["double count", hasDouble && isCounted, gettext("A double at the end of a line counts both its halves.")],
    ["teams", options.teams, gettext("Your partner sits across from you. You share a score.")],
    [
      "out",
      isUnderWay && rules.leftovers === "opponents",
      gettext("Run out of tiles first, and you score for the pips (dots) that your opponents hold."),
    ],
    [
      "out for all",
      isUnderWay && rules.leftovers === "everyone",
      gettext("Run out of tiles first, and you score for the pips (dots) in every hand."),
    ],
    [
      "out for one",
      isUnderWay && rules.scoreboard === "pegs",
      gettext("The first side to run out of tiles scores 1 more."),
    ],
    ["asleep", !rules.draws && boneyard, gettext("Nobody draws in this game.")],
    [
      "pass bonus",
      rules.pass_bonus,
      gettext("If everyone else passes and you play again, you score %(points)s.", values),
    ],
    [
      "capicua",
      options.capicua,
      gettext("Capicúa: %(capicua)s more if your last tile fits both ends and is not a double.", values),
    ],
    [
      "chuchazo",
      options.chuchazo,
      gettext("Chuchazo: %(chuchazo)s more if your last tile is the double blank.", values),
    ],
    ["early", options.early_bonus && table?.stake, gettext("Going out in this round earns %(stake)s more.", values)],
  ];
}
