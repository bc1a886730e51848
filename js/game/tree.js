/** The tree of moves, from its rows to the order in which a reader meets them. */

import { clamp } from "../table/grid.js";

/**
 * @import {Intent} from "../model.js"
 * @import {Row} from "../types.js"
 *
 * @typedef {object} MoveNode
 * @property {number} id
 * @property {MoveNode | undefined} parent
 * @property {MoveNode[]} children
 * @property {string} move
 * @property {string} mark
 * @property {string} comment
 * @property {boolean} bySolver
 * @property {number} ply
 * @property {number} pass
 * @property {number} depth how many variations it lies inside
 *
 * @typedef {{node: number, tip: number}} Place a node, and the last node of the line through it
 */

export class MoveTree {
  /** @type {Map<number, MoveNode>} */
  nodes = new Map();

  /** @param {Row[]} rows each parent before its children */
  constructor(rows) {
    this.add(rows);
    this.root = this.get(rows[0][0]);
  }

  /** @param {number} id */
  get(id) {
    return /** @type {MoveNode} */ (this.nodes.get(id));
  }

  /** @param {Row[]} rows those that the tree has already are passed over */
  add(rows) {
    for (const [id, parentId, move, mark, comment, bySolver] of rows) {
      if (this.nodes.has(id)) continue;
      const parent = this.nodes.get(parentId);
      const node = {
        id,
        parent,
        children: [],
        move,
        mark,
        comment,
        bySolver,
        ply: 0,
        pass: 1,
        depth: 0,
      };
      if (parent) {
        const opensVariation = parent.children.length > 0;
        node.ply = parent.ply + 1;
        node.pass = move === "redeal" ? parent.pass + 1 : parent.pass;
        node.depth = opensVariation ? parent.depth + 1 : parent.depth;
      }
      parent?.children.push(node);
      this.nodes.set(id, node);
    }
  }

  /** @param {number} id the line from the deal to this node, and on by the main moves */
  lineThrough(id) {
    /** @type {MoveNode[]} */
    const line = [];
    const node = this.nodes.get(id);
    for (let step = node; step; step = step.parent) line.push(step);
    line.reverse();
    for (let step = node?.children[0]; step; step = step.children[0]) line.push(step);
    return line;
  }

  /**
   * Where an intent that browses leads, for a page that has no kernel to ask.
   * @param {Place} place
   * @param {Intent} intent
   * @returns {Place}
   */
  placeAfter({ node, tip }, intent) {
    if (intent.type === "goto") {
      const target = Number(intent.node);
      const isOnLine = this.lineThrough(tip).includes(this.get(target));
      return { node: target, tip: isOnLine ? tip : target };
    }
    const ply = intent.type === "seek" ? Number(intent.to) : this.get(node).ply + Number(intent.by);
    const line = this.lineThrough(tip);
    return { node: line[clamp(ply, 0, line.length - 1)].id, tip };
  }

  /**
   * The move above or below in the list. Where moves are alternatives, it is the next of those.
   * @param {MoveNode} node
   * @param {1 | -1} step
   * @returns {MoveNode | undefined}
   */
  neighbour(node, step) {
    /** @param {MoveNode[]} nodes */
    const nextIn = (nodes) => nodes[nodes.indexOf(node) + step];
    return nextIn(node.parent?.children ?? []) ?? nextIn(this.inReadingOrder());
  }

  /** Every node: a move, then the variations on it, then the rest of its line. */
  inReadingOrder() {
    /** @type {MoveNode[]} */
    const order = [];
    const stack = [this.root];
    for (let node = stack.pop(); node; node = stack.pop()) {
      order.push(node);
      if (node.children.length) stack.push(node.children[0]);
      const siblings = node.parent?.children;
      if (siblings?.[0] === node) stack.push(...siblings.slice(1).reverse());
    }
    return order;
  }
}

/** @param {MoveNode} node */
export const label = (node) => (node.ply ? `${node.ply}. ${node.move}${node.mark}` : "Deal");

/**
 * The first move of the variation that a node lies in; none on the main line.
 * @param {MoveNode} node
 */
export function variationStart(node) {
  let start = node;
  while (start.depth && start.parent?.depth === start.depth) start = start.parent;
  return start.depth ? start : undefined;
}
