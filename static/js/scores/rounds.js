// When an earlier round's sheet opens: from the score pad, and for a player who comes back having missed it.

import { find } from "../lib/dom.js";
import { gettext } from "../lib/i18n.js";
import { note, recall } from "../room/memory.js";

/** @import {Room} from "../room/room.js" */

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

/** @param {Room} room @param {() => number | undefined} roundOnShow The round whose sheet the table itself has up. */
export function offerEarlierSheets(room, roundOnShow) {
  const { code } = room.state;
  /** @type {Promise<typeof import("./earlier-sheet.js") | null> | undefined} */
  let loading;
  const load = () => (loading ??= import("./earlier-sheet.js").catch(() => null));

  /** @param {number} round @param {number[]} missed @param {boolean} [wasAway] */
  async function open(round, missed, wasAway) {
    const loaded = await load();
    if (loaded) loaded.showEarlierSheet(room, round, missed, wasAway);
    else room.emit("say", gettext("The sheet could not be loaded. Reload the page to see it."));
  }

  function catchUp() {
    const { pad, seat, phase, next_commitment, nonce_ahead } = room.state;
    if (document.hidden || room.link !== "online") return;
    // Fetched while there is a connection, since a browser does not try a failed import again.
    if (pad.length) load();
    const { roundsSeen } = recall(code);
    if (seat === null || roundsSeen === pad.length) return;
    note(code, { roundsSeen: pad.length });
    if (roundsSeen === undefined) {
      // A browser that is new to the room knows only that any page which showed this round has answered ahead.
      const isUnseen = phase === "playing" && next_commitment && nonce_ahead === null;
      if (isUnseen && pad.length) open(pad.length, [pad.length], false);
      return;
    }
    const missed = pad.map((_, index) => index + 1).filter((round) => round > roundsSeen);
    if (missed.some((round) => round !== roundOnShow())) open(missed[0], missed);
  }

  find("#pad-table").addEventListener("click", ({ target }) => {
    const trigger = target instanceof Element && target.closest("[data-round]");
    if (trigger) open(Number(trigger.getAttribute("data-round")), []);
  });
  document.addEventListener("visibilitychange", catchUp);
  room.on("state", catchUp);
}
