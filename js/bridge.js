/** What anywidget and its hosts require of a widget. */

import { on } from "./events.js";

/** @import {Model} from "./types.js" */

/**
 * The module that anywidget expects, from a function that builds the widget.
 * @param {(model: Model, signal: AbortSignal) => HTMLElement} build
 */
export const widget = (build) => ({
  /** @param {{model: Model, el: HTMLElement}} context */
  render({ model, el }) {
    const life = new AbortController();
    const root = build(model, life.signal);
    el.append(root);
    return () => {
      life.abort();
      root.remove();
    };
  },
});

/**
 * Listen to the model until `signal` aborts.
 * @param {Model} model
 * @param {string} event
 * @param {(message?: any) => void} listener
 * @param {AbortSignal} signal
 */
export function listen(model, event, listener, signal) {
  model.on(event, listener);
  on(signal, "abort", () => model.off(event, listener));
}

/**
 * marimo reruns the cells that use a widget only when the page itself sets a trait.
 * @param {Model} model
 */
export function wakeMarimo(model) {
  if (!document.querySelector("marimo-anywidget")) return;
  model.set?.("seen", model.get("view").rev);
  model.save_changes?.();
}
