// A slow match opens with no signal, at the last position that this device saw.
// The page's copy has no state in it. That is kept beside it, where it can be renewed at each move and wiped at once.

import { find } from "../lib/dom.js";
import { gettext } from "../lib/i18n.js";
import { playerName } from "../lib/names.js";
import { load, save } from "../lib/storage.js";
import { listOf, visitorId } from "../lib/widgets.js";
import { dropThisPage, isKeptForVisitor, keepThisPage, keptKey } from "../site/kept-pages.js";
import { agoInWords } from "../site/times.js";
import { Room } from "./room.js";
import { noticeSources } from "./social/notices.js";

/** @import {State} from "../lib/protocol.js" */

const MOST_TABLES = 10;
const RENEW_MS = 10_000;
const KEY = keptKey(location.pathname);

/** Whose hand it is need not be the player whom the page was made for. @param {State} state */
const isMine = ({ players, seat }) => seat !== null && players[seat].id === visitorId;

/** @param {State} state */
const isWorthKeeping = (state) => isMine(state) && state.phase !== "finished";

/** The offline page lists it under these words. @param {State} state */
function label(state) {
  const others = state.players.flatMap((_, seat) => (seat === state.seat ? [] : playerName(state, seat)));
  return gettext("%(game)s with %(names)s", { game: find("#bar h1").textContent ?? "", names: listOf(others) });
}

/** @param {Room} room */
export function keepTable(room) {
  if (!isWorthKeeping(room.state)) return void dropThisPage();
  let savedAt = 0;
  /** @type {State | undefined} */
  let saved;
  function renew() {
    const { state, link } = room;
    if (!isKeptForVisitor()) return;
    if (!isWorthKeeping(state)) return void dropThisPage();
    if (state === saved && (link !== "online" || Date.now() - savedAt < RENEW_MS)) return;
    [saved, savedAt] = [state, Date.now()];
    save(KEY, { state: { ...state, now: room.now }, seenAt: savedAt, label: label(state) });
  }
  room.on("change", renew);
  const edit = (/** @type {string} */ page) => page.replace(/(<script id="initial-state"[^>]*>)[^<]*/, "$1null");
  keepThisPage({ most: MOST_TABLES, edit }).then((isKept) => {
    renew();
    find("#room").toggleAttribute("data-kept", isKept);
  });
}

/**
 * For a page that is the copy. Nothing is allowed in its room, and no clock shows, until the socket brings a state.
 * @returns {Promise<Room>} It never comes if the position is gone.
 */
export async function lastSeenRoom() {
  const { state, seenAt } = load(KEY);
  if (state && isKeptForVisitor() && isMine(state)) {
    const now = state.now + Date.now() - seenAt;
    const room = new Room({ ...state, now, allowed: [], legal: [], deadline: null, held_until: null });
    room.isOld = true;
    room.link = "offline";
    markAsOld(room, seenAt);
    return room;
  }
  // Without the copy, the same address leads to the table or to the offline page.
  if (await dropThisPage()) location.reload();
  return new Promise(() => {});
}

/** Says how old the position is. @param {Room} room @param {number} seenAt */
function markAsOld(room, seenAt) {
  noticeSources.unshift(() => {
    if (!room.isOld) return [];
    const when = agoInWords((Date.now() - seenAt) / 1000) ?? gettext("a moment ago");
    return [{ text: gettext("No connection. This is the table as it was %(when)s.", { when }), rank: "question" }];
  });
  const ticking = setInterval(() => room.emit("change"), RENEW_MS);
  room.on("connected", () => {
    clearInterval(ticking);
    // The login ended while there was no signal, or the seat was lost.
    if (!isMine(room.state) && !room.isLeaving) {
      room.isLeaving = true;
      dropThisPage().then(() => location.reload());
    }
  });
}
