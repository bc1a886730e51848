/** The words and buttons round a puzzle's cards. */

import { button, capital, enable, h, show, write } from "../dom.js";
import { repeatable } from "../repeats.js";
import { FINAL_MARKS, tally } from "./marks.js";

/**
 * @import {Table} from "../table/table.js"
 * @import {Session} from "./session.js"
 * @import {Outcome, Walk} from "./walk.js"
 */

const HOW_TO_PLAY =
  "Click or drag a card, or use the arrow keys and Enter. Escape skips ahead; N and P turn to" +
  " the next and previous puzzle. In the name of a move, T is 10 and the dash means “onto”.";

/** @param {Outcome} outcome */
function verdictOf({ isRight }) {
  if (typeof isRight !== "boolean") return "undecided";
  return isRight ? "right" : "wrong";
}

/**
 * What the line above the cards says, and its tone.
 * @param {Walk} walk
 * @returns {[string, string]}
 */
export function stateOfPlay({ phase, sheet, choice, tried, place }) {
  if (sheet.error) return [sheet.error, "lost"];
  if (!choice) return ["Working out this puzzle…", ""];
  if (phase === "solved") return ["Solved.", "won"];
  if (phase === "choosing" || !tried) return [(place ? "Another choice. " : "") + choice.task, ""];
  const [move, outcome] = [capital(tried.move), tried.outcome];
  if (outcome.isRight) return [`${move} is right. Playing on…`, "won"];
  if (outcome.isRight === false) return [`${move} is wrong. It will be taken back.`, "lost"];
  return [`${move} could not be judged. It will be taken back.`, ""];
}

/**
 * @param {Session} session
 * @param {number} count
 */
export function makeHeading(session, count) {
  const name = h("strong");
  const facts = h("span", "facts");

  function draw() {
    const { sheet, mark } = session.walk;
    const place = `Puzzle ${(sheet.index + 1).toLocaleString("en")} of ${count.toLocaleString("en")}`;
    const done = mark === "shown" ? "answer shown" : "solved";
    write(name, [place, sheet.label, FINAL_MARKS[mark] && done].filter(Boolean).join(" · "));
    write(facts, capital(session.walk.facts));
  }
  return { element: h("div", "top", {}, name, facts), draw };
}

/**
 * @param {Session} session
 * @param {number} count
 */
export function makeToolbar(session, count) {
  const previous = repeatable(button("Previous", () => session.turn(-1)));
  const next = repeatable(button("Next", () => session.turn(1)));
  const answer = button("", () => offer().action(), "button answer");
  const score = h("span", "tally");

  function offer() {
    const { phase, isAnswerShown, choice } = session.walk;
    if (phase === "solved") return { label: "Play again", action: () => session.playAgain() };
    if (!isAnswerShown || !choice)
      return { label: "Show answer", action: () => session.showAnswer() };
    return { label: "Play it", action: () => session.play(choice.answer) };
  }

  function draw() {
    const { phase, sheet, whyNoMove } = session.walk;
    const isLast = sheet.index === count - 1;
    enable(previous, sheet.index > 0, "this is the first puzzle");
    enable(next, !isLast, "this is the last puzzle");
    next.classList.toggle("lucie-primary", phase === "solved" && !isLast);
    enable(answer, phase === "solved" || !whyNoMove, whyNoMove);
    write(answer, offer().label);
    write(score, tally(session.marks));
  }
  const turns = count > 1 ? [previous, next] : [];
  return { element: h("div", "toolbar", {}, h("div", "row", {}, ...turns, answer), score), draw };
}

/**
 * This has a place of its own, away from the toolbar: a line may end just as it is
 * pressed, and that press must not fall on Show answer.
 * @param {Session} session
 */
export function makeSkipButton(session) {
  const element = button("", () => session.skip(), "button skip");

  function draw() {
    const { isBusy, phase } = session.walk;
    show(element, isBusy);
    write(element, phase === "failed" ? "Take back" : "Skip");
  }
  return { element, draw };
}

/**
 * @param {Session} session
 * @param {Table} table on which it lies, beside the foundations
 * @param {() => void} redeal
 */
export function makeRedealButton(session, table, redeal) {
  const left = h("small");
  const element = button("Redeal ", redeal, "button redeal");
  element.append(left);
  table.afterDraw.push(() => table.grid.fit(element, table.grid.redealBox()));

  function draw() {
    const { choice, whyNoMove, isAnswerShown } = session.walk;
    const whyNot = whyNoMove || (choice?.refusals.redeal ?? "");
    show(element, choice?.redeals);
    enable(element, !whyNot, whyNot);
    write(left, `${choice?.redeals ?? 0} left`);
    element.classList.toggle("lucie-urged", isAnswerShown && choice?.answer === "redeal");
  }
  return { element, draw };
}

/** @param {string} sentence in which no line may break at the dash of a move */
const withMovesWhole = (sentence) =>
  sentence
    .split(/(\b\w\w-\w{2,5}\b)/)
    .map((part, n) => (n % 2 ? h("span", "whole", {}, part) : part));

/**
 * What came of the latest move, or the answer once it is asked for. It stays until the next move.
 * @param {Session} session
 */
export function makeVerdict(session) {
  const lead = h("strong");
  const text = h("span");
  const element = h("p", "verdict", {}, lead, text);

  function draw() {
    const { tried, isAnswerShown, choice } = session.walk;
    const verdict = tried ? verdictOf(tried.outcome) : "";
    const answer = isAnswerShown ? choice?.answerText : "";
    element.dataset.verdict = answer ? "answer" : verdict;
    write(lead, verdict && `${capital(verdict)}. `);
    const sentence = tried?.outcome.text ?? answer ?? "";
    if (text.textContent !== sentence) text.replaceChildren(...withMovesWhole(sentence));
  }
  return { element, draw };
}

/**
 * @param {Session} session
 * @param {boolean} open
 */
export function makeRules(session, open) {
  const brief = h("p");
  const summary = h("summary", "", {}, "How to play");
  const element = h("details", "how", {}, summary, brief, h("p", "", {}, HOW_TO_PLAY));
  element.open = open;
  return { element, draw: () => write(brief, session.walk.sheet.brief) };
}
