/**
 * The board on which an exercise is solved, in a set of puzzles and in a review alike. Cards are
 * played as in a game, but the exercise's sheet judges the moves, not the kernel.
 */

import { button, capital, enable, h, show, write } from "../dom.js";
import { addHand } from "../game/hand.js";
import { MessageLine } from "../messages.js";
import { makeRoot } from "../root.js";
import { drawArrows } from "../table/arrows.js";
import { makeFelt, makeStack } from "../table/felt.js";
import { celebrate } from "../table/motion.js";
import { lightNamedCards, withCards } from "../table/names.js";
import { Table } from "../table/table.js";

/**
 * @import {Model} from "../model.js"
 * @import {Layout} from "../types.js"
 * @import {Attempt} from "./attempt.js"
 * @import {Session} from "./session.js"
 *
 * @typedef {object} Words what is said round the cards
 * @property {string} summary the line above them
 * @property {string} tone of that line
 * @property {string} text the paragraph under them
 * @property {string} verdict which colours that paragraph, and the arrows
 * @property {string} [lead] its first word, in bold
 * @property {string} [facts] at the top of the felt
 */

export class ExerciseBoard {
  #session;
  /** @type {Attempt | undefined} the one on show; none while a review shows a position of its own */
  #attempt;
  #whyNoMove = "";
  /** @type {unknown[]} what was on show when it was last announced */
  #announced = [];
  #title = h("strong");
  #facts = h("span", "facts");
  #stack;
  #verdictText = "";
  /** This is far from the toolbar: a line may end as it is pressed, and the press must not stray. */
  #skip = button("", () => this.#session.skip(), "button skip");
  /** Show answer, then Play it, and once the exercise is solved, Try again. */
  answerButton = button("", () => this.#offer().action(), "button answer");
  /** What came of the latest move. It stays until the next. */
  verdict = h("p", "verdict");

  /**
   * @param {Model} model
   * @param {Session} session
   * @param {{label: string, keys: Record<string, () => void>, signal: AbortSignal}} options
   */
  constructor(model, session, { label, keys, signal }) {
    this.#session = session;
    const messages = new MessageLine(model);
    const root = makeRoot(label, messages);
    const isPhone = matchMedia("(width < 600px)").matches; // where bare felt hides the buttons
    const table = new Table(model.get("setup").art, signal, isPhone ? 9 : undefined);
    this.messages = messages;
    this.root = root;
    this.table = table;
    this.hand = addHand({
      root,
      table,
      messages,
      keys,
      moves: () => (this.#whyNoMove ? {} : (this.#attempt?.choice?.moves ?? {})),
      play: (move) => this.#play(move),
      intercept: () => this.#hurry(),
    });
    const top = h("div", "top", {}, this.#title, this.#facts);
    const { felt, offers } = makeFelt(table, top, messages.element);
    this.felt = felt;
    this.#stack = makeStack(table, () => this.#play("redeal"));
    offers.append(this.hand.button, this.#skip);
    root.classList.add("lucie-exercise");
    root.append(messages.voice);
    root.addEventListener("keydown", ({ key }) => key === "Escape" && this.#hurry());
    lightNamedCards(root, table);
    drawArrows(table);
  }

  /**
   * @param {string} title
   * @param {Attempt} attempt
   * @param {string} [afterword] what to add once the answer is known
   */
  drawAttempt(title, attempt, afterword = "") {
    const { phase, fans, facts, tried, isAnswerShown, choice, exercise } = attempt;
    const answer = isAnswerShown ? choice : undefined;
    const isKnown = answer || phase === "solved";
    const arrows = answer && answer.answer !== "redeal" ? [answer.answer] : [];
    const highlights = tried?.verdict === "wrong" ? tried.cards : [];
    const [summary, tone] = stateOfPlay(attempt);
    const text = `${answer?.answerText ?? tried?.text ?? ""} ${isKnown ? afterword : ""}`.trim();
    const verdict = answer ? "answer" : (tried?.verdict ?? "");
    const lead = tried && `${capital(verdict)}. `;
    const isJustSolved = phase === "solved" && this.root.dataset.phase !== "solved";
    this.#attempt = attempt;
    this.#whyNoMove = attempt.whyNoMove;
    const layout = { fans, spreads: exercise.spreads, arrows, highlights };
    this.#draw(title, layout, { summary, tone, text, verdict, lead, facts });
    if (isJustSolved && tried?.wins) celebrate(this.table);
  }

  /**
   * Show a position in which no card may be played.
   * @param {string} title
   * @param {Layout} layout
   * @param {Words} words
   * @param {string} whyNoMove
   */
  drawPosition(title, layout, words, whyNoMove) {
    this.#attempt = undefined;
    this.#whyNoMove = whyNoMove;
    this.#draw(title, layout, words);
  }

  /**
   * @param {string} title
   * @param {Layout} layout
   * @param {Words} words
   */
  #draw(title, layout, { summary, tone, text, verdict, lead = "", facts = "" }) {
    this.table.draw(layout);
    write(this.#title, title);
    write(this.#facts, capital(facts));
    this.#drawButtons();
    Object.assign(this.root.dataset, { phase: this.#attempt?.phase ?? "", verdict });
    if (this.#verdictText !== lead + text)
      this.verdict.replaceChildren(h("strong", "", {}, lead), ...withCards(text));
    this.#verdictText = lead + text;

    const shown = [title, lead + text, summary];
    const news = shown.filter((part, n) => part !== this.#announced[n]);
    if (!news.length) return;
    this.hand.reset();
    this.messages.reset(summary, tone);
    if (this.#announced.length) this.messages.speak(news.join(" "));
    this.#announced = shown;
  }

  #drawButtons() {
    const { phase, choice, isBusy, isAnswerShown } = this.#attempt ?? {};
    const whyNoRedeal = this.#whyNoMove || (choice?.refusals.redeal ?? "");
    show(this.#stack.element, choice?.redeals);
    enable(this.#stack.element, !whyNoRedeal, whyNoRedeal);
    this.#stack.draw(choice?.redeals ?? 0, Boolean(isAnswerShown) && choice?.answer === "redeal");
    show(this.#skip, isBusy);
    write(this.#skip, phase === "failed" ? "Take back" : "Skip");
    show(this.answerButton, phase);
    enable(this.answerButton, phase === "solved" || !this.#whyNoMove, this.#whyNoMove);
    write(this.answerButton, this.#offer().label);
  }

  #offer() {
    const { phase, isAnswerShown, choice } = this.#attempt ?? {};
    if (phase === "solved") return { label: "Try again", action: () => this.#session.restart() };
    if (isAnswerShown && choice)
      return { label: "Play it", action: () => this.#play(choice.answer) };
    return { label: "Show answer", action: () => this.#session.showAnswer() };
  }

  /** @param {string} move */
  #play(move) {
    const refusal = this.#whyNoMove || this.#session.play(move);
    if (refusal) this.messages.refuse(refusal);
    return refusal;
  }

  /** Skip to the end of the line that is being shown, and return whether there was one. */
  #hurry() {
    if (!this.#attempt?.isBusy) return false;
    this.#session.skip();
    return true;
  }
}

/**
 * What the line above the cards says, and its tone.
 * @param {Attempt} attempt
 * @returns {[string, string]}
 */
function stateOfPlay({ phase, exercise, choice, tried, choiceIndex }) {
  if (exercise.error) return [exercise.error, "lost"];
  if (!choice) return ["Working out this position…", ""];
  if (phase === "solved") return ["Solved.", "won"];
  if (phase === "choosing" || !tried)
    return [(choiceIndex ? "Another choice. " : "") + choice.task, ""];
  const move = capital(tried.move);
  if (tried.verdict === "right") return [`${move} is right. Playing on…`, "won"];
  if (tried.verdict === "wrong") return [`${move} is wrong. It will be taken back.`, "lost"];
  return [`${move} could not be judged. It will be taken back.`, ""];
}
