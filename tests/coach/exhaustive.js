/**
 * A search with no shortcuts, for last passes too large for tests/solver/brute.py. It tries every
 * legal move in every position, by its own copy of the rules. It is JavaScript only for speed.
 * Where that meets too many positions it starts again with one shortcut, and says so: a top card
 * that can go up does.
 *
 * A card is 13 * suit + rank - 1. A position says what each card lies on, and if a draw is left.
 */

import { readFileSync } from "node:fs";

const CARDS = Array.from({ length: 52 }, (_, card) => card);
const FELT = 52;
const UP = 53;
const DRAW_LEFT = 52; // its place in a position

/** Every position that one move leads to. */
function children(on, { fans, kingsFillGaps }, shortcut) {
  const over = [];
  let gaps = fans;
  for (const card of CARDS) {
    if (on[card] < FELT) over[on[card]] = card;
    if (on[card] === FELT) gaps -= 1;
  }
  const found = [];
  for (const card of CARDS) {
    const isBuried = over[card] !== undefined;
    if (on[card] === UP || (isBuried && !on[DRAW_LEFT])) continue;
    const moveTo = (place) => {
      const child = on.slice();
      child[card] = place;
      if (isBuried) {
        child[over[card]] = on[card];
        child[DRAW_LEFT] = 0;
      }
      found.push(child);
    };
    if (card % 13 === 0 || on[card - 1] === UP) {
      moveTo(UP);
      if (shortcut && !isBuried) return found.slice(-1);
    }
    if (card % 13 < 12) {
      if (over[card + 1] === undefined) moveTo(card + 1);
    } else if (kingsFillGaps && gaps && (isBuried || on[card] !== FELT)) {
      moveTo(FELT);
    }
  }
  return found;
}

/** Whether any of these positions, which share their rules, can be won. */
function anyWins(question, shortcut) {
  const seen = new Set();
  const waiting = [...question.starts];
  while (waiting.length) {
    if (!shortcut && seen.size > question.most) return anyWins(question, true);
    const on = waiting.pop();
    if (CARDS.every((card) => on[card] === UP)) return { wins: true, shortcut };
    for (const child of children(on, question, shortcut)) {
      const key = String.fromCharCode(...child);
      if (!seen.has(key)) {
        seen.add(key);
        waiting.push(child);
      }
    }
  }
  return { wins: false, shortcut };
}

const questions = JSON.parse(readFileSync(process.argv[2], "utf8"));
console.log(JSON.stringify(questions.map((question) => anyWins(question, false))));
