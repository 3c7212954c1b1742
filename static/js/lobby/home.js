// The home page: keeps its lists live.

import { find } from "../lib/dom.js";
import { coalesced, fetchFragment, update } from "../site/fragments.js";
import { watch } from "../site/live.js";
import { listen } from "../site/news.js";
import { showAges } from "../site/times.js";

const PAUSE_MS = 1000;
const RETRY_MS = 4000;
const AGES_MS = 20_000;
// home.css shows this many rows of a folded list.
const FOLDED_ROWS = 4;
const isPlayer = document.querySelector('meta[name="player"]') !== null;

/** The ids of the cards that show all their rows. @type {Set<string>} */
const unfolded = new Set();

/** @param {ParentNode} part */
function fold(part) {
  for (const button of part.querySelectorAll(".unfold")) {
    const card = /** @type {HTMLElement} */ (button.parentElement);
    button.toggleAttribute("hidden", card.querySelectorAll("li").length <= FOLDED_ROWS);
    button.setAttribute("aria-expanded", String(unfolded.has(card.id)));
    card.classList.toggle("unfolded", unfolded.has(card.id));
  }
}

/** @param {Element} fresh */
function showMine(fresh) {
  if (isPlayer) {
    fold(fresh);
    for (const part of [".mine", ".my-things"]) update(find(part), find(part, fresh));
    showAges();
  } else if (fresh.querySelector(":scope > :not([hidden])")) {
    // The visitor has begun to play in another tab, and this tab's socket is still anonymous.
    location.replace("/");
  }
}

// My own matches share nothing with anyone else's, so the server only says when to fetch them.
const refreshMine = coalesced(async () => {
  if (document.hidden) return;
  const fresh = await fetchFragment(find(".mine").dataset.source ?? "");
  // A Wi-Fi login may answer with a page of its own.
  if (fresh?.id === "my-home") return showMine(fresh);
  await new Promise((resolve) => setTimeout(resolve, RETRY_MS));
  void refreshMine();
}, PAUSE_MS);

function showLists() {
  for (const list of document.querySelectorAll(".public ul")) {
    list.closest(".card")?.toggleAttribute("hidden", !list.children.length);
  }
  fold(find(".public"));
}

// Anyone may see this page, so it stays as it is when a login ends.
watch({ page: "home", shown: showLists, onEnd: () => {} });
for (const type of ["matches", "awaited"]) listen(type, refreshMine);
listen("invitations", ({ code }) => code || refreshMine());
if (!isPlayer) document.addEventListener("visibilitychange", refreshMine);

find(".home").addEventListener("click", ({ target }) => {
  const card = target instanceof Element && target.closest(".unfold")?.parentElement;
  if (!card) return;
  if (!unfolded.delete(card.id)) unfolded.add(card.id);
  fold(card);
  // The keyboard goes on from the first row that has appeared.
  const first = card.querySelectorAll("li")[FOLDED_ROWS]?.querySelector("a, button");
  if (unfolded.has(card.id) && first instanceof HTMLElement) first.focus({ preventScroll: true });
  else card.scrollIntoView({ block: "nearest" });
});
fold(document);
showAges();
setInterval(showAges, AGES_MS);

// The full form starts from the game and the name that were given here.
const start = /** @type {HTMLFormElement} */ (find(".start"));
function followChoice() {
  const game = String(new FormData(start).get("game"));
  for (const line of start.querySelectorAll("[data-for]")) {
    line.classList.toggle("unchosen", !String(line.getAttribute("data-for")).split(" ").includes(game));
  }
  const given = [...new FormData(start)].filter(([field, value]) => value && ["game", "name"].includes(field));
  const query = new URLSearchParams(given.map(([field, value]) => [field, String(value)]));
  /** @type {HTMLAnchorElement} */ (find(".more")).search = String(query);
}
start.addEventListener("input", followChoice);
// After Back, the browser puts the earlier choice in the form with no event of its own.
addEventListener("pageshow", followChoice);
