// Until a round ends: keeping the evidence of each deal, and fetching what will show the end.

import { lazy, loadStyles, whenWanted } from "../lazy.js";
import { note, recall } from "../notes.js";

/** @import {Room} from "../room.js" */
/** @import {Seats} from "../seats.js" */

/** Keeps each finished round's witness. Start it before `watchDeals`, which drops all but the latest two. @param {Room} room */
export function keepEvidence(room) {
  room.on("state", () => {
    const { code, pad } = room.state;
    const { witnesses = [], evidence = {} } = recall(code);
    const fresh = witnesses.filter(({ round }) => round <= pad.length && !evidence[round]);
    for (const witness of fresh) evidence[witness.round] = witness;
    if (fresh.length) note(code, { evidence });
  });
}

/**
 * Sheets and the result are fetched at the first move that I make or watch, or when a round is over.
 * @param {Room} room @param {Seats} seats
 */
export function awaitEndings(room, seats) {
  const { code, seq } = room.firstState;
  /** Null once the sheet has come, and listens for itself. @type {Room["state"][] | null} */
  let missed = [];
  room.on("state", () => {
    const { pad, seat } = room.state;
    missed?.push(room.state);
    const isSeen = seat !== null && !document.hidden && room.link === "online";
    if (isSeen && !pad.length && recall(code).roundsSeen === undefined) note(code, { roundsSeen: 0 });
  });
  whenWanted(
    room,
    () =>
      room.pending || (!room.me && room.state.seq > seq) || room.state.pad.length || room.state.phase === "finished",
    () =>
      lazy(
        Promise.all([
          import("./sheet.js"),
          import("./earlier-sheet.js"),
          loadStyles("play/scores"),
          loadStyles("play/sheet"),
        ]),
      ),
    ([{ showSheet }, { offerEarlierSheets }]) => {
      offerEarlierSheets(room, showSheet(room, seats, missed ?? []));
      missed = null;
    },
  );
}
