import assert from "node:assert/strict";
import { test } from "node:test";
import { label, MoveTree, variationStart } from "../../js/game/tree.js";

// 1. AH 2. 2H (2. AD! 3. 2D (3. AS) 4. 3D) (2. AC) 3. redeal 4. 3H
const ROWS = [
  [10, -1, "", "", "the deal"],
  [11, 10, "AH", "", ""],
  [12, 11, "2H", "", ""],
  [13, 12, "redeal", "", ""],
  [14, 13, "3H", "", ""],
  [15, 11, "AD", "!", ""],
  [16, 15, "2D", "", ""],
  [17, 16, "3D", "", ""],
  [18, 15, "AS", "", ""],
  [19, 11, "AC", "", ""],
];

const ids = (nodes) => nodes.map(({ id }) => id);

test("a node knows its ply, its pass and how deep in variations it lies", () => {
  const tree = new MoveTree(ROWS);
  const column = (name) => ROWS.map(([id]) => tree.get(id)[name]);
  assert.deepEqual(column("ply"), [0, 1, 2, 3, 4, 2, 3, 4, 3, 2]);
  assert.deepEqual(column("pass"), [1, 1, 1, 2, 2, 1, 1, 1, 1, 1]);
  assert.deepEqual(column("depth"), [0, 0, 0, 0, 0, 1, 1, 1, 2, 1]);
});

test("a reader meets a move, then its variations, then the rest of its line", () => {
  const order = new MoveTree(ROWS).inReadingOrder();
  assert.deepEqual(ids(order), [10, 11, 12, 15, 16, 18, 17, 19, 13, 14]);
});

test("rows that are sent again add nothing", () => {
  const tree = new MoveTree(ROWS.slice(0, 5));
  tree.add(ROWS.slice(5, 7));
  tree.add(ROWS.slice(5));
  assert.deepEqual(tree, new MoveTree(ROWS));
});

test("a very long game does not overflow the stack", () => {
  const rows = Array.from({ length: 50_000 }, (_, id) => [id, id - 1, "5H-6S", "", ""]);
  assert.equal(new MoveTree(rows).inReadingOrder().length, 50_000);
});

test("a label has the move's number and its mark", () => {
  const tree = new MoveTree(ROWS);
  assert.deepEqual([label(tree.root), label(tree.get(15))], ["Deal", "2. AD!"]);
});

test("a variation starts where it leaves its parent line", () => {
  const tree = new MoveTree(ROWS);
  const starts = [14, 15, 17, 18].map((id) => variationStart(tree.get(id))?.id);
  assert.deepEqual(starts, [undefined, 15, 15, 18]);
});

test("browsing keeps to its line, and stops at either end", () => {
  const tree = new MoveTree(ROWS);
  const intents = [
    { type: "goto", node: 11 },
    { type: "step", by: 1 },
    { type: "seek", to: 99 },
    { type: "step", by: -1 },
    { type: "step", by: -9 },
    { type: "goto", node: 12 },
    { type: "step", by: 2 },
    { type: "seek", to: 0 },
  ];
  let place = { node: 18, tip: 18 };
  const visited = intents.map((intent) => {
    place = tree.placeAfter(place, intent);
    return place.node;
  });
  assert.deepEqual(visited, [11, 15, 18, 15, 10, 12, 14, 10]);
});

test("below a move lies its next alternative, else the next move in the list", () => {
  const tree = new MoveTree(ROWS);
  const neighbours = (step) => ROWS.map(([id]) => tree.neighbour(tree.get(id), step)?.id);
  assert.deepEqual(neighbours(1), [11, 12, 15, 14, undefined, 19, 18, 19, 17, 13]);
  assert.deepEqual(neighbours(-1), [undefined, 10, 11, 19, 13, 12, 15, 18, 16, 15]);
});
