import assert from "node:assert/strict";
import { test } from "node:test";
import { Model } from "../../js/model.js";
import { Attempt, carry } from "../../js/puzzle/attempt.js";
import { tally } from "../../js/puzzle/main.js";
import { Session } from "../../js/puzzle/session.js";

const feedback = (verdict, line, more) => ({ verdict, line, text: "Why.", facts: {}, ...more });

// The page knows no rule, so this need be no real puzzle.
const START = "2C 5H|6H|AC 9S|";
const SECOND = "|6H 5H|AC 9S|2C";
const SHEET = {
  fans: START,
  choices: [
    {
      fans: START,
      facts: "unspent",
      feedback: {
        "5H-6H": feedback("right", ["5H-6H", "2C-gap4"]),
        "draw AC": feedback("wrong", ["draw AC", "9S", "6H"], { facts: { 1: "spent" } }),
        "9S-gap4": feedback("undecided", ["9S-gap4"]),
        redeal: feedback("wrong", []),
      },
      refusals: { "5H-9S": "not that suit", "2C": "2C is under 5H" },
    },
    { fans: SECOND, feedback: { "9S": feedback("right", ["9S", "AC", "2C"]) }, refusals: {} },
  ],
};
const WAITING = { ...SHEET, choices: [] };

function attempted(result, ...moves) {
  const attempt = new Attempt(SHEET, 0, result);
  for (const move of moves) {
    if (move === "show") attempt.showAnswer();
    else assert.equal(attempt.play(move), undefined);
    while (attempt.isBusy) attempt.skip();
  }
  return attempt;
}

test("a card is carried up, onto a card, into a gap, and out of the depths", () => {
  assert.equal(carry(START, "5H"), "2C|6H|AC 9S|");
  assert.equal(carry(START, "5H-6H"), "2C|6H 5H|AC 9S|");
  assert.equal(carry(START, "6H-gap4"), "2C 5H||AC 9S|6H");
  assert.equal(carry(START, "draw AC-5H"), "2C 5H AC|6H|9S|");
});

test("a wrong move is played out, rests at its failure, and is taken back with its sentence", () => {
  const attempt = attempted("");
  attempt.play("draw AC");
  assert.deepEqual(
    [attempt.phase, attempt.fans, attempt.facts],
    ["playing", "2C 5H|6H|9S|", "spent"],
  );
  assert.match(attempt.play("5H-6H"), /still being shown/);
  attempt.skip();
  assert.deepEqual([attempt.phase, attempt.fans], ["failed", "2C 5H|||"]);
  attempt.advance();
  assert.deepEqual([attempt.phase, attempt.fans, attempt.facts], ["choosing", START, "unspent"]);
  assert.deepEqual([attempt.tried.text, attempt.result], ["Why.", "missed"]);
});

test("a right move leads to the next choice, and the last one solves the puzzle", () => {
  const halfway = attempted("", "5H-6H");
  assert.deepEqual([halfway.phase, halfway.fans, halfway.result], ["choosing", SECOND, ""]);
  const end = attempted("", "5H-6H", "9S");
  assert.deepEqual([end.phase, end.fans, end.result], ["solved", "|6H 5H||", "first"]);
  assert.match(end.play("5H"), /is solved/);
});

test("an illegal move gets the sheet's reason, and is no miss", () => {
  const attempt = attempted("");
  assert.equal(attempt.play("5H-9S"), "not that suit");
  assert.equal(attempt.play("2C-6H"), "2C is under 5H");
  assert.deepEqual([attempt.fans, attempt.result], [START, ""]);
  assert.match(new Attempt(WAITING, 0, "").play("5H"), /being worked out/);
});

test("only the first solving counts, and an undecided move is no miss", () => {
  const resultAfter = (result, ...first) => attempted(result, ...first, "5H-6H", "9S").result;
  assert.equal(resultAfter("", "9S-gap4"), "first");
  assert.equal(resultAfter("", "redeal"), "later");
  assert.equal(resultAfter("", "redeal", "show"), "shown");
  assert.equal(resultAfter("first", "redeal", "show"), "first");
  assert.equal(resultAfter("shown"), "shown");
  const results = ["first", "missed", "shown", "first"];
  assert.equal(tally(["", "missed"]), "");
  assert.deepEqual(tally(results).match(/\d/g), ["2", "0", "1"]);
});

/** A session whose kernel answers only when a test makes it. */
function sitDown(t, exercises = { 0: SHEET }) {
  t.mock.timers.enable({ apis: ["setTimeout"] });
  const events = new EventTarget();
  const traits = { view: { rev: 0 }, puzzles: {}, puzzles_sheet: { exercises } };
  const sent = [];
  const backend = {
    get: (trait) => traits[trait],
    on: (event, listener) => events.addEventListener(event, listener),
    send: (intent) => sent.push(intent),
  };
  async function update(changed) {
    Object.assign(traits, changed);
    for (const trait of Object.keys(changed)) events.dispatchEvent(new Event(`change:${trait}`));
    await new Promise(setImmediate);
  }
  const { signal } = new AbortController();
  const session = new Session(new Model(backend, signal), "puzzles", signal);
  return { session, sent, update, wait: () => t.mock.timers.tick(session.attempt.delay) };
}

test("a line plays a move at a time, or all at once with reduced motion", (t) => {
  const { session, wait } = sitDown(t);
  session.play("draw AC");
  wait();
  assert.equal(session.attempt.fans, "2C 5H|6H||");
  wait();
  wait();
  assert.equal(session.attempt.phase, "choosing");
  globalThis.matchMedia = () => ({ matches: true });
  t.after(() => delete globalThis.matchMedia);
  session.play("draw AC");
  wait();
  assert.equal(session.attempt.phase, "failed");
});

test("news that is older than the player's own move does not undo it", async (t) => {
  const { session, sent, update } = sitDown(t);
  session.play("5H-6H");
  await update({ puzzles: { place: { index: 0, choice: 0 } } });
  assert.deepEqual([session.attempt.phase, sent.at(-1).place.choice], ["playing", 1]);
});

test("a view follows a sheet that arrives, play in another view, and a turn", async (t) => {
  const { session, update } = sitDown(t, { 0: WAITING });
  await update({ puzzles_sheet: { exercises: { 0: SHEET } } });
  assert.equal(session.attempt.phase, "choosing");
  await update({ puzzles: { place: { index: 0, choice: 1, results: { 0: "missed" } } } });
  assert.deepEqual([session.attempt.fans, session.attempt.result], [SECOND, "missed"]);
  await update({ puzzles: { place: { index: 1, results: { 0: "missed" } } } });
  assert.equal(session.index, 0); // the next sheet is still to come
  await update({ puzzles_sheet: { exercises: { 1: SHEET } } });
  assert.deepEqual([session.index, session.attempt.fans, session.attempt.result], [1, START, ""]);
});
