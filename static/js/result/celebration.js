// The parts of the result that come later: confetti, the tally, the chart, the best play, the places and the picture.

import { element, find } from "../lib/dom.js";
import { face } from "../lib/faces.js";
import { latestCsrfToken } from "../lib/http.js";
import { gettext } from "../lib/i18n.js";
import { paragraph, rich } from "../lib/widgets.js";
import { pace } from "../board/motion.js";
import { labelledTile } from "../board/tile.js";
import { named } from "../board/words.js";
import { chart, courseByRound, isWorthDrawing } from "./chart.js";
import { shareButton } from "./share.js";
import { matchesInWords, partyName, placeInWords, playInWords, tallyInWords } from "./summary.js";

/** @import {State} from "../lib/protocol.js" */
/** @import {Occasion, Place, Play, Solo, SoloRating, Summary, Tally} from "./types.js" */

const PIECES = 36;
const TINTS = 8;

let isSpent = false;

/** Once a page, for a winner. result.css moves the pieces. @param {HTMLElement} podium */
function throwConfetti(podium) {
  if (isSpent || !pace()) return;
  isSpent = true;
  const burst = element("div", { class: "confetti" });
  for (let index = 0; index < PIECES; index++) {
    const piece = element("i", { "data-tint": index % 2 === 1 && (index >> 1) % TINTS });
    const [angle, reach] = [(2 * Math.PI * index) / PIECES, 5 + 9 * Math.random()];
    piece.style.setProperty("--x", `${1.5 * reach * Math.cos(angle)}rem`);
    piece.style.setProperty("--y", `${0.6 * reach * Math.sin(angle)}rem`);
    piece.style.setProperty("--spin", `${720 * Math.random() - 360}deg`);
    burst.append(piece);
  }
  burst.addEventListener("animationend", () => burst.remove());
  podium.append(burst);
}

/** @param {State} state @param {Tally} tally */
function winsOfEach(state, { parties }) {
  const items = [...parties]
    .sort((a, b) => b.wins - a.wins)
    .map((party) =>
      element(
        "li",
        {},
        party.seats.length > 0 && face(state, party.seats[0]),
        element("span", {}, ...rich(partyName(state, party))),
        element("b", {}, `${party.wins}`),
      ),
    );
  return element("section", { class: "wins" }, element("h3", {}, gettext("Matches won")), element("ul", {}, ...items));
}

/** @param {State} state @param {Play} play */
function bestPlay(state, play) {
  const when = state.round > 1 ? ` · ${gettext("Round %(round)s", { round: play.round })}` : "";
  return element(
    "section",
    { class: "best-play" },
    labelledTile(play.tile, { vertical: true }),
    element("div", {}, element("h3", {}, gettext("Best play"), when), paragraph(playInWords(state, play))),
  );
}

/** A player's own, or for a spectator the winners'. @param {State} state @param {Place} place */
function rankChange(state, place) {
  const rise = (place.before ?? place.after) - place.after;
  const whose = place.seat === state.seat ? "" : `${named(state, place.seat)} · `;
  const heading = state.rated ? gettext("Leaderboard by rating") : gettext("Leaderboard by wins");
  return element(
    "section",
    { class: "rank-change" },
    element("span", { class: "rank", "data-rise": Math.sign(rise), "aria-hidden": "true" }, `${place.after}`),
    element("div", {}, element("h3", {}, heading), paragraph(whose + placeInWords(place))),
  );
}

/** @param {Solo} solo */
function overTheComputer({ new_best: isBest, title, text, link }) {
  return element(
    "p",
    { class: isBest ? "solo best" : "solo" },
    title !== null && element("b", {}, title),
    ` ${text} `,
    element("a", { href: link.url }, link.text),
  );
}

/** @param {SoloRating} solo */
function soloRating({ title, rating, change, note, next }) {
  const fields = Object.entries({ ...next.fields, csrfmiddlewaretoken: latestCsrfToken() });
  const remarks = [change !== null && (change < 0 ? `−${-change}` : `+${change}`), note].filter(Boolean);
  return element(
    "form",
    { class: "solo-rating", method: "post", action: next.url },
    element("div", {}, element("h3", {}, title), element("p", {}, element("b", {}, `${rating} `), remarks.join(" · "))),
    ...fields.map(([name, value]) => element("input", { type: "hidden", name, value })),
    element("button", { class: "button" }, next.text),
  );
}

/** @param {HTMLElement} root @param {State} state @param {Summary} summary */
function show(root, state, { course, best_play: play, tally, places, solo, solo_rating: rated }) {
  const lead = tallyInWords(state, tally);
  if (tally && lead) {
    const line = element(
      "p",
      { class: "tally" },
      element("b", {}, ...rich(lead)),
      " ",
      element("span", {}, matchesInWords(tally)),
    );
    find(".headline", root).append(line);
  }
  if (solo && solo.seat === state.seat) find(".headline", root).append(overTheComputer(solo));
  const told = places.filter(({ seat }) => (state.seat === null ? state.winners?.includes(seat) : seat === state.seat));
  const parts = [
    rated && rated.seat === state.seat && soloRating(rated),
    course && isWorthDrawing(state, course) && chart(state, course),
    play && bestPlay(state, play),
    ...told.map((place) => rankChange(state, place)),
    tally && lead && tally.parties.length > 2 && winsOfEach(state, tally),
  ].flatMap((part) => part || []);
  root.querySelector(".details")?.remove();
  if (parts.length) root.append(element("div", { class: "details" }, ...parts));
}

/** @param {HTMLElement} root @param {State} state @param {Occasion} occasion */
export async function celebrate(root, state, { isJoyful, picture, summary: coming }) {
  /** @type {Summary} */
  let summary = { course: courseByRound(state), best_play: null, tally: null, places: [] };
  show(root, state, summary);
  if (state.winners?.length && picture) find(".keepsakes", root).prepend(shareButton(state, picture, () => summary));
  if (isJoyful) throwConfetti(find(".podium", root));
  const answer = await coming;
  if (answer) show(root, state, (summary = answer));
}
