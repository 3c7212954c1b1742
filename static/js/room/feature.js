// How a feature adds its own part to a room's page. Its template loads a script, which calls `extendRoom` as it loads.

/** @import {Sheet, State} from "../lib/protocol.js" */
/** @import {PlayableBoard} from "../board/input/playable-board.js" */
/** @import {Room} from "./room.js" */
/** @import {Verdict} from "./scores/deal.js" */

/** What an ordinary room does, wherever a feature may do otherwise. */
export const feature = {
  /** Whether the waiting room calls one of the players the host. */
  hasHost: true,
  /** Whether the result offers a picture to share. */
  sharesPicture: true,
  /** Whether the hands are turned over at a match that ends early, as they are when a round is played out. */
  revealsEarlyEnd: false,
  /** Whether the preferences for drawing and passing automatically apply now. @type {(state: State) => boolean} */
  movesAutomatically: () => true,
  /** What is asked before resigning, in place of the usual question. */
  resignQuestion: () => "",
  /** Why the room closed before its first deal, when its time ran out, in place of the usual reason. */
  whyExpired: () => "",
  /** What a round's sheet says of its deal, if anything. @type {(sheet: Sheet, check: () => Verdict) => Verdict | null} */
  dealVerdict: (_, check) => check(),
  /** What is shown in place of the usual result of a match that was dealt. @type {(state: State) => Node | null} */
  result: () => null,
};

/** @type {((room: Room, board: PlayableBoard) => void)[]} */
export const starters = [];

/**
 * @param {Partial<typeof feature> & {start?: (typeof starters)[number]}} extension
 *   `start` is called once, before the room is first drawn. It may listen to the room, and add to `noticeSources`.
 */
export function extendRoom({ start, ...changes }) {
  Object.assign(feature, changes);
  if (start) starters.push(start);
}
