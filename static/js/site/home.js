// The home page: keeps its lists live.

import { find } from "../lib/dom.js";
import { coalesced, fetchFragment, update } from "./fragments.js";
import { listen, send, whenConnected } from "./news.js";

const refresh = coalesced(async () => {
  const fresh = !document.hidden && (await fetchFragment(find("#lists").dataset.source ?? ""));
  if (fresh) update(find("#lists"), fresh);
}, 1000);

for (const type of ["lobby", "matches", "invitations", "awaited"]) listen(type, refresh);
whenConnected(() => send({ type: "watch_lobby" }));
document.addEventListener("visibilitychange", refresh);

// The full form starts from the game and the name that were given here.
const start = /** @type {HTMLFormElement} */ (find(".start"));
start.addEventListener("input", () => {
  const given = [...new FormData(start)].filter(([field, value]) => value && ["game", "name"].includes(field));
  const query = new URLSearchParams(given.map(([field, value]) => [field, String(value)]));
  /** @type {HTMLAnchorElement} */ (find(".more")).search = String(query);
});
