/** The three panels under the board and the tree. Each keeps its elements, and rewrites them. */

import { button, h, show, write } from "../dom.js";

/** @import {SearchView} from "../stepper.js" */

const FRONTIER_ROWS = 7;

/**
 * @param {string} title
 * @param {HTMLElement[]} body
 */
const panel = (title, ...body) => h("div", "panel", {}, h("strong", "", {}, title), ...body);

/** @param {number} n */
const withCommas = (n) => n.toLocaleString("en");

/** @param {[string, string][]} steps */
export function makeOutline(steps) {
  const items = steps.map(([, text]) => h("li", text.startsWith(" ") ? "inner" : "", {}, text));
  /** @param {SearchView} view */
  function draw({ lit }) {
    items.forEach((item, n) => {
      item.ariaCurrent = steps[n][0] === lit ? "step" : null;
    });
  }
  return { element: panel("Algorithm", h("ol", "", {}, ...items)), draw };
}

/** @param {(node: number) => void} inspect */
export function makeFrontier(inspect) {
  /** @type {number[]} */
  let nodes = [];
  const rows = Array.from({ length: FRONTIER_ROWS }, (_, n) => {
    const name = button("", () => inspect(nodes[n]), "link");
    const costs = [h("td"), h("td"), h("td")];
    return { cells: [name, ...costs], row: h("tr", "", {}, h("td", "", {}, name), ...costs) };
  });
  const head = h("tr", "", {}, ...["after", "g", "h", "f"].map((name) => h("th", "", {}, name)));
  const more = h("div");
  /** @param {SearchView} view */
  function draw({ frontier, counts }) {
    nodes = frontier.map(([node]) => node);
    rows.forEach(({ row, cells }, n) => {
      show(row, frontier[n]);
      cells.forEach((cell, column) => {
        write(cell, `${frontier[n]?.[column + 1] ?? ""}`);
      });
    });
    const rest = counts.frontier - frontier.length;
    if (rest) write(more, `and ${withCommas(rest)} more`);
    else write(more, frontier.length ? "" : "empty");
  }
  const table = h("table", "", {}, head, ...rows.map(({ row }) => row));
  return { element: panel("Frontier, next first", table, more), draw };
}

export function makeCounters() {
  const table = h("table");
  /** @param {SearchView} view */
  function draw({ counts }) {
    const reasons = Object.entries(counts.pruned);
    /** @type {(name: string, n: number, style?: string) => HTMLElement} */
    const row = (name, n, style) =>
      h("tr", "", {}, h("td", style, {}, name), h("td", "", {}, withCommas(n)));
    table.replaceChildren(
      row("expanded", counts.expanded),
      row("generated", counts.generated),
      row("peak frontier", counts.peak_frontier),
      row("duplicates", counts.duplicates),
      row(
        "pruned",
        reasons.reduce((sum, [, n]) => sum + n, 0),
      ),
      ...reasons.slice(0, 5).map(([reason, n]) => row(reason, n, "inner")),
    );
  }
  return { element: panel("Nodes", table), draw };
}
