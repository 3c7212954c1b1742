// The people at the table: their faces, whose turn it is, their tiles face down, and the scores.

import { element, find } from "../lib/dom.js";
import { face, tintOf } from "../lib/faces.js";
import { gettext } from "../lib/i18n.js";
import { isNamelessMe, marksGuests, playerKind, playerName } from "../lib/names.js";
import { preferences } from "../lib/storage.js";
import { redraw, rich } from "../lib/widgets.js";
import { hasTeams, sideOf, sidesFromMine, teamName, tileCount } from "../board/words.js";
import { whenWanted } from "./lazy.js";

/** @import {State} from "../lib/protocol.js" */
/** @import {Room} from "./room.js" */

const MOST_BACKS = 12;
/** With more seats than this, all the others sit in a row along the top. */
const MOST_ROUND_THE_TABLE = 4;

/** @param {string} text */
const unseen = (text) => element("span", { class: "visually-hidden" }, ` ${text} `);

/** @param {string} kind @param {string} label @param {import("../lib/dom.js").Child[]} children */
const sign = (kind, label, ...children) =>
  element("span", { class: kind, role: "img", "aria-label": label, title: label }, ...children);

/** A person's face carries a sign of whether they are connected. @param {Room} room @param {number} seat */
export function portrait({ state, presence }, seat) {
  const online = Boolean(presence?.online.includes(seat));
  const dot = sign("presence", online ? gettext("Connected") : gettext("Not connected"));
  dot.toggleAttribute("data-online", online);
  return [face(state, seat), state.players[seat].id && presence && dot];
}

/**
 * The tag for a guest or a bot. A narrow seat leaves it to a bot's face, and shows `data-brief` for one with a name.
 * @param {State} state
 * @param {number} seat
 */
export function kindTag({ players }, seat) {
  const player = players[seat];
  const kind = playerKind(player, players);
  if (!player.bot && !player.bot_account) return kind && element("small", { class: "guest" }, kind);
  return element("small", { class: "bot", "data-brief": player.id && gettext("bot") }, element("span", {}, kind));
}

/** @param {number} count */
const backs = (count) =>
  element("span", { class: "backs" }, ...Array.from({ length: Math.min(count, MOST_BACKS) }, () => element("i")));

/** @param {State} state @param {number} seat */
function facts(state, seat) {
  const isMe = seat === state.seat && !state.players[seat].bot;
  const isPartner = state.seat !== null && seat !== state.seat && sideOf(state, state.seat).includes(seat);
  return [
    isPartner && element("span", { class: "partner" }, gettext("Partner")),
    isMe ? !isNamelessMe(state, seat) && element("small", { class: "you" }, gettext("You")) : kindTag(state, seat),
  ];
}

/** @param {number} seat @param {string} [text] */
const score = (seat, text) => element("b", { class: "score", "data-score-of": seat }, text);

/** @param {number} seat */
const emptySeat = (seat) =>
  element(
    "div",
    { class: "seat", role: "group", "data-seat": seat },
    element("span", { class: "portrait" }),
    element("span", { class: "name shrinks" }),
    element("span", { class: "facts" }),
    element("span", { class: "held", role: "img" }),
    element("span", { class: "passed", hidden: true }),
    unseen(gettext("Score")),
    score(seat),
  );

/** The two scores of a game in pairs, mine first. @param {State} state */
function tally(state) {
  return sidesFromMine(state).map((side) => {
    const name = rich(`${teamName(state, side)}: `);
    return element(
      "span",
      { "data-tint": tintOf(state, side[0]) },
      element("span", {}, ...name),
      score(side[0], `${state.scores[side[0]]}`),
    );
  });
}

/** Clockwise from me, so that a partner is opposite. @param {number} turn Counted from mine. @param {number} seats */
function benchFor(turn, seats) {
  if (!turn) return "bottom";
  if (seats === 2 || seats > MOST_ROUND_THE_TABLE) return "top";
  if (turn === 1) return "left";
  return turn === seats - 1 ? "right" : "top";
}

export class Seats {
  /** @type {HTMLElement[]} */
  #nodes = [];
  /** @type {typeof import("./passes.js") | undefined} */
  #passes;
  #seating = "";
  #room;

  /** @param {Room} room */
  constructor(room) {
    this.#room = room;
    room.on("change", () => room.state.round && this.#draw());
    whenWanted(
      room,
      () => this.#showsPasses,
      () => import("./passes.js"),
      (passes) => (this.#passes = passes),
    );
  }

  get #showsPasses() {
    return preferences().showPasses && !this.#room.state.rules.draws;
  }

  /** A seat keeps one element for good, whether that is put on a bench or at the head of a train. @param {number} seat */
  node = (seat) => (this.#nodes[seat] ??= emptySeat(seat));

  /** Where a seat's tiles are on screen. @param {number} seat */
  tilesOf(seat) {
    const { x, y, width, height } = find(".portrait", this.node(seat)).getBoundingClientRect();
    return new DOMRect(x + width / 4, y, width / 2, height);
  }

  /** Each part is redrawn only when it has changed, so that the work does not disturb a tile's animation. @param {number} seat */
  #drawSeat(seat) {
    const { shown, presence } = this.#room;
    const node = this.node(seat);
    const player = shown.players[seat];
    const name = isNamelessMe(shown, seat) ? gettext("You") : playerName(shown, seat);
    const [held, isMine] = [shown.hand_sizes[seat], seat === shown.seat];
    // A seat can be out while the round goes on: its partner plays on, or the others still lay their chains.
    const isOut = !held && shown.phase === "playing" && shown.turn !== seat;
    node.classList.toggle("out", isOut);
    node.dataset.tint = `${tintOf(shown, seat)}`;
    node.setAttribute("aria-label", name);
    node.toggleAttribute("data-mine", isMine);
    if (seat === shown.turn) node.setAttribute("aria-current", "true");
    else node.removeAttribute("aria-current");
    redraw(find(".portrait", node), [player.id, shown.players[seat].face, presence?.online.includes(seat)], () =>
      portrait(this.#room, seat),
    );
    redraw(find(".name", node), name, () => [element("bdi", { title: name }, name)]);
    redraw(find(".facts", node), [player, shown.seat, marksGuests(shown.players)], () => facts(shown, seat));
    redraw(find(".held", node), [held, isOut], () => (isOut ? [gettext("Out")] : [`${held}`, backs(held)]));
    find(".held", node).setAttribute("aria-label", tileCount(held));
    redraw(find(".score", node), shown.scores[seat], () => [`${shown.scores[seat]}`]);
  }

  #draw() {
    const { shown } = this.#room;
    const { players, seat: mine } = shown;
    const showsPasses = this.#showsPasses;
    for (const seat of players.keys()) {
      this.#drawSeat(seat);
      const passed = find(".passed", this.node(seat));
      passed.hidden = !showsPasses;
      if (showsPasses) this.#passes?.drawPasses(passed, shown, seat);
    }
    find("#play").classList.toggle("teams", hasTeams(shown));
    redraw(find("#tally"), [shown.scores, mine], () => (hasTeams(shown) ? tally(shown) : []));
    find("#play").dataset.seats = `${players.length}`;
    if (shown.rules.surface !== "trains") this.#seatOnBenches(players.length, mine ?? 0);
  }

  /** @param {number} count @param {number} bottom */
  #seatOnBenches(count, bottom) {
    if (this.#seating === `${count} ${bottom}`) return;
    this.#seating = `${count} ${bottom}`;
    find("#stage").classList.toggle("full-house", count > MOST_ROUND_THE_TABLE);
    for (let turn = 0; turn < count; turn++) {
      find(`#seats .${benchFor(turn, count)}`).append(this.node((bottom + turn) % count));
    }
  }
}
