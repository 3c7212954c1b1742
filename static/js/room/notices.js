// Matters that wait for my answer: a vote, a seat to take back, a win to claim.

import { find } from "../lib/dom.js";
import { gettext, ngettext } from "../lib/i18n.js";
import { button, paragraph, redraw } from "./widgets.js";
import { named } from "./words.js";

/** @import {MessageType} from "../lib/protocol.js" */
/** @import {Room} from "./room.js" */

const TIMEOUTS_TO_FORFEIT = 3;

/** @param {Room} room @returns {{text: string, label?: string, action?: () => void, optional?: boolean} | undefined} */
function currentNotice(room) {
  const { state, me } = room;
  if (!me || !state.round || state.phase === "finished") return undefined;
  /** @param {string} text @param {string} label @param {MessageType} type @param {object} [fields] */
  const ask = (text, label, type, fields) => ({
    text,
    label,
    action: () => room.send(type, fields),
    optional: ["call_off", "replace"].includes(type),
  });
  if (me.bot) return ask(gettext("A bot is playing your seat."), gettext("Take my seat back"), "take_back");

  const voter =
    me.vote === null ? state.players.findIndex(({ vote }) => vote !== null && vote !== state.seat) : Number(state.seat);
  const vote = state.players[voter]?.vote ?? null;
  if (vote !== null) {
    const offCall = vote === "call_off";
    const values = { name: named(state, voter), other: offCall ? "" : named(state, Number(vote)) };
    if (voter === state.seat) {
      const text = offCall
        ? gettext("You asked to call off the match.")
        : gettext("You asked for a bot to replace %(other)s.", values);
      return ask(text, gettext("Withdraw"), "withdraw");
    }
    if (offCall) return ask(gettext("%(name)s asks to call off the match.", values), gettext("Agree"), "call_off");
    return ask(gettext("%(name)s asks for a bot to replace %(other)s.", values), gettext("Agree"), "replace", {
      seat: vote,
    });
  }
  if (room.may("claim")) {
    return ask(gettext("Nobody has moved for a week."), gettext("Claim the win"), "claim");
  }
  if (!me.timeouts) return undefined;
  return {
    text: ngettext(
      "The clock played your turn. Miss the next one and you forfeit.",
      "The clock played your turn. Miss %(count)s more in a row and you forfeit.",
      TIMEOUTS_TO_FORFEIT - me.timeouts,
    ),
  };
}

/** @param {Room} room */
export function showNotices(room) {
  let declined = "";
  room.on("change", () => {
    const notice = currentNotice(room);
    if (notice?.text !== declined) declined = "";
    redraw(find("#notice"), [notice, declined], () => {
      if (!notice || declined) return [];
      const { text, label, action, optional } = notice;
      const decline = () => {
        declined = text;
        room.emit("change");
      };
      return [
        paragraph(text),
        label && action && button(label, action),
        optional && button(gettext("No"), decline, "quiet"),
      ];
    });
  });
}
