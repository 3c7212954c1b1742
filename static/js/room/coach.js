// Against easy bots, explains each rule the first time that it comes up.

import { find } from "../lib/dom.js";
import { gettext } from "../lib/i18n.js";
import { prefer, preferences } from "./memory.js";
import { write } from "./widgets.js";

/** @import {State} from "../surface/state.js" */
/** @import {Room} from "./room.js" */

/** @typedef {[name: string, applies: unknown, text: string]} Tip */

/** @param {State} state @returns {Tip[]} */
function lineTips({ legal, moves, table, options, variant }) {
  const hasDouble = moves.some((move) => /^(\d+)-\1(@|$)/.test(move));
  return [
    [
      "lead",
      table?.only === "lead",
      gettext("The highest double opens the round, or else the heaviest tile. That is yours: tap it."),
    ],
    ["free lead", !moves.length && !table?.only, gettext("You open this round, with any tile you like.")],
    [
      "draw",
      legal[0] === "draw" && options.drawing !== "once",
      gettext("When nothing fits, you draw from the boneyard until something does."),
    ],
    [
      "draw once",
      legal[0] === "draw" && options.drawing === "once",
      gettext("When nothing fits, you draw one tile. Play it if it fits; otherwise pass."),
    ],
    [
      "pass",
      legal[0] === "pass",
      gettext("With nothing to play and no draw left, you pass. If nobody can play, the round is blocked."),
    ],
    [
      "match",
      legal[0].includes("@"),
      gettext("Match one half of a tile to an open end. The raised tiles fit: tap one, or drag it."),
    ],
    [
      "count",
      variant === "fives" && moves.length,
      gettext("After each tile the open ends are added up. Make a multiple of five, and you score it."),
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
      hasDouble && variant === "fives",
      gettext("A double counts both halves while a long side is bare. After that it counts nothing."),
    ],
    ["partners", options.teams, gettext("You and your partner share a score, and win together.")],
    [
      "out",
      moves.length > 5,
      gettext("Play your last tile first, and you score the pips that your opponents still hold."),
    ],
  ];
}

/** @param {State} state @returns {Tip[]} */
function trainTips({ legal, table, seat }) {
  const trains = table?.trains ?? [];
  const marked = trains.filter((train) => train.marked).map(({ id }) => id);
  return [
    [
      "cover",
      table?.only === "cover",
      gettext("A double must be covered before anything else is played. Whoever lays it tries first."),
    ],
    [
      "train draw",
      legal[0] === "draw",
      gettext("When nothing fits a train that is open to you, draw one tile. Play it if it fits."),
    ],
    ["train pass", legal[0] === "pass", gettext("Passing marks your train, so that everyone may play on it.")],
    [
      "own train",
      table?.only === "own_train",
      gettext("Every train starts from the engine’s number. Your first tile goes on your own train."),
    ],
    [
      "my mark",
      marked.includes(`s${seat}`),
      gettext("Your train is marked. Play on it yourself to take the mark off."),
    ],
    [
      "mark",
      marked.some((id) => id !== `s${seat}`),
      gettext("Another player’s train is marked, so you may play on it too."),
    ],
    [
      "public",
      !table?.only,
      gettext("One tile a turn: on your own train, or on a public one, which anyone may start."),
    ],
    [
      "dead",
      trains.some(({ dead }) => dead),
      gettext("No tile is left to cover that double, so its train is dead and play goes on."),
    ],
    ["low", true, gettext("The pips left in your hand count against you, so shed the heavy tiles.")],
  ];
}

/** @param {Room} room */
export function coach(room) {
  const card = find("#tip");
  let explainedAt = -1;

  function update() {
    const { state } = room;
    const { tips, taught } = preferences();
    if (!tips || state.phase === "finished") card.hidden = true;
    if (!tips || !room.myTurn || explainedAt === state.seq) return;
    explainedAt = state.seq;
    const all = state.variant === "mexican_train" ? trainTips(state) : lineTips(state);
    const tip = all.find(([name, applies]) => applies && !taught.includes(name));
    card.hidden = !tip;
    if (!tip) return;
    prefer({ taught: [...taught, tip[0]] });
    write(find("p", card), tip[2]);
    room.emit("announce", tip[2]);
  }

  find("button", card).onclick = () => (card.hidden = true);
  room.on("change", update);
  update();
}
