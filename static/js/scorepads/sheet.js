// The rounds, the latest first, and the changes that were made to them.

import { element, find } from "../lib/dom.js";
import { gettext } from "../lib/i18n.js";
import { isolate, redraw, rich } from "../lib/widgets.js";
import { withMinus } from "../board/points.js";
import { openEditor } from "./editor.js";
import { kindName, roundName, scorersInWords, sideFace, sideName } from "./words.js";

/** @import {PadChange, PadState} from "../lib/protocol.js" */
/** @import {Pad} from "./pad.js" */
/** @import {Line} from "./projection.js" */

/** With more sides than this, a cell has room for nothing but its points. */
const MOST_DETAILED = 4;
const timeFormat = new Intl.DateTimeFormat(document.documentElement.lang, { timeStyle: "short" });

/** What a side's points were made of, if they were more than pips. @param {Line} line @param {number} side */
function partsOf({ written, worths }, side) {
  const own = written.entries.flatMap(({ side: whose, kind }, index) =>
    whose === side && kind !== "round" ? { name: kindName(kind), worth: worths[index] } : [],
  );
  const isPlain = own.length < 2 && !own[0]?.name;
  return isPlain ? "" : own.map(({ name, worth }) => `${name} ${worth}`.trim()).join(" + ");
}

/** @param {Line} line @param {number} side */
function cell(line, side) {
  const [points, was] = [line.points[side], line.was?.[side]];
  const parts = line.points.length <= MOST_DETAILED && partsOf(line, side);
  return element(
    "td",
    { class: !points && "none" },
    was !== undefined && was !== points && element("del", {}, withMinus(was)),
    element("b", {}, withMinus(points)),
    parts && element("small", {}, parts),
  );
}

/** @param {Pad} pad @param {Line} line */
function notesOn({ state, isDelayed, stuck }, line) {
  const isWipe = Math.min(...line.points) < 0;
  const hasNoWinner = line.winner === null && !line.written.points && state.traits.leftovers !== "own";
  const hasEnded = !line.is_open && !state.winners;
  return [
    line.isUnsent && (isDelayed || stuck) && gettext("Not sent yet"),
    line.is_open && !state.winners && gettext("Still being played"),
    hasNoWinner && (hasEnded || !line.written.open) && gettext("No winner"),
    !hasNoWinner && line.written.blocked && gettext("Blocked"),
    isWipe && gettext("Everyone back to zero"),
    line.is_refused && gettext("The rules do not count some points"),
    !line.is_counted && gettext("After the end, so it does not count"),
    line.was && gettext("Corrected"),
  ].filter(Boolean);
}

/** @param {Pad} pad @param {Line} line @param {number} round */
function roundRows(pad, line, round) {
  const { sides, you } = pad.state;
  const label = pad.state.is_for_table
    ? gettext("Correct hand %(round)s", { round })
    : gettext("Correct round %(round)s", { round });
  const notes = notesOn(pad, line);
  const number = you.may_write ? element("button", { type: "button", "aria-label": label }, `${round}`) : `${round}`;
  return element(
    "tbody",
    {
      "data-round": round,
      class: `${line.isUnsent ? "unsent" : ""} ${line.is_counted ? "" : "uncounted"}`,
      onclick: () => you.may_write && openEditor(pad, { round }),
    },
    element(
      "tr",
      {},
      element("th", { scope: "row", rowspan: notes.length ? 2 : 1 }, number),
      ...sides.map((_, side) => cell(line, side)),
    ),
    notes.length > 0 && element("tr", { class: "notes" }, element("td", { colspan: sides.length }, notes.join(" · "))),
  );
}

/** @param {PadState} state */
function howToBegin({ you, traits, guide }) {
  if (!you.may_write) return gettext("No scores yet.");
  if (traits.leftovers === "own")
    return gettext("When the tiles are counted, write down the pips that each player has left.");
  if (guide.kinds.includes("count")) return gettext("Whenever someone scores, tap their name below.");
  return gettext("Tap the winner’s name below to add their points.");
}

/** @param {Pad} pad */
function table(pad) {
  const { state, view } = pad;
  const rounds = view.lines.flatMap((line, index) =>
    line.is_open && !line.written.entries.length ? [] : roundRows(pad, line, index + 1),
  );
  if (!rounds.length) return [element("p", { class: "empty" }, howToBegin(state))];
  const headings = state.sides.map((_, side) =>
    element("th", { scope: "col" }, sideFace(state, side), element("span", {}, ...rich(sideName(state, side)))),
  );
  const number = state.is_for_table ? gettext("Hand number") : gettext("Round");
  const corner = element("th", { scope: "col" }, element("span", { class: "visually-hidden" }, number));
  const head = element("thead", {}, element("tr", {}, corner, ...headings));
  return [element("table", { class: state.you.may_write && "writable" }, head, ...rounds.reverse())];
}

/** Empty for a round that was only written. @param {PadState} state @param {PadChange} change */
export function changeInWords(state, { kind, round, before, after }) {
  const values = {
    round: roundName(state, round ?? 0),
    before: scorersInWords(state, before ?? []),
    after: scorersInWords(state, after ?? []),
  };
  if (kind === "corrected") return gettext("%(round)s was corrected: from %(before)s to %(after)s.", values);
  if (kind === "removed") return gettext("%(round)s was taken out: %(before)s.", values);
  if (kind === "finished") return gettext("The match was finished here.");
  return kind === "reopened" ? gettext("The match goes on.") : "";
}

/** The latest first. @param {PadState} state */
export const notableChanges = (state) =>
  state.changes.filter((change) => changeInWords(state, change)).sort((a, b) => b.at - a.at);

/** @param {PadState} state @param {PadChange} change */
function changeItem(state, change) {
  const signature = [change.by && isolate(change.by), timeFormat.format(change.at)].filter(Boolean).join(" · ");
  return element("li", {}, ...rich(changeInWords(state, change)), element("small", {}, ...rich(signature)));
}

/** @param {Pad} pad */
export function showSheet(pad) {
  pad.onChange(() => {
    const { state, view } = pad;
    const facts = [state.players, view.lines, state.you.may_write, state.winners, pad.isDelayed, Boolean(pad.stuck)];
    redraw(find("#rounds"), facts, () => table(pad));
    find("#correct-hint").hidden = !state.you.may_write || !find("#rounds").querySelector("table");
    const changes = notableChanges(state);
    find("#changes").hidden = !changes.length;
    redraw(find("#changes ol"), [state.players, changes], () => changes.map((change) => changeItem(state, change)));
  });
}
