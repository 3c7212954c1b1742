// The side panels, and the chat in one of them.

import { element, find } from "../../lib/dom.js";
import { gettext } from "../../lib/i18n.js";
import { marksGuests } from "../../lib/names.js";
import { isolate, visitorId } from "../../lib/widgets.js";
import { lazy } from "../lazy.js";
import { note, recall } from "../notes.js";
import { offerReactions, pictureOf, reactionIn, showAtSeat } from "./reactions.js";
import { Unsent } from "./unsent.js";

/** @import {Line} from "../../lib/protocol.js" */
/** @import {Room} from "../room.js" */
/** @import {Seats} from "../seats.js" */

/** A line as short as this is shown at its speaker's seat. */
const BUBBLE_LENGTH = 60;
/** A reaction that arrives later than this, after a lost connection, is only listed. */
const FRESH_MS = 10_000;

/** On a narrow screen the moves and the chat open over the felt, one at a time. @param {Room} room */
function enablePanels(room) {
  const side = find("#side");
  const toggle = find('[data-panel="chat"]');
  /** @param {string} name */
  function show(name) {
    side.dataset.showing = name;
    toggle.setAttribute("aria-expanded", String(name === "chat"));
    if (name !== "chat") return;
    toggle.classList.remove("unread");
    find("#chat-lines").scrollTop = find("#chat-lines").scrollHeight;
  }
  function close() {
    show("");
    /** @type {HTMLElement | null} */ (document.querySelector('#hand [tabindex="0"]'))?.focus();
  }
  const openTray = offerReactions(room);
  find("#open-chat").onclick = () => show("chat");
  // A player is offered the reactions first, unless they are in sight or there is a message to read.
  toggle.onclick = () => {
    const areInSight = find("#bar > .reactions").offsetWidth > 0;
    if (side.dataset.showing === "chat") show("");
    else if (room.me && room.state.round && !areInSight && !toggle.classList.contains("unread")) openTray();
    else show("chat");
  };
  room.on("panel", (name) => {
    show(name);
    find(name === "chat" ? "#chat-text" : "#move-list").focus();
  });
  find("#stage").addEventListener("pointerdown", () => show(""));
  for (const cross of side.querySelectorAll("header button")) cross.addEventListener("click", close);
  side.addEventListener("keydown", ({ key }) => key === "Escape" && close());
  // A panel ends above the status line, so that the clock stays in view.
  const watcher = new ResizeObserver(() => {
    const { bottom, height } = find("#felt").getBoundingClientRect();
    const isUncovered = height > 0 && find("#sheet").hidden;
    side.style.setProperty(
      "--below-felt",
      `${isUncovered ? find("#stage").getBoundingClientRect().bottom - bottom : 0}px`,
    );
  });
  watcher.observe(find("#felt"));
}

/**
 * @param {Room} room
 * @param {Seats} seats
 * @param {(seat: number, text: string) => boolean} showBubble Shows a line at a seat, and tells whether it could.
 */
export function enableChat(room, seats, showBubble) {
  const { code } = room.state;

  const list = find("#chat-lines");
  const field = /** @type {HTMLInputElement} */ (find("#chat-text"));
  /** @type {Map<number, {line: Line, node: HTMLElement}>} */
  const shown = new Map();
  const opened = room.now;
  const unsent = new Unsent(room);

  /** @param {Line} line */
  const isMuted = (line) => recall(code).muted?.includes(line.author) ?? false;

  /** @param {Line} line */
  function textOf(line) {
    if (isMuted(line)) return element("i", { class: "muted" }, gettext("Muted"));
    const reaction = reactionIn(line.text);
    return reaction ? element("span", {}, pictureOf(reaction), reaction.words) : element("bdi", {}, line.text);
  }

  /** @param {string} author @param {boolean} muted */
  function setMuted(author, muted) {
    const others = recall(code).muted?.filter((other) => other !== author) ?? [];
    note(code, { muted: muted ? [...others, author] : others });
    for (const { line, node } of shown.values()) node.lastChild?.replaceWith(textOf(line));
  }

  /** @param {Line} line */
  async function openSpeakerDialog(line) {
    const { showSpeaker } = await lazy(import("./speaker.js"));
    showSpeaker(room, line, isMuted(line), (muted) => setMuted(line.author, muted));
  }

  /** @param {Line} line */
  function add(line) {
    const mine = line.author === visitorId;
    const name = element("bdi", {}, line.name || gettext("Deleted player"));
    const node = element(
      "li",
      { class: mine && "mine" },
      mine
        ? element("b", {}, name)
        : element(
            "button",
            { type: "button", "aria-haspopup": "dialog", onclick: () => openSpeakerDialog(line) },
            name,
          ),
      line.guest && (line.seat === null || marksGuests(room.state.players)) && element("small", {}, gettext("Guest")),
      line.bot_account && element("small", {}, gettext("Bot account")),
      line.seat === null && element("small", {}, gettext("Watching")),
      textOf(line),
    );
    // Spectators' lines reach the players late, so each line is inserted in the order of its id.
    const after = [...shown.keys()].filter((id) => id > line.id);
    list.insertBefore(node, shown.get(Math.min(...after))?.node ?? list.querySelector(".unsent"));
    shown.set(line.id, { line, node });
    if (line.at > opened && !isMuted(line)) callOut(line, mine);
  }

  /** @param {Line} line @param {boolean} mine */
  function callOut({ name, text, author, at }, mine) {
    const seat = room.state.players.findIndex(({ id }) => id === author);
    const reaction = reactionIn(text);
    if (reaction) {
      if (room.now - at > FRESH_MS) return;
      const isAtSeat = seat >= 0 && showAtSeat(seats.node(seat), reaction);
      return room.emit(list.offsetParent || isAtSeat ? "announce" : "say", `${isolate(name)}: ${reaction.words}`);
    }
    const fitsBubble = seat >= 0 && text.length <= BUBBLE_LENGTH && room.state.phase !== "finished";
    const isInBubble = fitsBubble && showBubble(seat, text);
    if (mine) return;
    if (!list.offsetParent) find('[data-panel="chat"]').classList.add("unread");
    room.emit(list.offsetParent || isInBubble ? "announce" : "say", `${isolate(name)}: ${isolate(text)}`);
  }

  function drawUnsent() {
    for (const node of list.querySelectorAll(".unsent")) node.remove();
    for (const { text } of unsent.lines) {
      const label = element("b", {}, gettext("Sending…"));
      list.append(element("li", { class: "mine unsent" }, label, element("bdi", {}, text)));
    }
    list.scrollTop = list.scrollHeight;
  }

  /** With nobody to write to, only the reactions are offered. */
  function noteCompany() {
    const { players, round } = room.state;
    const isHeard = [...shown.values()].some(({ line }) => line.author !== visitorId);
    const hasCompany = isHeard || players.filter(({ taken, id }) => taken && id).length > 1 || (round && !room.me);
    find("#room").classList.toggle("alone", !hasCompany);
  }

  enablePanels(room);
  room.on("change", noteCompany);
  drawUnsent();
  room.on("chat", ({ lines }) => {
    for (const line of lines) {
      if (line.author === visitorId) unsent.remove(line.key);
      if (!shown.has(line.id)) add(line);
    }
    drawUnsent();
  });
  room.on("state", () => {
    const isUnheard = visitorId && !room.me && room.state.phase !== "finished";
    find("#chat-unheard").hidden = !isUnheard;
  });
  room.on("reported", () => room.emit("say", gettext("Thank you. Your report is sent.")));
  room.on("error", ({ code, key }) => {
    // In an outage the line may yet have been saved, so it goes on waiting under the same key.
    if (!key || code === "unavailable") return;
    field.value = [field.value, unsent.remove(key)?.text].filter(Boolean).join(" ");
    drawUnsent();
  });
  find("#chat-form").onsubmit = (event) => {
    event.preventDefault();
    if (field.value.trim()) unsent.add(field.value);
    field.value = "";
    drawUnsent();
  };
}
