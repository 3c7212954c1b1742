// The end of a pad: the same card, celebration and picture as a match, and what to do next.

import { element, find, fromTemplate } from "../lib/dom.js";
import { gettext } from "../lib/i18n.js";
import { button, redraw } from "../lib/widgets.js";
import { matchTitle } from "../board/outcome.js";
import { hero, standings } from "../result/card.js";
import { celebrate } from "../result/celebration.js";
import { leaveFor } from "../site/news.js";
import { attempt } from "./dialogs.js";
import { isNamelessPair, membersOf } from "./words.js";

/** @import {PadState, State} from "../lib/protocol.js" */
/** @import {Pad} from "./pad.js" */

/** As much of a match's state as its result reads. A pair with one name, or none, has one seat. @param {PadState} state */
function asMatch(state) {
  const seats = state.sides.flatMap((_, side) => membersOf(state, side).map((member) => ({ ...member, side })));
  const numbers = [...seats.keys()];
  const bySeat = (/** @type {number[]} */ points) => seats.map(({ side }) => points[side]);
  const counted = state.sheet.filter((line) => line.is_counted);
  const person = { id: null, taken: true, guest: false, bot: null, replaced: false, rating: null, rating_change: null };
  /** @type {Partial<State>} */
  const match = {
    seat: null,
    round: Math.max(1, counted.length),
    rules: {
      ...state.traits,
      sides: state.sides.map((_, side) => numbers.filter((seat) => seats[seat].side === side)),
    },
    players: seats.map(({ name, face }) => /** @type {State["players"][number]} */ ({ ...person, name, face })),
    scores: bySeat(state.totals),
    pad: counted.map(({ points }) => bySeat(points)),
    winners: numbers.filter((seat) => state.winners?.includes(state.sides[seats[seat].side][0])),
  };
  return /** @type {State} */ (match);
}

/** @param {PadState} state @param {State} match */
function headline(state, match) {
  const won = [...state.sides.keys()].filter((side) => state.winners?.includes(state.sides[side][0]));
  const cause = state.is_finished_early ? gettext("The table finished on these scores.") : "";
  if (!won.some((side) => isNamelessPair(state, side))) return { title: matchTitle(match), cause };
  if (won.length > 1) return { title: gettext("Both sides share the win"), cause };
  return { title: won[0] ? gettext("They win!") : gettext("We win!"), cause };
}

/** @param {PadState} state */
function resultCard(state) {
  const match = asMatch(state);
  const words = headline(state, match);
  const root = element(
    "div",
    { id: "result", class: "won" },
    hero(match, words),
    element("div", { class: "standings" }, standings(match)),
    fromTemplate("#after-match"),
  );
  celebrate(root, match, { isJoyful: true, picture: words });
  return root;
}

/** @param {Pad} pad */
function waysOn(pad) {
  const { back_url: back, again_url: next, you } = pad.state;
  /** @param {string} href @param {string} label */
  const link = (href, label) => element("a", { class: "button primary", href }, label);
  if (back) return [link(back, gettext("Back to the tournament"))];
  if (next) return [link(next, gettext("Go to the next match"))];
  const again = () => attempt(async () => leaveFor(`/pad/${(await pad.call("/again", {})).code}`));
  return [you.may_play_again && button(gettext("Rematch"), again, "primary")];
}

/** @param {Pad} pad */
export function showEnding(pad) {
  let wasOver = pad.view.winners !== null;
  pad.onChange(() => {
    const { state } = pad;
    const isOver = pad.view.winners !== null;
    const card = find("#ending");
    card.hidden = !isOver;
    const facts = isOver && [state.players, state.rounds, state.winners, state.is_finished_early];
    redraw(card, facts, () => (isOver ? [resultCard(state)] : []));
    redraw(find("#ways-on"), [isOver, state.again_url, state.you], () => (isOver ? waysOn(pad) : []));
    if (isOver && !wasOver) {
      card.focus({ preventScroll: true });
      scrollTo(0, 0);
    }
    wasOver = isOver;
  });
}
