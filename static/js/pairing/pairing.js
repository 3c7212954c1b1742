// The wait for an opponent. Asking again and again is what tells the server that we are still here.

import { find, setText } from "../lib/dom.js";
import { gettext, ngettext } from "../lib/i18n.js";
import { listen, send, whenConnected } from "../site/news.js";

const ASK_EVERY = 2000;
const QUIET_AFTER = 15;
const page = find(".pairing");
const isUnanswered = page.hasAttribute("data-unanswered");
const withABot = document.querySelector("#with-a-bot");
const began = Date.now();
let asking = 0;
let isOver = false;

const ticking = setInterval(() => {
  const seconds = Math.round((Date.now() - began) / 1000);
  find("#waited").textContent = `${Math.floor(seconds / 60)}:${String(seconds % 60).padStart(2, "0")}`;
}, 1000);

/** @param {string} text */
const say = (text) => setText(find("#search-status"), text);

function ask() {
  if (!isOver) send({ type: "seek", game: page.dataset.game, pair: page.dataset.pair });
}

function askSoon() {
  clearTimeout(asking);
  // Two pages that ask in step could keep missing each other.
  asking = setTimeout(ask, ASK_EVERY * (0.8 + 0.2 * Math.random()));
}

/** @param {string} why */
function stop(why) {
  isOver = true;
  clearInterval(ticking);
  page.classList.add("over");
  withABot?.setAttribute("hidden", "");
  say(why);
}

/** Reloads the page, because the pair has changed and the server renders it. */
function redraw() {
  if (!isOver) location.reload();
  isOver = true;
}

listen("awaiting_partner", ({ has_joined }) => {
  if (has_joined && isUnanswered) redraw();
  if (isOver) return;
  say(find("#search-status").dataset.noPartner ?? "");
  askSoon();
});
listen("pair_ended", redraw);
listen("seeking", ({ seconds, others, stood_up }) => {
  if (isUnanswered) redraw();
  if (isOver) return;
  find("#stood-up").hidden = !stood_up;
  say(
    others
      ? ngettext("%(count)s other player is waiting.", "%(count)s other players are waiting.", others)
      : gettext("Nobody else is waiting for this game yet."),
  );
  withABot?.removeAttribute("hidden");
  if (seconds >= QUIET_AFTER) find("#meanwhile").hidden = false;
  askSoon();
});
listen("paired", ({ code }) => {
  if (isOver) return;
  stop(gettext("Opponent found!"));
  location.replace(`/r/${code}`);
});
listen("seek_ended", () => isOver || stop(gettext("This search has stopped, because you began another.")));
listen("error", ({ code, message }) => {
  if (code !== "unavailable") return stop(message);
  say(message);
  askSoon();
});
listen("disconnected", () => isOver || say(gettext("Connecting…")));
// The room with the bot carries the search on, so this page must stop reacting to it.
withABot?.addEventListener("submit", () => (isOver = true));
addEventListener("pageshow", ({ persisted }) => persisted && isOver && location.reload());
whenConnected(ask);
