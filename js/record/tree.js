/** The tree of moves, from its rows to the order in which a reader meets them. */

/**
 * @import {Row} from "../types.js"
 *
 * @typedef {object} MoveNode
 * @property {number} id
 * @property {MoveNode | undefined} parent
 * @property {MoveNode[]} children
 * @property {string} move
 * @property {string} mark
 * @property {string} comment
 * @property {number} ply
 * @property {number} pass
 * @property {number} depth how many variations it lies inside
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
    for (const [id, parentId, move, mark, comment] of rows) {
      if (this.nodes.has(id)) continue;
      const parent = this.nodes.get(parentId);
      const node = { id, parent, children: [], move, mark, comment, ply: 0, pass: 1, depth: 0 };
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
