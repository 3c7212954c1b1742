// What the page tells the player: the round, what to do now, the Fives sum, and passing remarks.

import { element, find } from "../lib/dom.js";
import { gettext, ngettext } from "../lib/i18n.js";
import { redraw, rich, write } from "../lib/widgets.js";
import { advice } from "../board/advice.js";
import { playsIn } from "../board/tile.js";
import { placeName, story, turnInWords } from "../board/words.js";

/** @import {State} from "../lib/protocol.js" */
/** @import {PlayableBoard} from "../board/input/playable-board.js" */
/** @import {Room} from "./room.js" */

/** @param {State} state */
function progress({ round, table, rules: { rounds, target, scoreboard, low_wins } }) {
  const values = { round, rounds: Number(rounds), target: Number(target), stake: table?.stake ?? 0 };
  if (rounds) return gettext("Round %(round)s of %(rounds)s", values);
  if (scoreboard === "pegs") return gettext("Round %(round)s, to exactly %(target)s", values);
  if (scoreboard === "marks" && values.stake > 1) return gettext("Round %(round)s, worth %(stake)s", values);
  return low_wins
    ? gettext("Round %(round)s, ends at %(target)s", values)
    : gettext("Round %(round)s, first to %(target)s", values);
}

/** Where the target has no room, CSS shows `data-brief`. @param {State} state */
function progressLine(state) {
  const brief = !state.rules.rounds && gettext("Round %(round)s", { round: state.round });
  return element("span", { "data-brief": brief }, element("span", {}, progress(state)));
}

/** @param {number} count */
function watchers(count) {
  const label = ngettext("%(count)s watching", "%(count)s watching", count);
  return element("span", { id: "watchers", role: "img", "aria-label": label, title: label }, `${count}`);
}

/** @param {Room} room */
export function headline({ state, myTurn, hasUnsentMove, isOld }) {
  if (hasUnsentMove) return gettext("Not sent yet");
  if (isOld) return gettext("No connection");
  if (state.phase === "finished") return gettext("The match is over");
  if (state.adjourned) return gettext("Paused");
  if (state.phase === "waiting" && state.round) return gettext("The round is over");
  if (state.phase === "waiting")
    return document.querySelector("#waiting") ? gettext("Waiting for players") : gettext("Dealing…");
  return myTurn ? gettext("Your turn") : turnInWords(state);
}

/** Explains the count where needed: what it pegs, or why a multiple scored nothing. @param {State} state @param {number} scored */
function earnings({ count, rules, moves, options, sheet }, scored) {
  const total = Number(count);
  const divisors = total ? rules.count_multiples.filter((multiple) => total % multiple === 0) : [];
  if (rules.count_divided) {
    const pegs = divisors.reduce((all, divisor) => all + total / divisor, 0);
    if (!pegs || sheet) return "";
    return scored ? ngettext("%(count)s point", "%(count)s points", pegs) : gettext("Over the target");
  }
  if (!divisors.length) return "";
  const isUnpaidLead = playsIn(moves).length === 1 && !options.lead_scores;
  return scored || isUnpaidLead ? "" : gettext("%(least)s needed to get in", { least: rules.get_in });
}

/** @param {State} state */
function sum(state) {
  const { table, count, points, moves } = state;
  const worths = table?.ends?.map(({ worth }) => worth).filter(Boolean) ?? [];
  const scored = points[moves.map((move) => move.includes("-")).lastIndexOf(true)];
  const earned = earnings(state, scored);
  return [
    element("span", { class: earned && !scored ? "dispensable" : null }, gettext("Count")),
    element(
      "span",
      { id: "sum" },
      worths.length > 1 && element("span", { class: "working" }, `${worths.join(" + ")} = `),
      element("b", { class: scored ? "scored" : null }, `${count}`),
    ),
    earned && element("span", { id: "earned" }, earned),
  ];
}

/** What the line under the headline says. @param {Room} room @param {PlayableBoard} board */
function detail(room, board) {
  const { shown } = room;
  if (board.proposed) {
    const [, on] = board.proposed.split("@");
    return on ? gettext("On %(place)s.", { place: placeName(shown, on) }) : "";
  }
  if (board.selected) return gettext("Now choose a place.");
  if (room.hasUnsentMove) return gettext("Your move will go when the connection is back.");
  if (room.pending) return gettext("Sending…");
  return (room.myTurn && advice(shown)) || (story(shown).at(-1)?.text ?? "");
}

/** @param {Room} room @param {PlayableBoard} board */
export function showStatus(room, board) {
  room.on("change", () => {
    const { shown, state, link, presence } = room;
    const acting = room.myTurn && !room.pending;
    // A visitor to the waiting room is not shown the watchers, since they would count themselves.
    const watching = (shown.round || room.me) && presence?.watching;
    redraw(find("#progress"), [shown.round, shown.phase, watching], () => [
      shown.round > 0 && shown.rules.rounds !== 1 && shown.phase !== "finished" && progressLine(shown),
      watching ? watchers(watching) : null,
    ]);
    const question = board.proposed && gettext("Play %(tile)s here?", { tile: board.proposed.split("@")[0] });
    for (const node of [find("#headline"), find("#chat-turn")]) write(node, question || headline(room));
    write(find("#detail"), detail(room, board));
    find("#status").classList.toggle("acting", acting);
    find("#room").dataset.link = link;
    write(find("#link-state"), link === "offline" && !room.isOld ? gettext("Connection lost. Reconnecting…") : "");
    find("#count").hidden = state.count === null;
    find("#count").style.visibility = state.moves.length ? "" : "hidden";
    redraw(find("#count"), [state.table, state.count, state.round, state.phase], () => sum(state));
  });

  let fading = 0;
  room.on("say", (text) => {
    const remark = find("#remark");
    remark.replaceChildren(...(text ? [element("span", {}, ...rich(text))] : []));
    clearTimeout(fading);
    fading = setTimeout(() => remark.replaceChildren(), 2500 + 45 * text.length);
  });

  const flash = document.querySelector("#flash")?.textContent;
  if (flash) room.emit("say", flash);

  room.on("announce", (text) => {
    const line = element("p", {}, ...rich(text));
    find("#announcer").append(line);
    setTimeout(() => line.remove(), 10_000);
  });
}
