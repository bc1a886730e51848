/** A set of puzzles or retries: the exercise board, with Previous and Next, a tally and the rules. */

import { button, enable, h, write } from "../dom.js";
import { keepPicture, shareKeyboard } from "../hosts.js";
import { widget } from "../model.js";
import { repeatable } from "../root.js";
import { isFinal } from "./attempt.js";
import { ExerciseBoard } from "./board.js";
import { Session } from "./session.js";

/** @import {Result} from "./attempt.js" */

const HOW_TO_PLAY =
  "Click or drag a card, or use the arrow keys and Enter. Escape skips ahead; N and P turn to" +
  " the next and previous puzzle.";
const TALLIED = { first: "solved first time", later: "after a miss", shown: "shown" };

/** @param {Result[]} results until one is final, there is nothing to tell */
export function tally(results) {
  if (!results.some(isFinal)) return "";
  return Object.entries(TALLIED)
    .map(([result, words]) => `${results.filter((each) => each === result).length} ${words}`)
    .join(" · ");
}

/**
 * @param {import("../model.js").Model} model
 * @param {AbortSignal} signal
 */
function build(model, signal) {
  /** @type {{count: number, ifEmpty?: string, showsRules?: boolean}} */
  const { count, ifEmpty = "", showsRules = false } = model.get("setup");
  if (!count) return h("p", "", {}, ifEmpty);
  const session = new Session(model, "puzzles", signal);

  /** @param {number} by so many puzzles on */
  function turn(by) {
    const index = session.place.index + by;
    if (index >= 0 && index < count) session.restart({ index });
  }

  const keys = { N: () => turn(1), P: () => turn(-1) };
  const board = new ExerciseBoard(model, session, {
    label: "La Belle Lucie puzzles",
    keys,
    signal,
  });
  const previous = repeatable(button("Previous", keys.P));
  const next = repeatable(button("Next", keys.N));
  const buttons = h("div", "row", {}, ...(count > 1 ? [previous, next] : []), board.answerButton);
  const score = h("span", "tally");
  const rules = h("p");
  const help = h("details", "how", {}, h("summary", "", {}, "How to play"), rules);
  help.append(h("p", "", {}, HOW_TO_PLAY));
  help.open = showsRules;
  const toolbar = h("div", "toolbar", {}, buttons, score);
  board.root.prepend(h("div", "main", {}, board.felt, toolbar, board.verdict, help));
  board.root.classList.add("lucie-puzzles");

  function draw() {
    const { attempt, index, place } = session;
    if (!attempt) return;
    const { exercise, result, phase } = attempt;
    const number = `Puzzle ${(index + 1).toLocaleString("en")} of ${count.toLocaleString("en")}`;
    const done = isFinal(result) && (result === "shown" ? "answer shown" : "solved");
    board.drawAttempt([number, exercise.level, done].filter(Boolean).join(" · "), attempt);
    board.root.dataset.puzzle = `${index + 1}`;
    enable(previous, index > 0, "this is the first puzzle");
    enable(next, index < count - 1, "this is the last puzzle");
    next.classList.toggle("lucie-primary", phase === "solved" && index < count - 1);
    write(score, tally(Object.values(place.results ?? {})));
    write(rules, exercise.rules);
  }

  session.onChange = draw;
  draw();
  keepPicture(model.backend, signal);
  shareKeyboard(model.backend, board.root, signal);
  return board.root;
}

export default widget(build);
