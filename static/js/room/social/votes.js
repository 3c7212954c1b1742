// What the table decides together: asking for it, and answering.

import { gettext } from "../../lib/i18n.js";
import { isLevel, named, namesOf } from "../../board/words.js";
import { confirmThen } from "../menu.js";
import { note, recall } from "../notes.js";

/** @import {MessageType, State} from "../../lib/protocol.js" */
/** @import {Room} from "../room.js" */
/** @import {Notice} from "./notices.js" */
/** @typedef {string | number} Vote A message's type, or the seat to replace. */

/**
 * `ending` is the question to ask of whoever casts the last vote, where that cannot be undone.
 * @param {State} state @param {Vote} vote @param {number} by The seat that asks, or says no.
 * @returns {{mine: string, theirs: string, refused: string, ending?: string}}
 */
function wordsFor(state, vote, by) {
  const values = { name: named(state, by), other: typeof vote === "number" ? named(state, vote) : "" };
  switch (vote) {
    case "call_off":
      return {
        mine: gettext("You asked to call off the match."),
        theirs: gettext("%(name)s asks to call off the match.", values),
        refused: gettext("%(name)s said no to calling off the match.", values),
        ending: gettext("Call off the match? It ends with no result."),
      };
    case "finish":
      return {
        mine: gettext("You asked to finish on these scores."),
        theirs: gettext("%(name)s asks to finish on these scores.", values),
        refused: gettext("%(name)s said no to finishing now.", values),
        ending: isLevel(state)
          ? gettext("Finish the match now? Nobody is ahead, so it ends with no result.")
          : gettext("Finish the match now? The best total so far wins."),
      };
    case "adjourn":
      return {
        mine: gettext("You asked to pause the match."),
        theirs: gettext("%(name)s asks to pause the match.", values),
        refused: gettext("%(name)s said no to a pause.", values),
      };
    case "resume":
      return {
        mine: gettext("You asked to resume the match."),
        theirs: gettext("%(name)s asks to resume the match.", values),
        refused: gettext("%(name)s does not want to resume yet.", values),
      };
    default:
      return {
        mine: gettext("You asked for a bot to replace %(other)s.", values),
        theirs: gettext("%(name)s asks for a bot to replace %(other)s.", values),
        refused: gettext("%(name)s said no to replacing %(other)s.", values),
        ending: gettext("Replace %(other)s with a bot? They can come back, but can no longer win.", values),
      };
  }
}

/** The people who have a say in a vote and have not agreed. @param {State} state @param {Vote} vote */
const undecided = ({ players }, vote) =>
  players.flatMap((player, seat) => (player.bot || seat === vote || player.vote === vote ? [] : seat));

/** @param {Vote} vote @returns {MessageType} */
const typeOf = (vote) => (typeof vote === "number" ? "replace" : /** @type {MessageType} */ (vote));

/** @param {Room} room @param {Vote} vote @param {string} label Of the button that confirms, if it comes to that. */
export function castVote(room, vote, label) {
  const { state } = room;
  const send = () => room.send(typeOf(vote), typeof vote === "number" ? { seat: vote } : {});
  const { ending } = wordsFor(state, vote, Number(state.seat));
  if (ending && undecided(state, vote).every((seat) => seat === state.seat)) {
    confirmThen(ending, [{ label, action: send }]);
  } else send();
}

/** @param {Room} room @param {Vote} vote @returns {Notice} */
function openVote(room, vote) {
  const { state, me, presence } = room;
  const asker = state.players.findIndex((player) => player.vote === vote);
  const words = wordsFor(state, vote, asker);
  if (me?.vote === vote) {
    const away = state.players.flatMap(({ bot }, seat) => (bot || presence?.online.includes(seat) ? [] : seat));
    const awaited = undecided(state, vote).length ? undecided(state, vote) : away;
    const waiting = awaited.length ? gettext("Waiting for %(names)s.", { names: namesOf(state, awaited) }) : "";
    const choices = [{ label: gettext("Withdraw"), action: () => room.send("withdraw") }];
    return { text: `${words.mine} ${waiting}`.trim(), choices };
  }
  const agree = { label: gettext("Agree"), action: () => castVote(room, vote, gettext("Agree")) };
  const no = { label: gettext("No"), action: () => room.send("decline", { vote }), quiet: true };
  const hasASay = vote !== state.seat && room.may("decline");
  if (!hasASay) return { text: words.theirs };
  return { text: words.theirs, choices: [...(room.may(typeOf(vote)) ? [agree] : []), no], rank: "question" };
}

/** The notice of a no stays until it is dismissed, since whoever asked may be away just now. @param {Room} room @returns {Notice[]} */
function refusal(room) {
  const { state } = room;
  const { declined, code, seat } = state;
  if (!declined || declined.seat === seat || recall(code).refusalSeen === declined.rev) return [];
  const votes = declined.votes.filter((vote) => vote !== "rematch" && vote !== seat);
  if (!votes.length) return [];
  const action = () => {
    note(code, { refusalSeen: declined.rev });
    room.emit("change");
  };
  const text = votes.map((vote) => wordsFor(state, vote, declined.seat).refused).join(" ");
  return [{ text, choices: [{ label: gettext("OK"), action, quiet: true }], rank: "question" }];
}

/** @param {Room} room @returns {Notice[]} */
export function voteNotices(room) {
  const { state, me } = room;
  if (!me) return [];
  const votes = [...new Set(state.players.flatMap(({ vote }) => (vote === null ? [] : vote)))];
  const notices = [...votes.map((vote) => openVote(room, vote)), ...refusal(room)];
  if (!room.may("resume") || votes.includes("resume")) return notices;
  const resume = { label: gettext("Resume"), action: () => room.send("resume") };
  return [...notices, { text: gettext("The match is paused."), choices: [resume] }];
}
