// The dialog that a name in the chat opens: mute, report or block.

import { find } from "../../lib/dom.js";
import { api } from "../../lib/http.js";
import { gettext } from "../../lib/i18n.js";
import { button, dialog, isolate, write } from "../../lib/widgets.js";

/** @import {Line} from "../../lib/protocol.js" */
/** @import {Room} from "../room.js" */

/** @param {Room} room @param {Line} line @param {boolean} isMuted @param {(isMuted: boolean) => void} setMuted */
export function showSpeaker(room, { id, author, name }, isMuted, setMuted) {
  async function block() {
    try {
      await api(`players/${author}/block`, {});
      setMuted(true);
      room.emit("say", gettext("%(name)s is blocked.", { name: isolate(name) }));
    } catch (error) {
      room.emit("say", /** @type {Error} */ (error).message);
    }
  }

  write(find("#speaker-title"), isolate(name));
  find("#remedies").replaceChildren(
    button(isMuted ? gettext("Unmute") : gettext("Mute at this table"), () => setMuted(!isMuted)),
    button(gettext("Report this message"), () => room.send("report", { id })),
    button(gettext("Block this player"), block, "danger"),
  );
  if (!dialog("speaker").open) dialog("speaker").showModal();
}
