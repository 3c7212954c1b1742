// Loads the page again when its room gets new rules or seats, or starts again as another room.

import { find } from "../../lib/dom.js";
import { gettext } from "../../lib/i18n.js";
import { note, recall } from "../notes.js";

/** @import {State} from "../../lib/protocol.js" */
/** @import {Room} from "../room.js" */

/** The commitment is compared and not the options, since "Start with those who came" changes those too. @param {State} state @param {State} before */
function wasSetUpAnew(state, before) {
  const isNewTable =
    !before.round && !state.round && state.phase === "waiting" && state.commitment !== before.commitment;
  return isNewTable || state.variant !== before.variant;
}

/** @param {Room} room */
export function followChanges(room) {
  const { code } = room.state;
  const field = /** @type {HTMLInputElement} */ (find("#chat-text"));
  const { carried } = recall(code);
  if (carried) {
    note(code, { carried: null });
    field.value ||= carried.draft;
    if (carried.news) room.emit("say", carried.news);
  }
  addEventListener("reloading", () => note(code, { carried: { draft: field.value, news: "" } }));

  /** @param {string} toCode @param {string} news */
  function goTo(toCode, news) {
    room.isLeaving = true;
    note(toCode, { carried: { draft: field.value, news }, started: false });
    location.replace(`/r/${toCode}`);
  }

  room.on("state", (before) => {
    const { state } = room;
    if (!before || room.isLeaving) return;
    if (state.closed?.reason === "restarted" && state.rematch) {
      goTo(state.rematch.code, gettext("The match starts again, with one more player."));
    } else if (wasSetUpAnew(state, before)) goTo(code, gettext("The table’s seats or rules have changed."));
  });
}
