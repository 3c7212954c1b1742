// A lesson's part of the room. The server names the idea that fits each turn, and the page came with the sentences.

import { element, find, fromTemplate } from "../lib/dom.js";
import { write } from "../lib/widgets.js";
import { named } from "../board/words.js";
import { extendRoom } from "../room/feature.js";

/** @import {Cue, State} from "../lib/protocol.js" */
/** @import {PlayableBoard} from "../board/input/playable-board.js" */
/** @import {Room} from "../room/room.js" */

/** @type {{steps: number, sayings: Record<string, string>}} */
const script = JSON.parse(find("#lesson-script").textContent ?? "");

/** @param {State} state @param {Cue} cue */
function inWords(state, { idea, values }) {
  return script.sayings[idea].replace(/%\((\w+)\)s/g, (_, key) =>
    key === "name" ? named(state, Number(values.seat)) : `${values[key]}`,
  );
}

/** @param {Room} room @param {PlayableBoard} board */
function teach(room, board) {
  find("#notes").append(fromTemplate("#lesson-card"));
  const card = find("#coach");
  const progress = find("[role=progressbar]", card);
  let saidAt = -1;
  // The card is as tall as its longest saying from the start, so that the table does not move for one.
  function reserve() {
    const gauge = card.appendChild(element("p"));
    const line = find("p", card);
    card.style.removeProperty("--tallest");
    line.hidden = true;
    const heights = Object.values(script.sayings).map((saying) => {
      gauge.textContent = saying;
      return card.offsetHeight;
    });
    gauge.remove();
    line.hidden = false;
    card.style.setProperty("--tallest", `${Math.max(...heights)}px`);
  }
  reserve();
  room.on("layout", reserve);

  room.on("change", () => {
    const { state } = room;
    const cue = room.pending ? null : state.coach;
    const isOver = state.phase === "finished";
    const words = cue ? inWords(state, cue) : (card.dataset.waiting ?? "");
    card.hidden = isOver;
    card.dataset.idea = cue?.idea ?? "";
    card.classList.toggle("waiting", !cue);
    write(find("p", card), words);
    for (const [tile, button] of board.hand.buttons) button.toggleAttribute("data-coached", tile === cue?.values.tile);
    if (!cue || saidAt === state.seq) return;
    saidAt = state.seq;
    progress.setAttribute("aria-valuenow", `${cue.step}`);
    progress.style.setProperty("--done", `${(100 * cue.step) / script.steps}%`);
    room.emit("announce", words);
  });
}

extendRoom({
  start: teach,
  // The coach needs time to say why the player must draw or pass.
  movesAutomatically: ({ coach }) => !coach,
  // A lesson's deal is arranged, so there is no shuffle to check.
  dealVerdict: () => null,
  // A lesson usually ends by agreement, once its round has been played.
  revealsEarlyEnd: true,
  result: ({ end }) => fromTemplate(end && end.reason !== "agreed" ? "#lesson-stopped" : "#lesson-learnt"),
});
