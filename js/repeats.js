/**
 * One press does one thing. The rest of a held Enter, or of a double click, would fall on whatever
 * the first part brought up: a question, its answer, or a button that has since been spent.
 */

import { on } from "./events.js";

const REPEATS = "lucie-repeats";

/**
 * Let a button that only steps, and so spends nothing, be held down or clicked in a rush.
 * @param {HTMLButtonElement} element
 */
export function repeatable(element) {
  element.classList.add(REPEATS);
  return element;
}

/** @param {HTMLElement} root */
export function ignoreRepeats(root) {
  /** @type {Element | undefined} what the first click of a run fell on */
  let first;

  /** @param {Event} event */
  function swallow(event) {
    event.preventDefault();
    event.stopPropagation();
  }

  /** @param {MouseEvent} event its `detail` counts the clicks of a run */
  function onClick(event) {
    const target = /** @type {Element} */ (event.target);
    if (event.detail === 1) first = target;
    if (event.detail < 2) return;
    const control = target.closest("button");
    const mayRepeat = !control || control.matches(`.${REPEATS}`);
    if (target !== first || !mayRepeat) swallow(event);
  }

  /** @param {KeyboardEvent} event */
  function onKey(event) {
    const target = /** @type {Element} */ (event.target);
    const held = event.repeat && event.key === "Enter";
    if (held && !target.matches(`textarea, .${REPEATS}`)) swallow(event);
  }

  on(root, "mousedown", onClick, { capture: true }); // which would move the focus
  on(root, "click", onClick, { capture: true });
  on(root, "keydown", onKey, { capture: true });
}
