/** The parts of the stepper. Each has an element, and draws the view in it. */

import { button, h, set, show, write } from "../dom.js";
import { Grid } from "../table/grid.js";
import { Table } from "../table/table.js";

/**
 * @import {Art, Layout} from "../types.js"
 *
 * @typedef {object} Counts
 * @property {number} expanded
 * @property {number} generated
 * @property {number} duplicates
 * @property {Record<string, number>} pruned
 * @property {number} frontier
 * @property {number} peak_frontier
 *
 * @typedef {object} Listing
 * @property {string} heading
 * @property {string[]} lines
 * @property {boolean} is_source
 * @property {number | null} current the line that made this step
 * @property {number[]} passed the lines that ran on the way to it
 *
 * @typedef {object} SearchView
 * @property {string} name
 * @property {number} step
 * @property {number} furthest the furthest step reached so far
 * @property {string | null} verdict
 * @property {string} standing the answer so far, if the search is for a value
 * @property {string} sentence
 * @property {string} running what a long run is doing, while there is one
 * @property {string} failure why the search could go no further than this step
 * @property {Listing} listing
 * @property {Counts} counts
 * @property {[number, ...string[]][]} frontier a node, the path to it, its move and its numbers
 * @property {string[]} columns the names of those numbers
 * @property {string} tableTitle what those nodes are, in a search that keeps no frontier
 * @property {boolean} inOrder whether those nodes are known to be taken next, in that order
 * @property {string} tree SVG, its text escaped
 * @property {number} focus the node whose state is shown
 * @property {boolean} inspecting whether the user chose that node
 * @property {string} role what the state that is shown has to do with the search
 * @property {string} path
 * @property {Layout | null} board
 * @property {string} text a state that is no board
 * @property {SearchView[]} [earlier] views on the way to this one, to be shown first
 */

const FRONTIER_ROWS = 5;
const MOST_NUMBERS = 4; // in a row: g, h, f, and any score of the algorithm's own
const COLUMNS = [3, 4, 5, 6, 7, 9];

/** @param {number} n */
export const withCommas = (n) => n.toLocaleString("en");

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

  const draft = h("template");

  /** @param {SearchView} view */
  function draw({ tree }) {
    draft.innerHTML = `<svg viewBox="0 0 ${size.join(" ")}">${tree}</svg>`;
    patchChildren(element, draft.content);
  }

  /** @param {number} [node] */
  function light(node) {
    element.querySelector(".lucie-lit")?.classList.remove("lucie-lit");
    element.querySelector(`[data-node="${node}"]`)?.classList.add("lucie-lit");
  }
  return { element, draw, light };
}

/**
 * Make an element's children like a draft's, keeping those that are alike already. Laying out text
 * is most of what a step costs, and a step leaves most of a tree's text as it was.
 * @param {Element} shown
 * @param {ParentNode} draft
 */
function patchChildren(shown, draft) {
  /** @type {(node: ChildNode, place: number) => string} a search node is known wherever it is */
  const keyOf = (node, place) =>
    (node instanceof Element && node.getAttribute("data-node")) || `${node.nodeName} ${place}`;
  const wanted = new Map([...draft.childNodes].map((node, n) => [keyOf(node, n), node]));
  const kept = new Map([...shown.childNodes].map((node, n) => [keyOf(node, n), node]));
  for (const [key, node] of kept) if (!wanted.has(key)) node.remove();
  let next = shown.firstChild;
  for (const [key, node] of wanted) {
    const old = kept.get(key);
    if (old && !old.isEqualNode(node)) patch(old, node);
    if (old && old === next) next = old.nextSibling;
    else shown.insertBefore(old ?? node, next);
  }
}

/** @type {(shown: Node, draft: Node) => void} */
function patch(shown, draft) {
  if (shown instanceof Element && draft instanceof Element) {
    for (const name of shown.getAttributeNames()) {
      if (!draft.hasAttribute(name)) shown.removeAttribute(name);
    }
    for (const { name, value } of draft.attributes) set(shown, name, value);
    patchChildren(shown, draft);
  } else shown.nodeValue = draft.nodeValue;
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

/** The algorithm's lines: ours in words, or a student's own source. */
export function makeListing() {
  const title = h("strong");
  const list = h("ol", "", { tabindex: 0, "aria-label": "The algorithm's lines" });
  let written = "";

  // It reports once the page has been laid out, and again when a hidden list comes into sight.
  // To measure while drawing would have the browser lay out the page twice for each step.
  const afterLayout = new ResizeObserver(() => {
    const lit = list.querySelector("[aria-current]");
    if (lit instanceof HTMLElement) bringIntoView(lit, list);
  });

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
    afterLayout.unobserve(list);
    afterLayout.observe(list);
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
    const costs = Array.from({ length: MOST_NUMBERS }, () => h("td"));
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
  const headings = Array.from({ length: MOST_NUMBERS }, () => h("th"));
  const head = h("tr", "", {}, title, ...headings);

  /** @param {SearchView} view */
  function draw({ frontier, columns, tableTitle, inOrder, counts, inspecting, focus }) {
    headings.forEach((heading, n) => {
      write(heading, columns[n] ?? "");
      show(heading, columns[n]);
    });
    nodes = frontier.map(([node]) => node);
    rows.forEach(({ row, name, cells }, n) => {
      const [node, ...texts] = frontier[n] ?? [];
      show(row, frontier[n]);
      set(name, "aria-current", `${inspecting && node === focus}`);
      if (!frontier[n]) return;
      cells.forEach((cell, column) => {
        write(cell, [`#${node}`, ...texts][column] ?? "");
        show(cell, column <= texts.length);
      });
    });
    const order = inOrder ? "next first" : "order not known";
    const size = counts.frontier ? `${withCommas(counts.frontier)} waiting, ${order}` : "empty";
    write(title, tableTitle || `Frontier: ${size}`);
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
  function draw({ counts, standing, tableTitle }) {
    const reasons = Object.entries(counts.pruned).sort(([, a], [, b]) => b - a);
    const total = reasons.reduce((sum, [, n]) => sum + n, 0);
    const why = reasons.map(([reason, n]) => `${reason} ${withCommas(n)}`).join(", ");
    element.replaceChildren(
      standing && h("b", "standing", {}, standing, " "),
      count("expanded", counts.expanded),
      count("generated", counts.generated),
      tableTitle ? "" : count("peak frontier", counts.peak_frontier),
      count("duplicates", counts.duplicates),
      tableTitle ? "" : count("pruned", total),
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
