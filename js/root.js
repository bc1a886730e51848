/** A widget's outermost element: which keys it keeps from the notebook, and repeated presses. */

import { h, isTyping, REFUSAL } from "./dom.js";
import { keyOf } from "./keys.js";

const REPEATS = "lucie-repeats";
/** With Ctrl or Cmd, these undo, cut, paste or move the notebook's cells. */
const EDITING_KEYS = ["Z", "Y", "X", "V", "ArrowUp", "ArrowDown"];

/**
 * @param {string} label
 * @param {{refuse(why: string, control: Element): void}} messages where its disabled buttons give their reasons
 */
export function makeRoot(label, messages) {
  const root = h("div", "", { tabindex: -1, role: "group", "aria-label": label });
  root.className = "lucie";
  for (const type of /** @type {const} */ (["keydown", "keypress", "keyup"])) {
    root.addEventListener(type, (event) => {
      if (!isForNotebook(event)) event.stopPropagation();
      else if (type === "keypress") event.preventDefault(); // which would also press a button
    });
  }
  root.addEventListener(REFUSAL, (event) => {
    const control = /** @type {Element} */ (event.target);
    messages.refuse(control.getAttribute("aria-description") ?? "", control);
  });
  ignoreRepeats(root);
  return root;
}

/**
 * Whether a key is a command to the notebook that edits no cell, such as Ctrl+S or Shift+Enter.
 * A plain key is never passed on: to JupyterLab, `d d` means "delete this cell".
 * @param {KeyboardEvent} event
 */
export function isForNotebook(event) {
  const isCommand = event.ctrlKey || event.metaKey || event.altKey;
  if (isTyping(event)) return (event.ctrlKey || event.metaKey) && keyOf(event) === "S";
  if (event.key === "Enter") return event.shiftKey && !isCommand;
  return isCommand ? !EDITING_KEYS.includes(keyOf(event)) : /^F\d/.test(event.key);
}

/**
 * Let a button that only steps, and so spends nothing, be held down or clicked in a rush.
 * @param {HTMLButtonElement} element
 */
export function repeatable(element) {
  element.classList.add(REPEATS);
  return element;
}

/**
 * One press does one thing. The rest of a held Enter, or of a double click, would fall on whatever
 * the first part brought up: a question, its answer, or a button that has since been spent.
 * @param {HTMLElement} root
 */
function ignoreRepeats(root) {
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

  root.addEventListener("mousedown", onClick, { capture: true }); // which would move the focus
  root.addEventListener("click", onClick, { capture: true });
  root.addEventListener("keydown", onKey, { capture: true });
}
