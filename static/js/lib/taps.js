// Taps that must not count, and taps that must not be lost.

/** From the end of one tap to the start of the next. */
export const DOUBLE_TAP_MS = 400;
const SAME_SPOT_PIXELS = 24;
const CONTROLS = "a, button, label, summary";

/** @typedef {{x: number, y: number, began: number, ended: number, isMouse: boolean, controls: Map<Element, DOMRect>}} Tap */

/** The controls that a finger can reach around a spot, and where each is. @param {number} x @param {number} y */
function controlsNear(x, y) {
  const steps = [-SAME_SPOT_PIXELS, 0, SAME_SPOT_PIXELS];
  const found = steps.flatMap((dx) =>
    steps.flatMap((dy) => document.elementFromPoint(x + dx, y + dy)?.closest(CONTROLS) ?? []),
  );
  return new Map(found.map((control) => [control, control.getBoundingClientRect()]));
}

/** @param {Tap} first @param {Tap} second @param {MouseEvent} click The second's. */
function landsOnNewControl(first, { x, y, began, isMouse }, { target, detail }) {
  const control = target instanceof Element && target.closest(CONTROLS);
  if (!control) return false;
  // The system counts a mouse's double clicks, but misses one that slips a few pixels. In play that could cost a move.
  const isTimed = !isMouse || control.closest("[data-quick-play]");
  const isQuick = detail === 2 || (isTimed && began - first.ended < DOUBLE_TAP_MS);
  if (!isQuick || Math.hypot(x - first.x, y - first.y) > SAME_SPOT_PIXELS) return false;
  // A browser gives a touch to a control that it narrowly missed, so one that has not moved is always let through.
  const [was, is] = [first.controls.get(control), control.getBoundingClientRect()];
  if (!was) return true;
  const hasMoved = was.x !== is.x || was.y !== is.y;
  return hasMoved && (x < was.left || x > was.right || y < was.top || y > was.bottom);
}

/**
 * Chromium takes a quick drag for a fling even where nothing scrolls, and then spends the next tap on stopping it.
 * @param {HTMLElement} node @param {() => boolean} isDragging
 */
export function preventFlings(node, isDragging) {
  node.addEventListener("touchmove", (move) => move.cancelable && isDragging() && move.preventDefault(), {
    passive: false,
  });
}

/** The second half of a double tap must not press a control that the first half brought under the finger. */
export function guardAgainstDoubleTaps() {
  /** @type {Tap | undefined} */
  let first;
  /** @type {Tap | undefined} */
  let latest;
  /** @param {PointerEvent} event */
  function begin({ clientX: x, clientY: y, timeStamp, pointerType }) {
    const isMouse = pointerType === "mouse";
    [first, latest] = [latest, { x, y, began: timeStamp, ended: timeStamp, isMouse, controls: controlsNear(x, y) }];
  }
  /** @param {MouseEvent} click */
  function end(click) {
    // A click by a key, a screen reader or a script has a `detail` of 0, and is never a double tap.
    if (!click.detail || !latest) return;
    latest.ended = click.timeStamp;
    if (!first || !landsOnNewControl(first, latest, click)) return;
    click.preventDefault();
    click.stopImmediatePropagation();
    latest = first;
  }
  addEventListener("pointerdown", begin, true);
  addEventListener("click", end, true);
}
