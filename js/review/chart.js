/** The review's chart, which Python draws. It is a slider: a click or a drag goes to that move. */

import { h, set, show } from "../dom.js";

const SNAP_PIXELS = 8; // a move may be two pixels wide, so a click this near an error means it

/** @param {(ply: number) => void} seek */
export function makeChart(seek) {
  const attributes = { role: "slider", tabindex: 0, "aria-label": "Chart", "aria-valuemin": 0 };
  const element = h("div", "chart", attributes);
  let length = 1;
  /** @type {number[]} */
  let errors = [];

  /** @param {PointerEvent} event */
  function point(event) {
    const plot = element.querySelector(".lucie-plot")?.getBoundingClientRect();
    if (!plot) return;
    const pixelsAMove = plot.width / length;
    const pointed = (event.clientX - plot.left) / pixelsAMove;
    /** @param {number} ply */
    const distance = (ply) => Math.abs(ply - pointed) * pixelsAMove;
    const near = errors.filter((at) => distance(at) <= SNAP_PIXELS);
    const [nearest = Math.round(pointed)] = near.sort((a, b) => distance(a) - distance(b));
    if (`${nearest}` !== element.ariaValueNow) seek(nearest);
  }

  element.addEventListener("pointerdown", (event) => {
    if (event.button) return;
    element.setPointerCapture(event.pointerId);
    point(event);
  });
  element.addEventListener("pointermove", (event) => {
    if (element.hasPointerCapture(event.pointerId)) point(event);
  });

  /**
   * @param {import("./main.js").ReviewSheet} sheet
   * @param {number} ply
   */
  function draw(sheet, ply) {
    show(element, sheet.chart);
    if (!sheet.chart) return;
    if (!element.firstChild) element.innerHTML = sheet.chart;
    length = sheet.positions.length - 1;
    errors = sheet.errors.map(({ at }) => at);
    const width = Number(element.querySelector(".lucie-plot")?.getAttribute("width"));
    const shift = `translate(${(width * ply) / length})`;
    element.querySelector(".lucie-chart-cursor")?.setAttribute("transform", shift);
    set(element, "aria-valuemax", `${length}`);
    set(element, "aria-valuenow", `${ply}`);
    set(element, "aria-valuetext", sheet.positions[ply].heading);
  }
  return { element, draw };
}
