// In a slow match, saves the player a visit: answers the next deal ahead, and links to the next match that waits.

import { element, find } from "../../lib/dom.js";
import { requestJson } from "../../lib/http.js";
import { gettext } from "../../lib/i18n.js";
import { nonceFor } from "./ready.js";

/** @import {Room} from "../room.js" */

const ASK_EVERY_MS = 30_000;

/** Answers the next deal's commitment now, so that the deal need not wait for another visit. @param {Room} room */
function answerAhead(room) {
  let answered = "";
  function answer() {
    const { next_commitment: commitment, nonce_ahead } = room.state;
    if (!commitment || commitment === answered || nonce_ahead !== null || !room.me || room.me.ready) return;
    if (document.hidden || room.link !== "online") return;
    answered = commitment;
    const message = { type: "ready_ahead", commitment, nonce: nonceFor(room.state, commitment) };
    room.sendAndWatch(message, () => room.state.nonce_ahead === null);
  }
  room.on("change", () => {
    if (room.link !== "online") answered = "";
    answer();
  });
  document.addEventListener("visibilitychange", answer);
  answer();
}

/** Once the player has nothing to do at this table, offers a link to a match where they have. @param {Room} room */
function offerNextMatch(room) {
  const href = `/next?after=${room.state.code}`;
  const link = () => element("a", { class: "button next-match", href, hidden: true }, gettext("Next match"));
  const links = [link(), link()];
  find("#status").append(links[0]);
  find("#sheet .card").append(links[1]);
  let isWanted = false;
  let askedAt = -Infinity;

  const isDoneHere = () => !room.myTurn && (room.state.phase !== "waiting" || Boolean(room.me?.ready));

  function draw() {
    const isOffered = isWanted && isDoneHere();
    for (const each of links) each.hidden = !isOffered;
    find("#status").classList.toggle("leads-on", isOffered);
  }

  async function update() {
    draw();
    if (!isDoneHere() || document.hidden || Date.now() - askedAt < ASK_EVERY_MS) return;
    askedAt = Date.now();
    const answer = await requestJson(`/next/count?after=${room.state.code}`).catch(() => null);
    isWanted = answer?.waiting > 0;
    draw();
  }
  room.on("change", update);
  document.addEventListener("visibilitychange", update);
  update();
}

/** @param {Room} room */
export function makeVisitsCount(room) {
  answerAhead(room);
  offerNextMatch(room);
}
