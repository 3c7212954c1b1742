// Two pens have written the same round. Both are shown, and nothing is overwritten until the later writer chooses.

import { element, find } from "../lib/dom.js";
import { gettext } from "../lib/i18n.js";
import { button, dialog, redraw, rich, write } from "../lib/widgets.js";
import { lineOf } from "./projection.js";
import { roundName, scorersInWords } from "./words.js";

/** @import {PadConflict} from "../lib/protocol.js" */
/** @import {Pad} from "./pad.js" */
/** @import {Write} from "./queue.js" */

/**
 * Only the site knows which round is meant, since taking one out moves the later ones up.
 * @param {Pad} pad @param {Write} first @param {PadConflict} conflict
 */
function choices(pad, first, { round, version: seen, pad: state }) {
  const { queue } = pad;
  const chain = queue.chainFrom(first);
  const last = chain[chain.length - 1];
  const theirs = state.sheet[round - 1];
  const mine = last.written;
  /** @param {() => unknown} settle */
  const choose = (settle) => () => {
    settle();
    pad.resume();
  };
  /** Puts one write, if any, in place of the whole chain. @param {Write} [instead] */
  function replace(instead) {
    for (const each of chain) queue.remove(each);
    if (instead) queue.put({ ...instead, order: first.order, round, seen });
  }
  /** @param {string} whose @param {number[] | null | undefined} points @param {() => unknown} settle */
  const version = (whose, points, settle) =>
    element(
      "button",
      { type: "button", class: "button version", onclick: choose(settle) },
      element("span", {}, whose),
      " ",
      element("b", {}, ...rich(points ? scorersInWords(state, points) : gettext("Taken out"))),
    );
  const myPoints = mine && lineOf(state, state.sheet.slice(0, round - 1), mine).points;
  const both = [];
  if (mine && !mine.points && theirs?.is_open) {
    const entries = [...theirs.written.entries, ...mine.entries.slice(first.inherited)];
    const merged = { ...last, written: { ...mine, entries }, inherited: theirs.written.entries.length };
    both.push(
      button(
        gettext("Add both together"),
        choose(() => replace(merged)),
      ),
    );
  } else if (mine && !first.seen && state.next) {
    const next = state.sheet.length + 1;
    both.push(
      button(
        gettext("Keep both: mine is %(round)s", { round: roundName(state, next) }),
        choose(() => queue.renumber(first, next)),
      ),
    );
  }
  return [
    version(gettext("Keep what the pad has"), theirs?.points, () => replace()),
    version(gettext("Use mine"), myPoints, () => replace(last)),
    ...both,
  ];
}

/** @param {Pad} pad */
export function showConflicts(pad) {
  const box = dialog("conflict");
  /** @type {unknown} */
  let shown;
  pad.onChange(() => {
    const { stuck } = pad;
    if (stuck?.error.code !== "conflict") return box.open && box.close();
    /** @type {PadConflict} */
    const conflict = stuck.error.answer;
    // If the round has changed again, the site is asked afresh.
    const { rev, sheet } = pad.state;
    if (rev > conflict.pad.rev && (sheet[conflict.round - 1]?.version ?? "") !== conflict.version) return pad.resume();
    const round = conflict.version ? conflict.round : stuck.write.round;
    write(find("h2", box), gettext("%(round)s: two versions", { round: roundName(pad.state, round) }));
    redraw(find(".choices", box), [conflict.pad.rev, pad.unsent], () => choices(pad, stuck.write, conflict));
    if (shown !== stuck && !box.open) box.showModal();
    shown = stuck;
  });
}
