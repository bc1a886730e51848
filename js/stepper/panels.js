/** The listing, the frontier and the counts. Each keeps its elements, and rewrites them. */

import { button, h, set, show, write } from "../dom.js";

/** @import {SearchView} from "./main.js" */

const FRONTIER_ROWS = 5;

/** @param {number} n */
export const withCommas = (n) => n.toLocaleString("en");

/** The algorithm's lines: ours in words, or a student's own source. */
export function makeListing() {
  const title = h("strong");
  const list = h("ol", "", { tabindex: 0, "aria-label": "The algorithm's lines" });
  let written = "";

  function showLitLine() {
    const lit = list.querySelector("[aria-current]");
    if (lit instanceof HTMLElement) bringIntoView(lit, list);
  }
  new ResizeObserver(showLitLine).observe(list); // a hidden list cannot be scrolled

  /** @param {SearchView} view */
  function draw({ listing: { heading, lines, is_source, current, passed } }) {
    write(title, heading);
    list.classList.toggle("lucie-source", is_source);
    if (written !== lines.join("\n")) {
      written = lines.join("\n");
      list.replaceChildren(...lines.map(makeLine));
    }
    const items = [...list.querySelectorAll("li")];
    items.forEach((item, n) => {
      item.ariaCurrent = n === current ? "step" : null;
      item.classList.toggle("lucie-passed", passed.includes(n));
    });
    showLitLine();
  }
  return { element: h("div", "panel listing", {}, title, list), draw };
}

/** @param {string} line its indentation becomes a margin, so that it holds when the line wraps */
function makeLine(line) {
  const text = line.trimStart();
  return h("li", "", { style: `--indent:${line.length - text.length}` }, text);
}

/**
 * Scroll the list alone: `scrollIntoView` would move the notebook too.
 * @param {HTMLElement} item
 * @param {HTMLElement} list
 */
function bringIntoView(item, list) {
  const top = item.offsetTop - list.scrollTop;
  if (top >= 0 && top + item.offsetHeight <= list.clientHeight) return;
  list.scrollTop = item.offsetTop - (list.clientHeight - item.offsetHeight) / 2;
}

/**
 * @param {(node: number) => void} inspect
 * @param {(node?: number) => void} light
 */
export function makeFrontier(inspect, light) {
  /** @type {number[]} */
  let nodes = [];
  /** @type {Record<"pointer" | "focus", number>} the row that each is on; -1 for none */
  const on = { pointer: -1, focus: -1 };
  const relight = () => light(nodes[on.pointer] ?? nodes[on.focus]);

  const rows = Array.from({ length: FRONTIER_ROWS }, (_, n) => {
    const [number, way, move] = [h("span"), h("bdi"), h("b")];
    const name = button("", () => inspect(nodes[n]), "link");
    name.append(number, " ", h("span", "way", {}, way), " ", move);
    const costs = [h("td"), h("td"), h("td")];
    const row = h("tr", "", {}, h("td", "", {}, name), ...costs);
    /** @type {(type: string, what: keyof typeof on, index: number) => void} */
    const follow = (type, what, index) =>
      row.addEventListener(type, () => {
        on[what] = index;
        relight();
      });
    follow("pointerenter", "pointer", n);
    follow("pointerleave", "pointer", -1);
    follow("focusin", "focus", n);
    follow("focusout", "focus", -1);
    return { row, name, cells: [number, way, move, ...costs] };
  });
  const title = h("th");
  const head = h("tr", "", {}, title, ...["g", "h", "f"].map((name) => h("th", "", {}, name)));

  /** @param {SearchView} view */
  function draw({ frontier, counts, inspecting, focus }) {
    nodes = frontier.map(([node]) => node);
    rows.forEach(({ row, name, cells }, n) => {
      const [node, ...texts] = frontier[n] ?? [];
      show(row, frontier[n]);
      set(name, "aria-current", `${inspecting && node === focus}`);
      cells.forEach((cell, column) => {
        write(cell, [`#${node}`, ...texts][column] ?? "");
      });
    });
    const size = counts.frontier ? `${withCommas(counts.frontier)} waiting, next first` : "empty";
    write(title, `Frontier: ${size}`);
    relight();
  }
  const table = h("table", "", {}, head, ...rows.map(({ row }) => row));
  return { element: h("div", "panel frontier", {}, table), draw };
}

export function makeCounters() {
  const element = h("p", "counts");
  /** @type {(name: string, n: number) => HTMLElement} */
  const count = (name, n) => h("span", "", {}, `${name} `, h("b", "", {}, withCommas(n)), " ");

  /** @param {SearchView} view */
  function draw({ counts }) {
    const reasons = Object.entries(counts.pruned).sort(([, a], [, b]) => b - a);
    const total = reasons.reduce((sum, [, n]) => sum + n, 0);
    const why = reasons.map(([reason, n]) => `${reason} ${withCommas(n)}`).join(", ");
    element.replaceChildren(
      count("expanded", counts.expanded),
      count("generated", counts.generated),
      count("peak frontier", counts.peak_frontier),
      count("duplicates", counts.duplicates),
      count("pruned", total),
      h("span", "reasons", { title: why }, why && `(${why})`),
    );
  }
  return { element, draw };
}

/**
 * Where there is room for one panel only, these buttons choose it.
 * @param {Record<string, HTMLElement>} panels by name; the first is chosen to begin with
 */
export function makeTabs(panels) {
  const tabs = Object.keys(panels).map((name) => button(name, () => choose(name)));
  /** @param {string} chosen */
  function choose(chosen) {
    Object.entries(panels).forEach(([name, panel], n) => {
      tabs[n].ariaPressed = `${name === chosen}`;
      panel.classList.toggle("lucie-unchosen", name !== chosen);
    });
  }
  choose(Object.keys(panels)[0]);
  return h("div", "tabs", { role: "group", "aria-label": "Panel to show" }, ...tabs);
}
