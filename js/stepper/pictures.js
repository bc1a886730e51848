/** The two pictures of a search: its tree, and the state at one node. */

import { h, show, write } from "../dom.js";
import { Grid } from "../table/grid.js";
import { Table } from "../table/table.js";

/**
 * @import {SearchView} from "./main.js"
 * @import {Art} from "../types.js"
 */

const COLUMNS = [3, 4, 5, 6, 7, 9];

/**
 * @param {[number, number]} size in the units in which Python draws it
 * @param {(node: number) => void} inspect
 */
export function makeTree(size, inspect) {
  const element = h("div", "tree", { role: "img", "aria-label": "The search tree" });
  // On the press, not the click: while the search plays, a node is redrawn before the release.
  element.addEventListener("pointerdown", ({ target }) => {
    const node = target instanceof Element && target.closest("[data-node]");
    if (node) inspect(Number(node.getAttribute("data-node")));
  });

  /** @param {SearchView} view */
  function draw({ tree }) {
    element.innerHTML = `<svg viewBox="0 0 ${size.join(" ")}">${tree}</svg>`;
  }

  /** @param {number} [node] */
  function light(node) {
    element.querySelector(".lucie-lit")?.classList.remove("lucie-lit");
    element.querySelector(`[data-node="${node}"]`)?.classList.add("lucie-lit");
  }
  return { element, draw, light };
}

/**
 * A board as large as its panel allows or, for a problem with no cards, the state as text.
 * @param {Art} art
 * @param {number} fans how many there are at the start
 * @param {AbortSignal} signal
 */
export function makeState(art, fans, signal) {
  const table = new Table(art, signal, fans);
  const path = h("bdi");
  const role = h("span");
  const text = h("pre", "", { tabindex: 0 });
  const room = h("div", "room", {}, table.element, text);

  table.columnsFor = () => {
    /** @param {number} columns */
    const scale = (columns) => {
      const { width, height } = new Grid(art, columns, fans);
      return Math.min(room.clientWidth / width, room.clientHeight / height);
    };
    return COLUMNS.reduce((best, columns) => (scale(columns) > scale(best) ? columns : best));
  };
  table.afterDraw.push(() => room.style.setProperty("--aspect", `${table.grid.aspect}`));

  /** @param {SearchView} view */
  function draw(view) {
    write(role, `${view.role}: `);
    write(path, view.path);
    write(text, view.text);
    show(table.element, view.board);
    show(text, !view.board);
    if (view.board) table.draw(view.board);
  }
  const heading = h("p", "path", {}, role, h("span", "way", {}, path));
  return { element: h("div", "felt", {}, heading, room), draw };
}
