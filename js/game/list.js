/** The move list. It shows a window of a long game, and reuses the elements that it has. */

import { button, h, hasFocus, keepFocus, set } from "../dom.js";
import { asTyped, writeCards } from "../table/names.js";
import { label } from "./tree.js";

/** @import {MoveNode, MoveTree} from "./tree.js" */

const PAGE = 60; // the window is three of these, with the current move in the middle one
const DEEPEST_INDENT = 6;
const SOLVER = "Solver's line";

export class MoveList {
  element = h("div", "list", { role: "group", "aria-label": "Moves" });
  /** @type {Map<string, HTMLElement>} */
  #made = new Map();
  /** @type {MoveNode | undefined} */
  #current;
  #turned = 0; // pages that the reader has turned away from the current move

  /** @param {(id: number) => void} go */
  constructor(go) {
    this.go = go;
  }

  /**
   * @param {MoveTree} tree
   * @param {MoveNode} current
   */
  draw(tree, current) {
    const moved = current.id !== this.#current?.id;
    if (moved) this.#turned = 0;
    this.#current = current;
    this.tree = tree;
    const order = tree.inReadingOrder();
    const page = Math.floor(order.indexOf(current) / PAGE) + this.#turned;
    const from = Math.max(page - 1, 0) * PAGE;
    const to = from + 3 * PAGE;
    const focused = hasFocus(this.element);
    const old = this.#made;
    this.#made = new Map();

    /** @type {(key: string, make: () => HTMLElement) => HTMLElement} */
    const reuse = (key, make) => {
      const element = old.get(key) ?? make();
      this.#made.set(key, element);
      return element;
    };
    /** @type {(text: string, pages: number) => HTMLElement} */
    const turner = (text, pages) => reuse(text, () => button(text, () => this.#turn(pages)));

    const blocks = from ? [turner("Earlier moves", -2)] : [];
    for (const run of runs(order.slice(from, to))) {
      const [first] = run;
      if (first.move === "redeal" || !first.ply) {
        blocks.push(
          reuse(`pass${first.id} ${first.depth}`, () => block(first, "pass", `Pass ${first.pass}`)),
        );
      }
      const row = reuse(`run${first.id} ${first.depth}`, () => block(first, "run"));
      const items = run.flatMap((node) => {
        const move = reuse(`${node.id}${node.mark}`, () => this.#button(node));
        set(move, "aria-description", node.bySolver ? SOLVER : "");
        if (Boolean(move.ariaCurrent) !== (node === current)) {
          move.tabIndex = node === current ? 0 : -1;
          move.ariaCurrent = node === current ? "step" : null;
        }
        if (!node.comment) return move;
        return [
          move,
          reuse(`${node.id} ${node.comment}`, () =>
            h("span", "remark", {}, ...asTyped(node.comment)),
          ),
        ];
      });
      if (first.bySolver) items.unshift(reuse(`by${first.id}`, () => h("span", "tag", {}, SOLVER)));
      arrange(row, items);
      blocks.push(row);
    }
    if (to < order.length) blocks.push(turner("Later moves", 2));
    arrange(this.element, blocks);
    if (moved) this.#reveal(this.#made.get(`${current.id}${current.mark}`), focused);
  }

  /** @param {number} pages */
  #turn(pages) {
    this.#turned += pages;
    if (this.tree && this.#current) this.draw(this.tree, this.#current);
    this.element.scrollTop = this.element.scrollHeight * (pages < 0 ? 0.6 : 0.3);
  }

  /** @param {MoveNode} node */
  #button(node) {
    const element = button("", () => this.go(node.id), "move");
    writeCards(element, label(node));
    element.dataset.mark = node.mark;
    element.tabIndex = -1;
    return element;
  }

  /**
   * Scroll the list alone; `scrollIntoView` would scroll the notebook too.
   * @param {HTMLElement | undefined} move
   * @param {boolean} focus
   */
  #reveal(move, focus) {
    if (focus) move?.focus({ preventScroll: true });
    requestAnimationFrame(() => {
      const list = this.element;
      const top = (move?.offsetTop ?? 0) - list.scrollTop;
      if (top < 0 || top > list.clientHeight - 28) list.scrollTop += top - list.clientHeight / 2;
    });
  }
}

/**
 * Split nodes into runs of moves that follow one another within one pass: the player's, or the solver's.
 * @param {MoveNode[]} nodes
 */
function runs(nodes) {
  /** @type {MoveNode[][]} */
  const found = [];
  nodes.forEach((node, n) => {
    const follows = n && node.parent === nodes[n - 1] && node.bySolver === node.parent.bySolver;
    if (follows && node.move !== "redeal") found.at(-1)?.push(node);
    else found.push([node]);
  });
  return found;
}

/**
 * @param {MoveNode} node
 * @param {string} name
 * @param {string[]} text
 */
function block(node, name, ...text) {
  const style = `--depth:${Math.min(node.depth, DEEPEST_INDENT)}`;
  const opens = node.depth > (node.parent?.depth ?? 0) ? " opens" : "";
  return h("div", node.depth ? `${name} variation${opens}` : name, { style }, ...text);
}

/**
 * Make `children` the children of `parent`, touching only those that differ.
 * @param {HTMLElement} parent
 * @param {HTMLElement[]} children
 */
function arrange(parent, children) {
  const wanted = new Set(children);
  for (const child of /** @type {HTMLElement[]} */ ([...parent.children])) {
    if (wanted.has(child)) continue;
    keepFocus(child);
    child.remove();
  }
  let next = parent.firstChild;
  for (const child of children) {
    if (child === next) next = next.nextSibling;
    else {
      keepFocus(child);
      parent.insertBefore(child, next);
    }
  }
}
