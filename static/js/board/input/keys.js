// Choosing tiles and places by keyboard.

/** @import {PlayableBoard} from "./playable-board.js" */
/** @typedef {(event: KeyboardEvent) => (() => unknown) | undefined} KeyMap What a key does, if anything. */

/** @type {Record<string, number>} */
const STEPS = { ArrowLeft: -1, ArrowUp: -1, ArrowRight: 1, ArrowDown: 1 };

/** @param {string} selector @param {number} step */
export function focusNext(selector, step) {
  const nodes = [.../** @type {NodeListOf<HTMLElement>} */ (document.querySelectorAll(selector))];
  const index = nodes.findIndex((node) => node === document.activeElement);
  nodes.at((index + step) % nodes.length)?.focus();
}

/**
 * @param {PlayableBoard} board
 * @param {GlobalEventHandlers} scope The part of the page in which keys are meant for the board.
 * @param {KeyMap} [shortcutFor] The page's own keys.
 */
export function enableKeys(board, scope, shortcutFor) {
  const { hand } = board;

  /** @type {KeyMap} */
  function actionFor(event) {
    const { key, shiftKey, target } = event;
    const [tile, step] = [hand.tileAt(target), STEPS[key]];
    const onPlace = target instanceof Element && target.matches("[data-place]");
    // A key that is held down must not play out the hand.
    if (event.repeat && /^(Enter|.)$/.test(key)) return () => {};
    if (step && tile && shiftKey) return () => hand.move(tile, hand.order.indexOf(tile) + step);
    if (step && onPlace) return () => focusNext("[data-place]", step);
    if (step && (tile || target === document.body)) return () => focusNext("#hand button", step);
    if (key !== "Escape" || !board.selected) return shortcutFor?.(event);
    return () => {
      hand.buttons.get(board.selected ?? "")?.focus();
      board.select(null);
    };
  }

  scope.addEventListener("keydown", (event) => {
    const typing = event.target instanceof Element && event.target.closest("input, select, dialog");
    if (typing || event.defaultPrevented || event.ctrlKey || event.metaKey || event.altKey) return;
    const action = actionFor(event);
    if (!action) return;
    event.preventDefault();
    action();
  });
}
