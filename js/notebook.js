/** What a widget does for the notebook around it, in JupyterLab and Notebook 7. */

import { listen } from "./bridge.js";
import { hasFocus } from "./dom.js";
import { on } from "./events.js";

/**
 * @import {Model} from "./types.js"
 *
 * @typedef {object} Output as in a notebook's file
 * @property {Record<string, string>} [data]
 * @property {{lucie?: {picture?: string, time?: number}}} [metadata]
 *
 * @typedef {object} Cell JupyterLab's model of one
 * @property {string} [executionState]
 * @property {{toJSON(): Output[], set(index: number, output: Output): void}} [outputs]
 */

/** Cells that are set running within this time of each other were run together, as by Run All. */
const TOGETHER_MS = 500;
const UNMOVED = { preventScroll: true };

/** The runs whose board has had its one chance of the keyboard. */
const spent = new WeakSet();

/** @type {(model: Model) => Cell[]} */
const cellsOf = (model) => [...(model.widget_manager?.context?.model.cells ?? [])];

/** @type {(cell: Cell) => Output[]} */
const outputsOf = (cell) => cell.outputs?.toJSON() ?? [];

/** @param {Model} model */
function wasRunHere(model) {
  const page = model.get("run")?.page;
  return Boolean(page) && page === model.widget_manager?.kernel?.clientId;
}

/**
 * Jupyter renews a widget's picture only in the page that ran its cell. In any other, do it here.
 * @param {Model} model
 * @param {AbortSignal} signal
 */
export function keepPicture(model, signal) {
  /** @param {Output} picture */
  function putInPlace(picture) {
    for (const cell of cellsOf(model)) {
      outputsOf(cell).forEach(({ data, metadata }, index) => {
        const isOurs = metadata?.lucie?.picture === picture.metadata?.lucie?.picture;
        if (isOurs && data?.["text/html"] !== picture.data?.["text/html"]) {
          cell.outputs?.set(index, picture);
        }
      });
    }
  }
  if (!cellsOf(model).length || wasRunHere(model)) return;
  listen(model, "msg:custom", putInPlace, signal);
  try {
    model.send({ type: "pictures" });
  } catch {
    // The kernel is gone, so the picture has nothing to follow.
  }
}

/**
 * A board takes the keyboard when its cell has just been run by itself, and gives it back on a
 * click elsewhere in that cell. JupyterLab would leave it be, and Shift+Enter would run nothing.
 * @param {Model} model
 * @param {HTMLElement} root
 * @param {AbortSignal} signal
 */
export function shareKeyboard(model, root, signal) {
  const run = model.get("run");
  // A widget is built before it is on the page. It has arrived once it has a size.
  const observer = new ResizeObserver(() => {
    const cell = /** @type {HTMLElement | null} */ (root.closest(".jp-Cell"));
    if (!cell || !root.offsetWidth) return;
    observer.disconnect();
    /** @param {Event} event */
    function giveBack(event) {
      if (hasFocus(root) && !event.composedPath().includes(root)) cell?.focus(UNMOVED);
    }
    on(cell, "pointerdown", giveBack, { signal });
    if (!wasRunHere(model) || spent.has(run)) return;
    spent.add(run);
    // Running a cell leaves the focus on it or on the next. Until JupyterLab has put it there, it
    // may lie with the notebook or the page. Anywhere else, the user has moved on.
    const active = /** @type {HTMLElement} */ (document.activeElement);
    const holder = active === cell.nextElementSibling ? active : active.contains(cell) && cell;
    if (holder && wasRunAlone(model)) takeKeyboard(root, holder);
  });
  observer.observe(root);
  on(signal, "abort", () => observer.disconnect());
}

/** @param {Model} model */
function wasRunAlone(model) {
  const { time } = model.get("run");
  /** @param {Output} output */
  const cameWithIt = ({ metadata }) => Math.abs((metadata?.lucie?.time ?? 0) - time) < TOGETHER_MS;
  const cells = cellsOf(model);
  const widgets = cells.flatMap(outputsOf).filter(cameWithIt);
  const others = cells.filter((cell) => !outputsOf(cell).some(cameWithIt));
  return widgets.length === 1 && !others.some((cell) => cell.executionState === "running");
}

/**
 * If the first key is Shift+Enter again, the user is going down the notebook: hand it back.
 * @param {HTMLElement} root
 * @param {HTMLElement} cell
 */
function takeKeyboard(root, cell) {
  root.focus(UNMOVED);
  // The felt comes last, so that it wins where there is no room for all.
  for (const part of [".lucie-main", ".lucie-felt"]) {
    root.querySelector(part)?.scrollIntoView({ block: "nearest" });
  }
  const untouched = new AbortController();
  const options = { capture: true, signal: untouched.signal };
  /** @param {KeyboardEvent} event */
  function handBack(event) {
    if (event.key === "Shift") return;
    untouched.abort();
    if (event.key !== "Enter" || !event.shiftKey) return;
    event.preventDefault();
    event.stopPropagation();
    cell.focus();
    cell.dispatchEvent(new KeyboardEvent("keydown", event));
  }
  on(root, "keydown", handBack, options);
  on(root, "pointerdown", () => untouched.abort(), options);
}
