// After a match: offering another, answering an offer, and following the table to its next room.

import { element, fromTemplate } from "../../lib/dom.js";
import { ApiError, api } from "../../lib/http.js";
import { gettext } from "../../lib/i18n.js";
import { button, paragraph } from "../../lib/widgets.js";
import { named } from "../../board/words.js";
import { note } from "../notes.js";

/** @import {Rematch} from "../../lib/protocol.js" */
/** @import {Room} from "../room.js" */

/** @param {string} label @param {string} href @param {string} [kind] */
const link = (label, href, kind = "") => element("a", { class: `button ${kind}`, href }, label);

/** @param {Room} room @param {string} code */
async function enter(room, code) {
  try {
    await api(`rooms/${code}/join`, {});
    note(code, { started: true });
    // A player who is looking for an opponent meanwhile goes on looking in the rematch.
    location.assign(`/r/${code}${location.search === "?seeking=1" ? location.search : ""}`);
  } catch (error) {
    // A rematch that was cancelled or has expired can be offered afresh.
    if (error instanceof ApiError && error.code === "closed") offer(room);
    else room.emit("say", /** @type {Error} */ (error).message);
  }
}

/** @param {Room} room */
function offer(room) {
  const lapsed = room.state.rematch?.code;
  let waiting = room.send("rematch");
  room.on("state", () => {
    if (!waiting || !room.state.rematch || room.state.rematch.code === lapsed) return;
    waiting = false;
    enter(room, room.state.rematch.code);
  });
}

/** @param {Room} room */
function beforeAnOffer(room) {
  const { state } = room;
  // A kind of room that has no rematch may offer another way on, in a template.
  if (!room.may("rematch")) return [document.querySelector("#way-back") && fromTemplate("#way-back")];
  const { declined } = state;
  const refusal = declined && declined.votes.includes("rematch") && declined.seat !== state.seat;
  return [
    refusal && paragraph(gettext("%(name)s declined the rematch.", { name: named(state, declined.seat) })),
    button(gettext("Rematch"), () => offer(room), "primary"),
    link(gettext("Change the rules"), `/r/${state.code}/rematch`),
  ];
}

/** @param {Room} room @param {Rematch} rematch */
function offerToMe(room, { code, seat, changed }) {
  const values = { name: named(room.state, seat) };
  const decline = room.may("decline") && button(gettext("Decline"), () => room.send("decline"));
  if (changed) {
    const text = gettext("%(name)s wants a rematch, with other rules.", values);
    return [paragraph(text), link(gettext("See the rules"), `/r/${code}`, "primary"), decline];
  }
  const accept = button(gettext("Accept the rematch"), () => enter(room, code), "primary");
  return [paragraph(gettext("%(name)s wants a rematch.", values)), accept, decline];
}

/** @param {Room} room */
export function rematchActions(room) {
  const { rematch, seat } = room.state;
  if (!rematch) return beforeAnOffer(room);
  if (seat !== null && rematch.kept.includes(seat)) return offerToMe(room, rematch);
  if (seat !== null && rematch.seated.includes(seat)) {
    return [button(gettext("Go to the rematch"), () => enter(room, rematch.code), "primary")];
  }
  return [link(gettext("Watch the rematch"), `/r/${rematch.code}`)];
}
