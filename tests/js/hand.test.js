import assert from "node:assert/strict";
import { test } from "node:test";
import { Hand } from "../../js/game/hand.js";
import { readFans } from "../../js/table/cards.js";

const to = (place, move) => ({ to: place, move, draw: move.startsWith("draw") });

// The page knows no rule, so these moves need belong to no one rule set.
const VIEW = {
  fans: "3D 9S 5H|6S|6C|AH|2H 8C|9C|",
  moves: {
    "5H": [to(1, "5H-6S"), to(2, "5H-6C")],
    AH: [to("up", "AH"), to(6, "AH-gap7")],
    "8C": [to(5, "8C-9C")],
    "3D": [to("up", "draw 3D")],
  },
};

/** A real hand, with a table that draws nothing. */
function sitDown(t, intercept) {
  const fans = readFans(VIEW.fans);
  const table = {
    fans,
    fanOf: (card) => fans.findIndex((fan) => fan.includes(card)),
    topOf: (fan) => fans[fan]?.at(-1),
  };
  const cues = {
    showMovable: t.mock.fn(),
    showPicked: t.mock.fn(),
    showChoosing: t.mock.fn(),
    showRefused: t.mock.fn(),
  };
  const messages = { said: "", say: (text) => (messages.said = text), refuse: t.mock.fn() };
  const played = [];
  const owner = { moves: () => VIEW.moves, play: (move) => void played.push(move), intercept };
  return { hand: new Hand(owner, table, cues, messages), cues, messages, asked: () => played };
}

test("a tap plays a card with one move, and prefers the foundation", (t) => {
  const { hand, asked } = sitDown(t);
  hand.tap("8C", 4);
  hand.tap("AH", 3);
  assert.deepEqual(asked(), ["8C-9C", "AH"]);
});

test("a card with two places waits for a second tap", (t) => {
  const { hand, cues, messages, asked } = sitDown(t);
  hand.tap("5H", 0);
  assert.deepEqual([asked(), messages.said.includes("5H")], [[], true]);
  assert.deepEqual(cues.showPicked.mock.calls.at(-1).arguments, ["5H", [1, 2]]);
  hand.tap("6C", 2);
  assert.deepEqual([asked(), hand.picked, messages.said], [["5H-6C"], undefined, ""]);
});

test("the one draw is never spent by a single tap", (t) => {
  const { hand, messages, asked } = sitDown(t);
  hand.tap("3D", 0);
  assert.deepEqual(asked(), []);
  assert.match(messages.said, /draw.*3D/);
  hand.tap(undefined, "up");
  assert.deepEqual(asked(), ["draw 3D"]);
});

test("a second tap on the picked card puts it back", (t) => {
  const { hand, asked } = sitDown(t);
  hand.tap("5H", 0);
  hand.tap("5H", 0);
  assert.deepEqual([asked(), hand.picked], [[], undefined]);
});

test("a card with no move is tried, so that the owner says why", (t) => {
  const { hand, asked } = sitDown(t);
  hand.tap("9S", 0);
  assert.deepEqual(asked(), ["9S"]);
});

test("a drop names the card or the gap that it lands on", (t) => {
  const { hand, asked } = sitDown(t);
  hand.drop("5H", 5);
  hand.drop("5H", 6);
  hand.drop("3D", 1);
  assert.deepEqual(asked(), ["5H-9C", "5H-gap7", "draw 3D-6S"]);
});

test("a tap on a foundation, or a drop on bare felt, asks nothing", (t) => {
  const { hand, asked } = sitDown(t);
  hand.tap("AS", "up");
  hand.drop("5H", 7);
  assert.deepEqual(asked(), []);
});

test("a card dropped on its own fan stays there, and a buried one is offered the draw", (t) => {
  const { hand, asked } = sitDown(t);
  hand.drop("8C", 4);
  hand.drop("3D", 0);
  assert.deepEqual([asked(), hand.picked], [[], "3D"]);
});

test("with a card in hand, a tap on another that can move picks that one", (t) => {
  const { hand, asked } = sitDown(t);
  hand.tap("5H", 0);
  hand.tap("8C", 4);
  assert.deepEqual([asked(), hand.picked], [[], "8C"]);
  hand.tap("9C", 5);
  assert.deepEqual(asked(), ["8C-9C"]);
});

test("a card put on a buried one is refused, with the card that covers it", (t) => {
  const { hand, messages, asked } = sitDown(t);
  hand.drop("5H", 4, undefined, "2H");
  hand.tap("5H", 0);
  hand.tap("2H", 4);
  const refusals = messages.refuse.mock.calls.map((call) => /2H.*covered.*8C/.test(call.arguments));
  assert.deepEqual([asked(), refusals], [[], [true, true]]);
});

test("a new position puts the picked card back", (t) => {
  const { hand } = sitDown(t);
  hand.tap("5H", 0);
  hand.reset();
  assert.equal(hand.picked, undefined);
});

const MISSES = () => false;

test("a tap or a drop that is only near its place never spends the draw", (t) => {
  const { hand, asked } = sitDown(t);
  for (const place of ["up", 1]) {
    hand.tap("3D", 0);
    hand.tap(undefined, place, MISSES);
    assert.equal(hand.picked, undefined);
    hand.drop("3D", place, MISSES);
  }
  assert.deepEqual(asked(), []);
});

test("near is enough for a move that spends nothing", (t) => {
  const { hand, asked } = sitDown(t);
  hand.tap("5H", 0);
  hand.tap(undefined, 2, MISSES);
  hand.drop("AH", "up", MISSES);
  assert.deepEqual(asked(), ["5H-6C", "AH"]);
});

test("after Choose a place, one tap picks up a card that would go up", (t) => {
  const { hand, asked } = sitDown(t);
  hand.toggleChoosing();
  hand.tap("AH", 3);
  hand.tap(undefined, 6);
  hand.tap("AH", 3);
  assert.deepEqual(asked(), ["AH-gap7", "AH"]);
});

test("a gesture that the owner takes is not read", (t) => {
  const taken = [];
  const { hand, asked } = sitDown(t, (gesture) => taken.push(gesture));
  hand.tap("3D", 0);
  hand.tap(undefined, "up", (card) => card === "3D");
  hand.drop("5H", 2, MISSES);
  assert.deepEqual([asked(), hand.picked], [[], undefined]);
  assert.deepEqual(JSON.parse(JSON.stringify(taken)), [
    { type: "click", card: "3D", to: 0, isExact: false, chooses: false },
    { type: "click", to: "up", isExact: true, chooses: false },
    { type: "drop", card: "5H", from: 0, to: 2, isExact: false },
  ]);
});
