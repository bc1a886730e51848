import assert from "node:assert/strict";
import { test } from "node:test";
import { tally } from "../../js/puzzle/marks.js";
import { stateOfPlay } from "../../js/puzzle/panels.js";
import { Session } from "../../js/puzzle/session.js";
import { carry, Walk } from "../../js/puzzle/walk.js";
import { connect } from "./fakes.js";

const outcome = (isRight, line, more) => ({ isRight, line, text: "Why.", facts: {}, ...more });

// The page knows no rule, so this need be no real puzzle.
const START = "2C 5H|6H|AC 9S|";
const SECOND = "|6H 5H|AC 9S|2C";
const SHEET = {
  index: 0,
  fans: START,
  choices: [
    {
      fans: START,
      facts: "unspent",
      outcomes: {
        "5H-6H": outcome(true, ["5H-6H", "2C-gap4"], { next: 1 }),
        "draw AC": outcome(false, ["draw AC", "9S", "6H"], { facts: { 1: "spent" } }),
        "9S-gap4": outcome(null, ["9S-gap4"]),
        redeal: outcome(false, []),
      },
      refusals: { "5H-9S": "not that suit", "2C": "2C is under 5H" },
    },
    { fans: SECOND, outcomes: { "9S": outcome(true, ["9S", "AC", "2C"]) }, refusals: {} },
  ],
};
const WAITING = { ...SHEET, choices: [] };

function walked(mark, ...moves) {
  const walk = new Walk(SHEET, 0, mark);
  for (const move of moves) {
    if (move === "show") walk.showAnswer();
    else assert.equal(walk.play(move), undefined);
    while (walk.isBusy) walk.skip();
  }
  return walk;
}

test("a card is carried up, onto a card, into a gap, and out of the depths", () => {
  assert.equal(carry(START, "5H"), "2C|6H|AC 9S|");
  assert.equal(carry(START, "5H-6H"), "2C|6H 5H|AC 9S|");
  assert.equal(carry(START, "6H-gap4"), "2C 5H||AC 9S|6H");
  assert.equal(carry(START, "draw AC-5H"), "2C 5H AC|6H|9S|");
});

test("a wrong move is played out, rests at its failure, and is taken back with its sentence", () => {
  const walk = walked("");
  walk.play("draw AC");
  assert.deepEqual([walk.phase, walk.fans, walk.facts], ["playing", "2C 5H|6H|9S|", "spent"]);
  assert.match(walk.play("5H-6H"), /still being shown/);
  walk.skip();
  assert.deepEqual([walk.phase, walk.fans], ["failed", "2C 5H|||"]);
  walk.advance();
  assert.deepEqual([walk.phase, walk.fans, walk.facts], ["choosing", START, "unspent"]);
  assert.deepEqual([walk.tried.outcome.text, walk.mark], ["Why.", "missed"]);
});

test("a right move leads to the next choice, and the last one solves the puzzle", () => {
  const halfway = walked("", "5H-6H");
  assert.deepEqual([halfway.phase, halfway.fans, halfway.mark], ["choosing", SECOND, ""]);
  const end = walked("", "5H-6H", "9S");
  assert.deepEqual([end.phase, end.fans, end.mark], ["solved", "|6H 5H||", "first"]);
  assert.match(end.play("5H"), /is solved/);
});

test("an illegal move gets the sheet's reason, and is no miss", () => {
  const walk = walked("");
  assert.equal(walk.play("5H-9S"), "not that suit");
  assert.equal(walk.play("2C-6H"), "2C is under 5H");
  assert.deepEqual([walk.fans, walk.mark], [START, ""]);
  assert.match(new Walk(WAITING, 0, "").play("5H"), /being worked out/);
});

test("only the first solving counts, and an undecided move is no miss", () => {
  const markAfter = (mark, ...first) => walked(mark, ...first, "5H-6H", "9S").mark;
  assert.equal(markAfter("", "9S-gap4"), "first");
  assert.equal(markAfter("", "redeal"), "later");
  assert.equal(markAfter("", "redeal", "show"), "shown");
  assert.equal(markAfter("first", "redeal", "show"), "first");
  assert.equal(markAfter("shown"), "shown");
  const marks = ["first", "missed", "shown", "first"];
  assert.equal(tally(["", "missed"]), "");
  assert.equal(tally(marks), "2 solved first time · 0 after a miss · 1 shown");
});

function sitDown(t, sheet = SHEET) {
  t.mock.timers.enable({ apis: ["setTimeout"] });
  const { model, channel, life } = connect(t);
  Object.assign(model.traits, { sheet, view: { rev: 0, index: 0, choice: 0, marks: {} } });
  const session = new Session(model, channel, life.signal);
  const show = (view) => model.update({ view: { ...model.traits.view, ...view } });
  return { model, session, show, wait: () => t.mock.timers.tick(session.walk.delay) };
}

test("a line plays a move at a time, or all at once with reduced motion", (t) => {
  const { session, wait } = sitDown(t);
  session.play("draw AC");
  wait();
  assert.equal(session.walk.fans, "2C 5H|6H||");
  wait();
  wait();
  assert.equal(session.walk.phase, "choosing");
  globalThis.matchMedia = () => ({ matches: true });
  t.after(() => delete globalThis.matchMedia);
  session.play("draw AC");
  wait();
  assert.equal(session.walk.phase, "failed");
});

test("news that is older than the player's own move does not undo it", async (t) => {
  const { model, session, show } = sitDown(t);
  session.play("5H-6H");
  await show({});
  assert.deepEqual([session.walk.phase, model.sent.at(-1).choice], ["playing", 1]);
  await model.update({
    reply: { id: model.sent[0].id },
    view: { ...model.get("view"), choice: 1 },
  });
  assert.equal(session.walk.phase, "playing");
});

test("a view follows a sheet that arrives, play in another view, and a turn", async (t) => {
  const { model, session, show, wait } = sitDown(t, WAITING);
  await model.update({ sheet: SHEET });
  assert.equal(session.walk.phase, "choosing");
  await show({ choice: 1, marks: { 0: "missed" } });
  assert.deepEqual([session.walk.fans, session.marks], [SECOND, ["missed"]]);
  session.play("9S");
  await show({ index: 1, choice: 0, marks: { 0: "later" } });
  await model.update({ sheet: { ...SHEET, index: 1 } });
  wait();
  assert.deepEqual([session.walk.fans, session.marks], [START, ["later", ""]]);
});

test("an undecided move is not called wrong where its null is dropped, as in JupyterLite", () => {
  const sheet = JSON.parse(JSON.stringify(SHEET, (_, value) => value ?? undefined));
  const walk = new Walk(sheet, 0, "");
  walk.play("9S-gap4");
  assert.match(stateOfPlay(walk)[0], /could not be judged/);
});
