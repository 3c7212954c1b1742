// The boneyard: a pile on the felt. Where the rules say to draw until a tile fits, one tap on it does so.

import { element, find } from "../../lib/dom.js";
import { gettext } from "../../lib/i18n.js";
import { DOUBLE_TAP_MS } from "../../lib/taps.js";
import { redraw, write } from "../../lib/widgets.js";
import { whyHalted } from "../../board/advice.js";
import { flightTime } from "../../board/motion.js";
import { hasTeams } from "../../board/words.js";

/** @import {Room} from "../room.js" */

const MOST_SHOWN = 6;
const LEAST_BETWEEN_DRAWS_MS = 150;

/** @param {Room} room */
function whyNoDraw({ myTurn, state }) {
  if (!state.rules.draws) return gettext("Nobody draws in this game.");
  if (myTurn && state.table?.only === "chain") return gettext("You cannot draw during your chain.");
  return myTurn && state.legal[0] === "pass"
    ? gettext("You cannot draw now. Pass.")
    : whyHalted(state) || gettext("Draw on your turn, when nothing fits.");
}

export class Boneyard {
  node = find("#boneyard");
  /** The last move's `seq`, while a run of draws is going on. @type {number | null} */
  #drawnAt = null;
  #room;
  #drawOne;

  /** @param {Room} room @param {() => void} drawOne */
  constructor(room, drawOne) {
    this.#room = room;
    this.#drawOne = drawOne;
    let tappedAt = -Infinity;
    this.node.onclick = ({ detail, timeStamp }) => {
      // Unlike the Draw button it is never disabled, so a double tap would draw twice.
      if (detail && timeStamp - tappedAt < DOUBLE_TAP_MS) return;
      tappedAt = timeStamp;
      if (this.#isDue) this.#take();
      else if (!room.pending) room.emit("say", whyNoDraw(room));
    };
    room.on("change", () => this.#draw());
  }

  get #isDue() {
    return this.#room.myTurn && this.#room.shown.legal[0] === "draw";
  }

  get #drawsOn() {
    return this.#room.state.options.drawing === "until_playable";
  }

  #take() {
    if (!this.#isDue) return;
    this.#drawnAt = this.#drawsOn ? this.#room.state.seq : null;
    this.#drawOne();
  }

  #goOn() {
    const { state, pending } = this.#room;
    if (pending || this.#drawnAt === null) return;
    const { seq } = state;
    if (seq === this.#drawnAt + 1) {
      setTimeout(() => this.#room.state.seq === seq && this.#take(), Math.max(flightTime(), LEAST_BETWEEN_DRAWS_MS));
    }
    this.#drawnAt = null;
  }

  #draw() {
    const { boneyard, rules, legal } = this.#room.state;
    const isLit = this.#room.myTurn && legal[0] === "draw";
    const invitation = this.#drawsOn ? gettext("Draw until one fits") : gettext("Draw one");
    const resting = rules.draws ? gettext("Boneyard") : gettext("Not in play");
    // In a game with no drawing, the pile gives up its space to a scoreboard, or to the teams' scores.
    this.node.hidden = !rules.draws && (!boneyard || rules.scoreboard !== "points" || hasTeams(this.#room.state));
    find("#play").classList.toggle("drawing", !this.node.hidden);
    this.node.classList.toggle("due", isLit);
    write(find(".caption", this.node), isLit ? invitation : resting);
    redraw(find(".pile", this.node), boneyard, () => [
      ...Array.from({ length: Math.min(boneyard, MOST_SHOWN) }, () => element("i")),
      element("b", {}, `${boneyard}`),
    ]);
    this.#goOn();
  }
}
