// A lesson's part of the room. The server names the idea that fits each turn, and the page came with the sentences.

import { element, find, fromTemplate } from "../lib/dom.js";
import { listOf, write } from "../lib/widgets.js";
import { named } from "../board/words.js";
import { extendRoom } from "../room/feature.js";

/** @import {Cue, State} from "../lib/protocol.js" */
/** @import {PlayableBoard} from "../board/input/playable-board.js" */
/** @import {Room} from "../room/room.js" */

/** @type {{steps: number, sayings: Record<string, string>, remarks: Record<string, [string, string]>}} */
const script = JSON.parse(find("#lesson-script").textContent ?? "");
const [longestRemark = ""] = Object.values(script.remarks)
  .flat()
  .sort((one, other) => other.length - one.length);

/** @param {State} state @param {string} sentence @param {Cue["values"]} values */
function inWords(state, sentence, values) {
  return sentence.replace(/%\((\w+)\)s/g, (_, key) =>
    key === "name" ? named(state, Number(values.seat)) : listOf([values[key]].flat()),
  );
}

/** Say what the coach makes of the learner's latest move. @param {HTMLElement} line @param {State} state */
function showRemark(line, state) {
  const { remark } = state;
  const words = remark ? inWords(state, script.remarks[remark.idea][remark.is_right ? 0 : 1], remark.values) : "";
  line.hidden = !remark;
  line.classList.toggle("right", Boolean(remark?.is_right));
  write(line, words);
  return words;
}

/** @param {State} state */
function result(state) {
  if (state.end && state.end.reason !== "agreed") return fromTemplate("#lesson-stopped");
  const learnt = fromTemplate("#lesson-learnt");
  if (state.winners?.includes(Number(state.seat))) learnt.querySelector(".lost")?.remove();
  return learnt;
}

/** @param {Room} room @param {PlayableBoard} board */
function teach(room, board) {
  find("#notes").append(fromTemplate("#lesson-card"));
  const card = find("#coach");
  const progress = find("[role=progressbar]", card);
  let saidAt = -1;
  let remarked = "";
  // The card is as tall as its longest saying from the start, so that the table does not move for one.
  function reserve() {
    const gauge = card.appendChild(element("p"));
    const lines = find(".lines", card);
    card.style.removeProperty("--tallest");
    lines.hidden = true;
    const heights = Object.values(script.sayings).map((saying) => {
      gauge.textContent = `${longestRemark} ${saying}`;
      return card.offsetHeight;
    });
    gauge.remove();
    lines.hidden = false;
    card.style.setProperty("--tallest", `${Math.max(...heights)}px`);
  }
  reserve();
  room.on("layout", reserve);

  room.on("change", () => {
    const { state } = room;
    const cue = room.pending ? null : state.coach;
    const isOver = state.phase === "finished";
    const words = cue ? inWords(state, script.sayings[cue.idea], cue.values) : (card.dataset.waiting ?? "");
    card.hidden = isOver;
    card.dataset.idea = cue?.idea ?? "";
    card.classList.toggle("waiting", !cue);
    write(find(".cue", card), words);
    const remark = showRemark(find(".remark", card), state);
    if (remark && remark !== remarked) room.emit("announce", remark);
    remarked = remark;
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
  result,
});
