// Until a round ends: keeping the evidence of each deal, and fetching what will show the end.

import { lazy, loadStyles, whenWanted } from "../lazy.js";
import { note, recall } from "../notes.js";

/** @import {Room} from "../room.js" */
/** @import {Seats} from "../seats.js" */

/** Start this before the deals are watched, which forgets all but the latest rounds' evidence. @param {Room} room */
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
  const arrival = room.state;
  const { code, seq } = arrival;
  let open = room.state;
  let previous = room.state;
  room.on("state", (/** @type {Room["state"] | undefined} */ before) => {
    const { phase, pad, seat } = room.state;
    if (before?.phase === "playing") previous = before;
    if (phase !== "finished") open = room.state;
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
    ([{ showSheet }, { offerEarlierSheets }]) =>
      offerEarlierSheets(room, showSheet(room, seats, open, previous), arrival),
  );
}
