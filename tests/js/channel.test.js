import assert from "node:assert/strict";
import { test } from "node:test";
import { GONE, LOST, UNSEEN, WAITING } from "../../js/channel.js";
import { connect, page } from "./fakes.js";

const typesSent = (model) => model.sent.map(({ type }) => type);

function sendAll(channel, ...types) {
  for (const type of types) channel.send({ type });
}

test("one intent travels at a time, and the rest follow in order", async (t) => {
  const { model, channel } = connect(t);
  sendAll(channel, "a", "b", "c");
  assert.deepEqual([typesSent(model), channel.pending, channel.backlog], [["a"], "a", 2]);
  await model.accept();
  assert.deepEqual(typesSent(model), ["a", "b"]);
  await model.accept();
  await model.accept();
  assert.deepEqual([typesSent(model), channel.pending, channel.backlog], [["a", "b", "c"], "", 0]);
});

test("an intent carries its fields, a fresh id and the revision at its turn", async (t) => {
  const { model, channel } = connect(t);
  channel.send({ type: "step", by: 1 });
  channel.send({ type: "step", by: -1 });
  await model.accept();
  const [first, second] = model.sent;
  const { id, lane } = second;
  assert.deepEqual(second, { type: "step", by: -1, rev: 1, id, lane, serial: 2 });
  assert.equal(first.lane, lane);
  assert.notEqual(first.id, second.id);
});

test("a gesture is read when its turn comes, and skipped if it means nothing", async (t) => {
  const { model, channel } = connect(t);
  channel.send({ type: "a" });
  channel.submit({ read: () => undefined });
  channel.submit({ read: () => ({ type: model.get("view").name }) });
  await model.accept({ name: "later" });
  assert.deepEqual(typesSent(model), ["a", "later"]);
});

test("gestures with one key merge, but never across another gesture", async (t) => {
  const { model, channel } = connect(t);
  for (const type of ["seek 1", "seek 2", "seek 3"]) channel.send({ type }, "seek");
  channel.send({ type: "comment" }, "comment");
  channel.send({ type: "seek 4" }, "seek");
  while (channel.pending) await model.accept();
  assert.deepEqual(typesSent(model), ["seek 1", "seek 3", "comment", "seek 4"]);
});

test("a change that the player has not seen drops the waiting gestures, aloud", async (t) => {
  const { model, channel, messages } = connect(t);
  sendAll(channel, "a", "b", "c");
  await model.change();
  await model.accept();
  assert.deepEqual([typesSent(model), channel.backlog, messages.refusals], [["a"], 0, [UNSEEN]]);
});

test("a sure gesture outlives an unseen change", async (t) => {
  const { model, channel } = connect(t);
  sendAll(channel, "a", "b");
  channel.submit({ read: () => ({ type: "comment" }), sure: true });
  await model.change();
  await model.accept();
  assert.deepEqual(typesSent(model), ["a", "comment"]);
});

test("a refusal is shown, and the next gesture goes on", async (t) => {
  const { model, channel, messages } = connect(t);
  sendAll(channel, "a", "b");
  await model.reply({ refused: "KH is covered" });
  assert.deepEqual([typesSent(model), messages.refusals], [["a", "b"], ["KH is covered"]]);
});

test("a refusal on a changed board drops the waiting gestures", async (t) => {
  const { model, channel, messages } = connect(t);
  sendAll(channel, "a", "b");
  await model.change();
  await model.reply({ refused: "too late" });
  assert.deepEqual([typesSent(model), messages.refusals], [["a"], ["too late"]]);
});

test("the reply to another view's intent is not ours", async (t) => {
  const { model, channel, messages } = connect(t);
  sendAll(channel, "a", "b");
  connect(t, model).channel.send({ type: "other" });
  await model.reply({ refused: "no" });
  assert.deepEqual([channel.pending, channel.backlog, messages.refusals], ["a", 1, []]);
});

test("a warning is no refusal, drops nothing, and stays until the next gesture", async (t) => {
  const { model, channel, messages } = connect(t);
  sendAll(channel, "a", "b", "c");
  await model.accept();
  await model.update({ warning: { id: model.sent[0].id, text: "an observer failed" } });
  while (channel.pending) await model.accept();
  assert.deepEqual(typesSent(model), ["a", "b", "c"]);
  assert.deepEqual([messages.warning, messages.refusals], ["an observer failed", []]);
  channel.send({ type: "d" });
  assert.equal(messages.warning, "");
});

test("only the view that sent the intent shows its warning", async (t) => {
  const { model, channel, messages } = connect(t);
  const other = connect(t, model);
  channel.send({ type: "a" });
  await model.accept();
  await model.update({ warning: { id: model.sent[0].id, text: "oops" } });
  assert.deepEqual([messages.warning, other.messages.warning], ["oops", ""]);
});

test("a slow kernel is reported after a second, and nothing is lost", async (t) => {
  t.mock.timers.enable({ apis: ["setTimeout"] });
  const { model, channel, messages } = connect(t);
  sendAll(channel, "a", "b");
  t.mock.timers.tick(999);
  assert.equal(messages.trouble, "");
  t.mock.timers.tick(1);
  assert.deepEqual([messages.trouble, channel.broken], [WAITING, false]);
  await model.accept();
  assert.deepEqual([messages.trouble, typesSent(model)], ["", ["a", "a", "b"]]);
});

test("a kernel that has answered is never reported as slow", async (t) => {
  t.mock.timers.enable({ apis: ["setTimeout"] });
  const { model, channel, messages } = connect(t);
  channel.send({ type: "a" });
  await model.accept();
  t.mock.timers.tick(5000);
  assert.equal(messages.trouble, "");
});

test("a restart of the kernel empties the queue, and says so", (t) => {
  const { model, channel, messages } = connect(t);
  sendAll(channel, "a", "b");
  model.fire("comm_live_update");
  assert.deepEqual([channel.pending, channel.backlog, channel.broken], ["", 0, true]);
  assert.equal(messages.trouble, GONE);
});

test("a send that throws means a dead kernel, until a later one is answered", async (t) => {
  const { model, channel, messages } = connect(t);
  const send = t.mock.method(model, "send", () => {
    throw new Error("Cannot send");
  });
  channel.send({ type: "a" });
  assert.deepEqual([messages.trouble, channel.broken, channel.pending], [GONE, true, ""]);
  send.mock.restore();
  channel.send({ type: "b" });
  await model.accept();
  assert.deepEqual([messages.trouble, channel.broken], ["", false]);
});

test("the next gesture is read only once the reply's view has been drawn", async (t) => {
  const { model, channel } = connect(t);
  let drawn = "old";
  model.on("change:view", () => {
    drawn = "new";
  });
  channel.send({ type: "a" });
  channel.submit({ read: () => ({ type: drawn }) });
  await model.accept();
  assert.deepEqual(typesSent(model), ["a", "new"]);
});

test("an unseen change that drops nothing is not mentioned", async (t) => {
  const { model, channel, messages } = connect(t);
  channel.send({ type: "a" });
  await model.change();
  await model.accept();
  assert.deepEqual(messages.refusals, []);
});

test("marimo, and no other host, is told of a move by a trait that the page sets", async (t) => {
  const { model, channel } = connect(t);
  const calls = [];
  model.set = (name, value) => calls.push([name, value]);
  model.save_changes = () => calls.push("saved");
  channel.send({ type: "a" });
  await model.accept();
  t.mock.method(document, "querySelector", (selector) => selector === "marimo-anywidget");
  channel.send({ type: "b" });
  await model.accept();
  assert.deepEqual(calls, [["seen", 2], "saved"]);
});

test("a view that has left the page neither waits nor listens", async (t) => {
  t.mock.timers.enable({ apis: ["setTimeout"] });
  const { model, channel, messages, life } = connect(t);
  channel.send({ type: "a" });
  life.abort();
  t.mock.timers.tick(5000);
  assert.equal(messages.trouble, "");
  await model.reply({ refused: "no" });
  assert.deepEqual(messages.refusals, []);
});

test("an intent with no reply is sent again as itself, less and less often", (t) => {
  t.mock.timers.enable({ apis: ["setTimeout"] });
  const { model, channel } = connect(t);
  sendAll(channel, "a", "b");
  for (let second = 0; second < 6; second += 1) t.mock.timers.tick(1000);
  const [first, ...repeats] = model.sent;
  assert.deepEqual(
    repeats,
    [1, 2, 3].map((again) => ({ ...first, again })),
  );
});

test("a click is called lost only if a later sending is answered first", async (t) => {
  const { model, channel, messages } = connect(t);
  channel.send({ type: "a" });
  await model.accept();
  await model.reply({ again: 1 });
  assert.equal(messages.warning, "");
  sendAll(channel, "b", "c");
  await model.reply({ again: 1 });
  assert.deepEqual([messages.warning, typesSent(model)], [LOST, ["a", "b", "c"]]);
});

test("a note leaves at once, and only the latest in its lane is sent again", async (t) => {
  t.mock.timers.enable({ apis: ["setTimeout"] });
  const { model, channel } = connect(t);
  sendAll(channel, "a", "b");
  for (const type of ["old", "new"]) channel.sendNote("note", { type });
  t.mock.timers.tick(1000);
  assert.deepEqual(typesSent(model), ["a", "old", "new", "a", "new"]);
  await model.update({ reply: { id: model.sent[1].id } });
  assert.equal(channel.noteIn("note").type, "new");
  await model.reply();
  assert.deepEqual([channel.noteIn("note"), channel.pending], [undefined, "a"]);
});

test("a click leads to the node in its reply, and a dropped one to none", async (t) => {
  const { model, channel } = connect(t);
  const reached = [];
  for (const type of ["a", "b"]) {
    channel.send({ type });
    channel.whenReached((node) => reached.push(node));
  }
  await model.change();
  await model.change();
  await model.reply({ node: 7 });
  assert.deepEqual(reached, [7, undefined]);
});

test("a closing page sends the notes that it can, and asks first if there are others", (t) => {
  const { model, channel } = connect(t);
  const asksFirst = () => !page.dispatchEvent(new Event("beforeunload", { cancelable: true }));
  const asked = ["a", "b"].map((type) => {
    channel.send({ type });
    channel.whenReached(assert.fail, () => ({ type: `note on ${type}` }));
    return asksFirst();
  });
  page.dispatchEvent(new Event("pagehide"));
  assert.deepEqual(asked, [false, true]);
  assert.deepEqual(typesSent(model), ["a", "note on a"]);
  assert.equal(model.sent[1].after, model.sent[0].id);
});
