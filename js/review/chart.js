/** The review's chart, which Python draws. It is a slider: a click or a drag goes to that move. */

import { h, set, show } from "../dom.js";
import { on } from "../events.js";
import { clamp } from "../table/grid.js";

const SNAP_PIXELS = 8; // a move may be two pixels wide, so a click this near an error means it

/**
 * @param {import("../game/state.js").State} state
 * @param {(ply: number) => void} seek
 */
export function makeChart(state, seek) {
  const attributes = { role: "slider", tabindex: 0, "aria-label": "Chart", "aria-valuemin": 0 };
  const element = h("div", "chart", attributes);
  let drawn = "";

  /** @param {PointerEvent} event */
  function point(event) {
    const { review } = state.view;
    const plot = element.querySelector(".lucie-plot")?.getBoundingClientRect();
    if (!review || !plot) return;
    const pixelsAMove = plot.width / review.length;
    const pointed = (event.clientX - plot.left) / pixelsAMove;
    /** @param {number} ply */
    const distance = (ply) => Math.abs(ply - pointed) * pixelsAMove;
    const near = review.errors.map(({ at }) => at).filter((at) => distance(at) <= SNAP_PIXELS);
    const [nearest = Math.round(pointed)] = near.sort((a, b) => distance(a) - distance(b));
    seek(clamp(nearest, 0, review.length));
  }

  on(element, "pointerdown", (event) => {
    if (event.button) return;
    element.setPointerCapture(event.pointerId);
    point(event);
  });
  on(element, "pointermove", (event) => {
    if (element.hasPointerCapture(event.pointerId)) point(event);
  });

  function draw() {
    const { review, stateOfPlay } = state.view;
    if (!review) return;
    show(element, review.chart);
    if (drawn !== review.chart) element.innerHTML = review.chart;
    drawn = review.chart;
    set(element, "aria-valuemax", `${review.length}`);
    set(element, "aria-valuenow", `${review.at}`);
    set(element, "aria-valuetext", stateOfPlay);
  }
  return { element, draw };
}
