// A paired room's part of the page: a player whose opponent never came goes back to the search.

import { gettext } from "../lib/i18n.js";
import { extendRoom } from "../room/feature.js";

/** @import {State} from "../lib/protocol.js" */

/** @param {State} state @param {State} before */
function wasStoodUp({ closed, seat, nonce }, before) {
  const iCame = seat !== null && nonce !== null && !document.hidden;
  return closed !== null && before.phase === "waiting" && iCame && closed.seat !== seat;
}

extendRoom({
  start(room) {
    room.on("state", (before) => {
      if (before && !room.isLeaving && wasStoodUp(room.state, before))
        location.replace(`/pairing/${room.state.preset}`);
    });
  },
  whyExpired: () => gettext("Not everyone came in time."),
});
