// Why the replay opens where it does. games/turning_point.py finds the moment.

import { gettext, ngettext } from "../lib/i18n.js";
import { namesOf } from "../room/words.js";

/** @import {State} from "../lib/protocol.js" */
/** @import {TurningPoint} from "./source.js" */

/** @param {State} match @param {TurningPoint} point */
export function turningPointInWords(match, { kind, round, move, seats, points }) {
  const values = { round, move, points, name: namesOf(match, seats) };
  switch (kind) {
    case "comeback":
      return ngettext(
        "After trailing by as much as %(points)s, %(name)s took the lead for good in round %(round)s.",
        "After trailing by as much as %(points)s, %(name)s took the lead for good in round %(round)s.",
        seats.length,
        values,
      );
    case "pulled_away":
      return ngettext(
        "%(name)s never trailed, and pulled away most in round %(round)s, by %(points)s at a stroke.",
        "%(name)s never trailed, and pulled away most in round %(round)s, by %(points)s at a stroke.",
        seats.length,
        values,
      );
    case "fewest_tiles":
      return gettext("From move %(move)s on, %(name)s held fewer tiles than any opponent, and went out first.", values);
    case "shared":
      return gettext(
        "From move %(move)s of round %(round)s on, %(name)s were level at the top, and shared the win.",
        values,
      );
    case "given_up":
      return gettext("%(name)s was not behind, but dropped out in round %(round)s, and that decided it.", values);
    case "called_off":
      return gettext("The match was called off. Its biggest swing, of %(points)s, came in round %(round)s.", values);
  }
}
