// The totals, what comes next, and the buttons that start a round.

import { element, find } from "../lib/dom.js";
import { gettext, ngettext } from "../lib/i18n.js";
import { button, isolate, redraw, rich } from "../lib/widgets.js";
import { labelledTile } from "../board/tile.js";
import { ask } from "./dialogs.js";
import { openEditor } from "./editor.js";
import { NOTHING } from "./projection.js";
import { roundName, seatName, sideFace, sideName } from "./words.js";

/** @import {PadLead, PadState} from "../lib/protocol.js" */
/** @import {Pad} from "./pad.js" */

/** @param {Pad} pad */
const mayWriteNow = ({ state, view }) => state.you.may_write && view.round !== null;

/** @param {Pad} pad @param {number} side */
function sideCard(pad, side) {
  const { state, view } = pad;
  const isAhead = view.ahead.includes(side);
  const count = view.needs?.[side];
  const bar = element("i");
  bar.style.width = `${Math.min(100, (100 * view.totals[side]) / (state.traits.target ?? Infinity))}%`;
  // A card is a larger target for a finger. The keyboard has the buttons below.
  const onclick = () => mayWriteNow(pad) && openEditor(pad, { side });
  return element(
    "li",
    { "data-tint": side, class: isAhead && "ahead", onclick },
    sideFace(state, side),
    element("span", { class: "name" }, ...rich(sideName(state, side))),
    element("b", { class: "total" }, `${view.totals[side]}`),
    isAhead && element("span", { class: "mark" }, gettext("Ahead")),
    count !== undefined && element("span", { class: "bar" }, bar),
    count !== undefined && element("span", { class: "needs" }, ngettext("%(count)s to go", "%(count)s to go", count)),
  );
}

/** @param {PadState} state @param {PadLead} lead */
function leadInWords(state, { rule, seats }) {
  const side = state.sides.findIndex((side) => side.includes(seats[0]));
  const isNamed = seats.length === 1 && (state.players[seats[0]].name || rule === "next_seat");
  const name = seats.length > 0 && (isNamed ? isolate(seatName(state, seats[0])) : sideName(state, side));
  if (name) return gettext("Plays first: %(name)s", { name });
  if (rule === "highest_double") return gettext("The highest double leads");
  if (rule === "lot") return gettext("Draw lots for the lead");
  if (rule === "next_seat") return gettext("The next player leads");
  return rule ? gettext("The last winner leads") : "";
}

/** Once it is told, the pad follows the lead round the table. @param {Pad} pad @param {number} round */
async function askWhoLeads(pad, round) {
  const line = pad.view.lines[round - 1];
  const choices = pad.state.players.map((_, seat) => isolate(seatName(pad.state, seat)));
  const leader = await ask(gettext("Who leads?"), "", choices);
  if (leader === null) return;
  const written = { ...(line?.written ?? NOTHING), open: true, leader };
  pad.write({ round, seen: line?.version ?? "", written, inherited: written.entries.length });
}

/** @param {Pad} pad */
function whatIsNext(pad) {
  const { state, view } = pad;
  const { round, next } = view;
  if (round === null) return [element("p", {}, gettext("That looks like the end. The result comes once it is sent."))];
  const { rounds } = state.traits;
  const engine = state.guide.engines[round - 1];
  const title = rounds
    ? gettext("%(round)s of %(rounds)s", { round: roundName(state, round), rounds })
    : roundName(state, round);
  const stake = next && next.stake > 1 && state.guide.kinds.includes("round") && next.stake;
  const notes = [next && leadInWords(state, next.lead), stake && gettext("Worth %(stake)s points", { stake })];
  const isLeadUnknown = next?.lead.rule === "next_seat" && next.lead.seats.length !== 1;
  return [
    element("p", {}, element("b", {}, title), element("span", {}, ...rich(notes.filter(Boolean).join(" · ")))),
    isLeadUnknown && state.you.may_write && button(gettext("Who?"), () => askWhoLeads(pad, round)),
    engine && element("p", { class: "engine" }, gettext("Engine"), labelledTile(engine)),
  ];
}

/** @param {Pad} pad */
function roundButtons(pad) {
  const { state, view } = pad;
  if (state.traits.leftovers === "own") {
    const values = { round: Number(view.round) };
    const label = state.is_for_table
      ? gettext("Write down hand %(round)s", values)
      : gettext("Write down round %(round)s", values);
    return [button(label, () => openEditor(pad, { side: 0 }), "primary")];
  }
  const sides = state.sides.map((_, side) => {
    const name = sideName(state, side);
    const onclick = () => openEditor(pad, { side });
    const attributes = { type: "button", class: "button side", "data-tint": side, onclick };
    const label = gettext("Points for %(name)s", { name });
    return element("button", { ...attributes, "aria-label": label }, element("span", {}, ...rich(name)));
  });
  return [...sides, button(gettext("Nobody won"), () => openEditor(pad, { side: null }), "quiet")];
}

/** @param {Pad} pad */
export function showTotals(pad) {
  pad.onChange(() => {
    const { state, view } = pad;
    const mayWrite = mayWriteNow(pad);
    find("#standing").hidden = view.winners !== null;
    find("#totals").classList.toggle("writable", mayWrite);
    redraw(find("#totals"), [state.players, view.totals], () => state.sides.map((_, side) => sideCard(pad, side)));
    redraw(find("#next"), [state.players, view.round, view.next, mayWrite], () => whatIsNext(pad));
    const round = state.traits.leftovers === "own" && view.round;
    redraw(find("#write"), [state.players, mayWrite, round], () => (mayWrite ? roundButtons(pad) : []));
  });
}
