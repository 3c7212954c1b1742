// The end of a match: who won, and what it counts for.

import { element, find, fromTemplate } from "../../lib/dom.js";
import { persistently, requestJson } from "../../lib/http.js";
import { gettext } from "../../lib/i18n.js";
import { paragraph } from "../../lib/widgets.js";
import { endCause, hasWon, matchTitle } from "../../board/outcome.js";
import { named, namesOf } from "../../board/words.js";
import { hero, standings } from "../../result/card.js";
import { feature } from "../feature.js";
import { loadStyles } from "../lazy.js";
import { drawStakes, seriesInWords } from "../scores/stakes.js";

/** @import {State} from "../../lib/protocol.js" */
/** @import {Occasion, Summary} from "../../result/types.js" */

const STYLES_MS = 1000;

/** A page shows one match, which may be drawn again when a name changes. @type {Promise<Summary | null> | undefined} */
let asked;

/** @param {State} state @returns {Occasion} */
function occasion(state) {
  const ask = () => requestJson(`/r/${state.code}/summary`);
  const forOthers = { ...state, seat: null };
  return {
    isJoyful: hasWon(state),
    picture: feature.sharesPicture ? { title: matchTitle(forOthers), cause: endCause(forOthers) } : null,
    summary: (asked ??= persistently(ask, () => {}).catch(() => null)),
  };
}

/** @param {State} state @param {State} open The room before it closed, if this page saw it. */
function whyClosed({ closed }, open) {
  if (closed?.missing) return gettext("%(names)s did not come to play.", { names: namesOf(open, closed.missing) });
  if (closed?.reason === "expired") return feature.whyExpired() || gettext("Nobody used it for a long time.");
  const seat = closed?.seat ?? null;
  if (seat === null || seat === open.seat) return "";
  if (!open.players[seat]?.name) return closed?.reason === "declined" ? gettext("The invitation was declined.") : "";
  const values = { name: named(open, seat) };
  if (closed?.reason === "declined") return gettext("%(name)s did not accept the invitation.", values);
  return gettext("%(name)s called it off before the first deal.", values);
}

/** Keeps the sheet invisible until its styles have come, but for no longer than STYLES_MS. */
function hideUntilStyled() {
  const { style } = find("#sheet");
  const show = () => style.removeProperty("opacity");
  style.opacity = "0";
  setTimeout(show, STYLES_MS);
  loadStyles("play/result").then(show, show);
}

/**
 * The parts of the result that need only the state. celebration.js adds the rest, once it and the summary have come.
 * @param {State} state
 * @param {State} open The last state seen before the end, if one was.
 */
export function result(state, open) {
  hideUntilStyled();
  const isPlayed = state.round > 0;
  const featuresOwn = isPlayed && feature.result(state);
  if (featuresOwn) return [featuresOwn];
  const cause = (!isPlayed && whyClosed(state, open)) || endCause(state);
  const root = element(
    "div",
    { id: "result", class: isPlayed ? hasWon(state) && "won" : "unplayed" },
    hero(state, { title: matchTitle(state), cause }),
    fromTemplate(isPlayed ? "#after-match" : "#after-closing"),
  );
  // The page came with these in case its visitor took a seat.
  if (state.seat === null) for (const offer of root.querySelectorAll(".recovery-offer, .club-offer")) offer.remove();
  if (isPlayed) {
    const series = seriesInWords(state);
    const rows = standings(state);
    const table = element(
      "div",
      { class: "standings" },
      rows,
      series && paragraph(series, "series"),
      drawStakes(state),
    );
    find(".keepsakes, .links", root).before(table);
    import("../../result/celebration.js").then(
      ({ celebrate }) => celebrate(root, state, occasion(state)),
      () => {},
    );
  }
  return [root];
}
