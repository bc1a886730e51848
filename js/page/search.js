/** A search with no kernel: its steps as widgets/recording.py wrote them down. */

import { sheet } from "../model.js";

/**
 * @import {Intent} from "../model.js"
 * @import {SearchView} from "../stepper/panels.js"
 * @import {Art} from "../types.js"
 *
 * @typedef {object} Recording
 * @property {object} setup
 * @property {Partial<SearchView>[]} frames each has what differs from the one before
 * @property {number} start the step to show first
 * @property {number} furthest the last step of the unbroken run; one more frame may follow it
 * @property {number[]} backtracks
 */

const NO_MORE = "this page holds no later step of the search";

/**
 * @param {Recording} recording
 * @param {Art} art
 * @param {EventTarget} link the searches that share one take each step together
 */
export function searchModel({ setup, frames, start, furthest, backtracks }, art, link) {
  /** @type {SearchView[]} */
  const views = [];
  for (const frame of frames) {
    views.push(/** @type {SearchView} */ ({ ...views.at(-1), ...frame, furthest, running: "" }));
  }
  const last = views[views.length - 1];
  let shown = views.find(({ step }) => step === start) ?? last;

  /** @param {number} to if that step is not held, the nearest that is, in the same direction */
  function seek(to) {
    shown = views[Math.min(to, to > shown.step ? views.length - 1 : furthest)];
    return { view: shown };
  }

  /** @param {unknown} node its cards are those of a step at which it was the current node */
  function inspect(node) {
    const then = views.find(({ focus }) => focus === node);
    if (!then) return { reply: { refused: "this page does not hold that node's state" } };
    const { focus, path, board, text } = then;
    return { view: { ...shown, focus, path, board, text, role: "Looking at", inspecting: true } };
  }

  /** @param {Intent} intent */
  function obey({ type, to, until, node }) {
    if (type === "stop") return {};
    if (type === "inspect") return inspect(node);
    if (type === "follow") return seek(Number(to));
    const backtrack = until === "backtrack" && backtracks.find((step) => step > shown.step);
    const target = type === "seek" ? Number(to) : backtrack || Infinity;
    if (shown === last && target > last.step) return { reply: { refused: NO_MORE } };
    const changed = seek(target);
    link.dispatchEvent(new CustomEvent("step", { detail: { leader: model, to: shown.step } }));
    return changed;
  }

  const model = sheet({ setup: { ...setup, art }, view: shown }, obey);
  link.addEventListener("step", (event) => {
    const { leader, to } = /** @type {CustomEvent} */ (event).detail;
    if (leader !== model) model.send({ type: "follow", to });
  });
  return model;
}
