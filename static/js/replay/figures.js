// The review's estimates, no more exact than they are.

import { gettext, ngettext } from "../lib/i18n.js";

/** @typedef {{margin: number, luck: number, play: number, unplayed: number}} Parts */

/** An estimate that may be out by this much is given to the nearest five. */
const ROUGH = 5;

/** Such as "about 11 points". A round of Six Love is one point, so halves matter. @param {number} points @param {number} [error] */
export function roughly(points, error = 0) {
  const size = Math.abs(points);
  if (size < 0.4) return gettext("less than half a point");
  if (size < 0.75) return gettext("about half a point");
  const step = error >= ROUGH && size >= 2 * ROUGH ? ROUGH : 1;
  return ngettext("about %(count)s point", "about %(count)s points", step * Math.round(size / step));
}

/**
 * The parts in whole points, or in tenths, so that they still add up to the margin.
 * @param {Parts} parts @param {boolean} inTenths @returns {Parts}
 */
export function roundedParts(parts, inTenths) {
  const steps = inTenths ? 10 : 1;
  /** Halves go away from zero, so that one side's loss is the other's gain. @param {number} value */
  const round = (value) => (Math.sign(value) * Math.round(Math.abs(value) * steps)) / steps || 0;
  const [margin, play] = [round(parts.margin), round(parts.play)];
  const luck = round(parts.unplayed ? parts.luck : margin - play);
  return { margin, play, luck, unplayed: round(margin - play - luck) };
}
