import assert from "node:assert/strict";
import { test } from "node:test";
import { UNSEEN } from "../../js/channel.js";
import { Hand } from "../../js/game/hand.js";
import { State } from "../../js/game/state.js";
import { readFans } from "../../js/table/cards.js";
import { connect } from "./fakes.js";

const to = (place, move) => ({ to: place, move, draw: move.startsWith("draw") });

// The page knows no rule, so these moves need belong to no one rule set.
const VIEW = {
  rev: 0,
  fans: "3D 9S 5H|6S|6C|AH|2H 8C|9C|",
  moves: {
    "5H": [to(1, "5H-6S"), to(2, "5H-6C")],
    AH: [to("up", "AH"), to(6, "AH-gap7")],
    "8C": [to(5, "8C-9C")],
    "3D": [to("up", "draw 3D")],
  },
};

/** A real hand, state and channel, with a table that draws nothing. */
function sitDown(t) {
  const { model, channel, messages, life } = connect(t);
  model.traits.view = VIEW;
  const state = new State(model, life.signal);
  const table = {
    get fans() {
      return readFans(state.view.fans);
    },
    fanOf: (card) => table.fans.findIndex((fan) => fan.includes(card)),
    topOf: (fan) => table.fans[fan]?.at(-1),
  };
  const cues = { showMovable: t.mock.fn(), showPicked: t.mock.fn() };
  const hand = new Hand({ state, table, cues, channel, messages });
  state.onChange("view", () => hand.reset());
  const asked = () => model.sent.map(({ move, type }) => move ?? type);
  return { hand, state, cues, model, channel, messages, asked };
}

test("a tap plays a card with one move, and prefers the foundation", async (t) => {
  const { hand, model, asked } = sitDown(t);
  hand.tap("8C", 4);
  await model.accept();
  hand.tap("AH", 3);
  assert.deepEqual(asked(), ["8C-9C", "AH"]);
});

test("a card with two places waits for a second tap", (t) => {
  const { hand, cues, messages, asked } = sitDown(t);
  hand.tap("5H", 0);
  assert.deepEqual([asked(), messages.said], [[], "Choose a place for 5H."]);
  assert.deepEqual(cues.showPicked.mock.calls.at(-1).arguments, ["5H", [1, 2]]);
  hand.tap("6C", 2);
  assert.deepEqual([asked(), hand.picked, messages.said], [["5H-6C"], undefined, ""]);
});

test("the one draw is never spent by a single tap", (t) => {
  const { hand, messages, asked } = sitDown(t);
  hand.tap("3D", 0);
  assert.deepEqual(asked(), []);
  assert.match(messages.said, /^Use your one draw on 3D/);
  hand.tap(undefined, "up");
  assert.deepEqual(asked(), ["draw 3D"]);
});

test("a second tap on the picked card puts it back", (t) => {
  const { hand, asked } = sitDown(t);
  hand.tap("5H", 0);
  hand.tap("5H", 0);
  assert.deepEqual([asked(), hand.picked], [[], undefined]);
});

test("a card with no move is tried, so that Python says why", (t) => {
  const { hand, model } = sitDown(t);
  hand.tap("9S", 0);
  assert.deepEqual([model.sent[0].type, model.sent[0].card], ["try", "9S"]);
});

test("a drop names the card or the gap that it lands on", async (t) => {
  const { hand, model, channel, asked } = sitDown(t);
  hand.drop("5H", 5);
  hand.drop("5H", 6);
  hand.drop("3D", 1);
  while (channel.pending) await model.reply({ refused: "no" });
  assert.deepEqual(asked(), ["5H-9C", "5H-gap7", "draw 3D-6S"]);
});

test("a second tap on a card that has since been played does nothing", async (t) => {
  const { hand, model, messages, asked } = sitDown(t);
  hand.tap("8C", 4);
  hand.tap("8C", 4);
  await model.accept({ fans: "3D 9S 5H|6S|6C|AH|2H|9C 8C|" });
  assert.deepEqual([asked(), messages.refusals], [["8C-9C"], []]);
});

test("a tap made during the player's own move counts", async (t) => {
  const { hand, model, asked } = sitDown(t);
  hand.tap("8C", 4);
  hand.tap("AH", 3);
  await model.accept();
  assert.deepEqual(asked(), ["8C-9C", "AH"]);
});

test("a tap made before a redeal was seen is refused", async (t) => {
  const { hand, model, channel, messages, asked } = sitDown(t);
  channel.send({ type: "redeal" });
  hand.tap("AH", 3);
  await model.accept();
  assert.deepEqual([asked(), messages.refusals], [["redeal"], [UNSEEN]]);
});

test("a tap made while cards are being sent up counts", async (t) => {
  const { hand, model, asked } = sitDown(t);
  hand.sendUp();
  hand.tap("8C", 4);
  await model.accept();
  assert.deepEqual(asked(), ["sendUp", "8C-9C"]);
});

test("a tap on a foundation, or a drop on bare felt, asks nothing", (t) => {
  const { hand, asked } = sitDown(t);
  hand.tap("AS", "up");
  hand.drop("5H", 7);
  assert.deepEqual(asked(), []);
});

test("a move says whether all that can go up should follow it", (t) => {
  const { hand, state, model } = sitDown(t);
  state.autoUp = true;
  hand.tap("8C", 4);
  assert.equal(model.sent[0].autoUp, true);
});

test("a card dropped on its own fan stays there, and a buried one is offered the draw", (t) => {
  const { hand, asked } = sitDown(t);
  hand.drop("8C", 4);
  hand.drop("3D", 0);
  assert.deepEqual([asked(), hand.picked], [[], "3D"]);
});

test("a new position puts the picked card back", async (t) => {
  const { hand, model } = sitDown(t);
  hand.tap("5H", 0);
  await model.change();
  assert.equal(hand.picked, undefined);
});

test("Escape puts back a card whose tap was still waiting", async (t) => {
  const { hand, model } = sitDown(t);
  hand.tap("8C", 4);
  hand.tap("5H", 0);
  hand.cancelInTurn();
  await model.accept();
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

test("near is enough for a move that spends nothing", async (t) => {
  const { hand, model, asked } = sitDown(t);
  hand.tap("5H", 0);
  hand.tap(undefined, 2, MISSES);
  await model.accept();
  hand.drop("AH", "up", MISSES);
  assert.deepEqual(asked(), ["5H-6C", "AH"]);
});
