import assert from "node:assert/strict";
import { test } from "node:test";
import { Game } from "../../js/game/game.js";
import { GONE, LOST, Model, sheet, WAITING } from "../../js/model.js";

// All that the model asks of the document is whether its host is marimo.
globalThis.document = { querySelector: () => null };

/** A real model, with the test playing the kernel's part. */
function connect(t) {
  t.mock.timers.enable({ apis: ["setTimeout"] });
  const [events, life] = [new EventTarget(), new AbortController()];
  const traits = { view: { rev: 0, node: 1, tip: 2, newest: 3 } };
  const sent = [];
  const backend = {
    get: (name) => traits[name],
    on: (event, listener) => events.addEventListener(event, listener),
    off: (event, listener) => events.removeEventListener(event, listener),
    send: (message) => sent.push(message),
  };
  const model = new Model(backend, life.signal);
  const heard = { refused: "", warning: "", trouble: "" };
  for (const event of Object.keys(heard)) model.on(event, (text) => (heard[event] = text));

  async function update(changed) {
    Object.assign(traits, changed);
    for (const name of Object.keys(changed)) events.dispatchEvent(new Event(`change:${name}`));
    await new Promise(setImmediate);
  }
  const reply = (index, fields) => update({ reply: { id: sent.at(index).id, ...fields } });
  const types = () => sent.map(({ type, again }) => (again ? `${type} again` : type));
  return { model, backend, events, life, sent, heard, update, reply, types };
}

test("intents leave at once, and each gets its own reply", async (t) => {
  const { model, heard, reply, types } = connect(t);
  const replies = [model.send({ type: "a" }), model.send({ type: "b" })];
  assert.deepEqual(types(), ["a", "b"]);
  await reply(0, { node: 7 });
  assert.deepEqual(model.waiting, [{ type: "b" }]);
  await reply(1, { refused: "no" });
  const [a, b] = await Promise.all(replies);
  assert.deepEqual([a.node, b.refused, heard.refused, model.waiting], [7, "no", "no", []]);
});

test("another view's replies and warnings are not ours", async (t) => {
  const { model, sent, heard, update } = connect(t);
  model.send({ type: "a" });
  await update({ reply: { id: "theirs", refused: "no" }, warning: { id: "theirs", text: "oh" } });
  assert.deepEqual([model.waiting.length, heard.refused, heard.warning], [1, "", ""]);
  await update({ warning: { id: sent[0].id, text: "oh" } });
  assert.equal(heard.warning, "oh");
});

test("a busy kernel is pinged ever more rarely, and is sent nothing twice", async (t) => {
  const { model, heard, reply, types } = connect(t);
  model.send({ type: "a" });
  for (let second = 0; second < 5; second++) t.mock.timers.tick(1000);
  assert.equal(heard.trouble, WAITING);
  await reply(0);
  model.send({ type: "b" });
  await reply(1);
  await reply(2);
  assert.deepEqual(types(), ["a", "ping", "ping", "b"]);
  assert.deepEqual([heard.trouble, heard.warning], ["", ""]);
});

test("an intent that a ping overtakes is sent again", async (t) => {
  const { model, heard, reply, types } = connect(t);
  const answer = model.send({ type: "a" });
  t.mock.timers.tick(1000);
  await reply(1);
  assert.deepEqual([types(), heard.warning], [["a", "ping", "a again"], LOST]);
  await reply(2, { node: 7 });
  assert.equal((await answer).node, 7);
});

test("after a loss all are sent again in order, and of one key only the last", async (t) => {
  const { model, heard, reply, types } = connect(t);
  model.send({ type: "a" }, "key");
  model.send({ type: "b" });
  model.send({ type: "c" }, "key");
  await reply(1, { refused: "it came too early" });
  await reply(2);
  assert.deepEqual([types().slice(3), heard.refused], [["b again", "c again"], ""]);
});

test("a kernel that is gone is said to be, and is not pinged", (t) => {
  const { model, backend, events, heard } = connect(t);
  events.dispatchEvent(new Event("comm_live_update"));
  assert.deepEqual([model.isGone, heard.trouble], [true, GONE]);
  backend.send = t.mock.fn(() => assert.fail("Cannot send"));
  model.send({ type: "comment" });
  t.mock.timers.tick(60_000);
  assert.deepEqual([backend.send.mock.callCount(), model.waiting.length], [1, 1]);
});

test("a view that has left the page sends nothing more", (t) => {
  const { model, life, types } = connect(t);
  model.send({ type: "a" });
  life.abort();
  t.mock.timers.tick(60_000);
  assert.deepEqual(types(), ["a"]);
});

test("a sheet answers with no kernel", async () => {
  const backend = sheet({ view: { at: 0 } }, ({ to }) => ({ view: { at: to }, reply: { to } }));
  const model = new Model(backend, new AbortController().signal);
  const drawn = [];
  model.onChange("view", () => drawn.push(model.get("view").at));
  const replies = await Promise.all([3, 5].map((to) => model.send({ type: "seek", to })));
  assert.deepEqual([drawn, replies.map(({ to }) => to)].flat(), [3, 5, 3, 5]);
});

test("a game's intent names the node on show, and the moves sent since", async (t) => {
  const { model, sent, update, reply } = connect(t);
  const game = new Game(model);
  game.step(1);
  game.ask("hint");
  await update({ view: { rev: 1, node: 2, tip: 2, newest: 3 } });
  game.seek(0);
  const start = { node: 1, tip: 2, newest: 3, since: [] };
  const ahead = { ...start, since: [{ type: "step", by: 1 }] };
  assert.deepEqual(
    sent.map(({ place }) => place),
    [start, ahead, ahead],
  );
  await reply(0);
  await reply(1);
  assert.ok(game.isBehind);
  await reply(2);
  assert.deepEqual(game.place, { node: 2, tip: 2, newest: 3, since: [] });
});
