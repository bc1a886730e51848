/**
 * A game's review. It takes the place of the game's board, and goes through the sheet that
 * widgets/review_board.py sends. At an error, the player may try again before reading the reason.
 */

import { button, enable, h, hasFocus, keepFocus, show, write } from "../dom.js";
import { isFinal } from "../puzzle/attempt.js";
import { ExerciseBoard } from "../puzzle/board.js";
import { Session } from "../puzzle/session.js";
import { repeatable } from "../root.js";
import { clamp } from "../table/grid.js";
import { withCards, writeCards } from "../table/names.js";
import { makeChart } from "./chart.js";

/**
 * @import {Model} from "../model.js"
 * @import {Layout} from "../types.js"
 *
 * @typedef {object} ReviewSheet until the review is ready, it has one position and no chart
 * @property {{fans: string, heading: string, text: string, move?: string}[]} positions by ply, each
 *   with the move that was played from it
 * @property {Layout["spreads"]} spreads
 * @property {{at: number, name: string, cost: string, why: string, cards: string[]}[]} errors each
 *   is the exercise of the same index
 * @property {string} [chart] as SVG
 * @property {string} [summary]
 * @property {string} [judged] says which line was judged
 */

const NOT_NOW = "this is a review: press Try again at an error, or close the review to play";

/**
 * Show a review in place of a game's board whenever one is open.
 * @param {Model} model
 * @param {HTMLElement} root the game's
 * @param {() => void} newDeal
 */
export function addReview(model, root, newDeal) {
  /** @type {{element: HTMLElement, life: AbortController} | undefined} */
  let open;

  function close() {
    if (!open) return;
    swap(open.element, root);
    open.element.remove();
    open.life.abort();
    open = undefined;
  }

  function follow() {
    if (!model.get("review_sheet")?.positions || model.signal.aborted) return close();
    if (open) return;
    const life = new AbortController();
    open = { element: buildReview(model, life.signal, newDeal), life };
    root.after(open.element);
    swap(root, open.element);
  }

  model.onChange("review_sheet", () => queueMicrotask(follow));
  model.signal.addEventListener("abort", close);
  queueMicrotask(follow); // once the game's board has been put on the page
}

/**
 * Hide one board and show another, which gets the focus and comes into view if the first had it.
 * @param {HTMLElement} hidden
 * @param {HTMLElement} shown
 */
function swap(hidden, shown) {
  const follows = hasFocus(hidden);
  shown.hidden = false;
  if (follows) shown.focus({ preventScroll: true });
  hidden.hidden = true;
  if (follows) shown.querySelector(".lucie-felt")?.scrollIntoView({ block: "nearest" });
}

/**
 * @param {Model} model
 * @param {AbortSignal} signal
 * @param {() => void} [newDeal] none on a published page, where there is no game to go back to
 */
export function buildReview(model, signal, newDeal) {
  const session = new Session(model, "review", signal);
  /** @returns {ReviewSheet} */
  const sheet = () => model.get("review_sheet");
  const ply = () => session.place.at ?? 0;
  /** @param {number} direction the nearest error after this ply (1), or before it (-1) */
  const errorBeyond = (direction) =>
    direction > 0
      ? sheet().errors.find(({ at }) => at > ply())
      : sheet().errors.findLast(({ at }) => at < ply());

  /**
   * @param {number | undefined} to the ply to show
   * @param {boolean} [isTrying]
   */
  function seek(to, isTrying = false) {
    if (to === undefined) return;
    const at = clamp(to, 0, sheet().positions.length - 1);
    const index = sheet().errors.findIndex((error) => error.at === at);
    session.restart(index < 0 ? { at, isTrying: false } : { at, index, isTrying });
  }

  function showReason() {
    const { index, results } = session.place;
    session.go({ results: { ...results, [index]: "shown" } });
  }

  function playOn() {
    model.send({ type: "review", action: "playOn", at: ply(), move: session.attempt?.tried?.move });
  }

  const keys = { U: () => seek(ply(), session.place.isTrying) };
  const board = new ExerciseBoard(model, session, { label: "Review", keys, signal });
  const buttons = {
    retry: button("Try again", () => seek(ply(), true)),
    reason: button("Show reason", showReason),
    answer: board.answerButton,
    playOn: button("Play on", playOn),
    previous: repeatable(button("Previous error", () => seek(errorBeyond(-1)?.at))),
    next: repeatable(button("Next error", () => seek(errorBeyond(1)?.at, session.place.isTrying))),
    back: button("Back to review", () => seek(ply())),
  };
  const deal = button("New deal", () => newDeal?.());
  const close = button("", () => model.send({ type: "review", action: "close" }));
  const actions = h("div", "row", {}, ...Object.values(buttons));
  const toolbar = h("div", "toolbar review-bar", {}, actions, h("div", "row", {}, deal, close));
  const panel = makePanel(seek);
  const main = h("div", "main", {}, board.felt, toolbar, board.verdict);
  const { root } = board;
  root.prepend(h("div", "frame", {}, main, panel.element));
  root.addEventListener("keydown", browseByKey, { capture: true });

  /** @param {KeyboardEvent} event the arrows browse, unless they are needed among the fans */
  function browseByKey(event) {
    if (session.place.isTrying || event.ctrlKey || event.altKey || event.metaKey) return;
    if (hasFocus(board.table.element)) return;
    /** @type {Record<string, number | undefined>} */
    const plies = {
      ArrowLeft: ply() - 1,
      ArrowRight: ply() + 1,
      ArrowUp: errorBeyond(-1)?.at,
      ArrowDown: errorBeyond(1)?.at,
      Home: 0,
      End: Infinity,
    };
    if (!(event.key in plies)) return;
    event.preventDefault();
    event.stopPropagation();
    seek(plies[event.key]);
  }

  function draw() {
    const { positions, spreads, errors, summary } = sheet();
    if (!positions) return; // it is closing
    const isReady = summary !== undefined;
    const { index, results, isTrying } = session.place;
    const at = isReady ? ply() : 0;
    const { fans, heading, text, move = "" } = positions[at];
    const error = errors.find((each) => each.at === at);
    const attempt = isTrying && session.index === index ? session.attempt : undefined;
    const isExplained = isFinal(results?.[index]);
    if (error && attempt) {
      const played = move === "redeal" ? "redealt" : `played ${move}`;
      const title = `Review · move ${at + 1} again`;
      board.drawAttempt(title, attempt, `In the game you ${played}. ${error.why}`);
    } else {
      const arrows = move && move !== "redeal" ? [move] : [];
      const highlights = error && isExplained ? error.cards : [];
      const why = isExplained ? error?.why : "Can you find a better move?";
      const words = error
        ? { summary: heading, tone: "lost", text: `${why} ${text}`, verdict: "error" }
        : { summary: heading, tone: "", text, verdict: "none" };
      board.drawPosition("Review", { fans, spreads, arrows, highlights }, words, NOT_NOW);
    }
    root.dataset.ply = `${at}`;
    panel.draw(sheet(), at, model.get("review").progress);

    const isSolved = attempt?.phase === "solved";
    const isBrowsing = errors.length && !attempt;
    show(buttons.retry, isBrowsing);
    enable(buttons.retry, error, "go to an error to try it again");
    show(buttons.reason, isBrowsing);
    enable(buttons.reason, error && !isExplained, error ? "it is shown" : "go to an error first");
    show(buttons.playOn, attempt && newDeal);
    enable(buttons.playOn, isSolved, "find a good move first");
    show(buttons.previous, isBrowsing);
    enable(buttons.previous, errorBeyond(-1), "there is no earlier error");
    show(buttons.next, errors.length);
    enable(buttons.next, errorBeyond(1), "there is no later error");
    show(buttons.back, attempt);
    show(deal, isReady && !attempt && newDeal);
    show(close, newDeal);
    write(close, isReady ? "Close review" : "Cancel");
    const onward = errorBeyond(1) ? buttons.next : buttons.playOn;
    const urged = isSolved ? onward : error && buttons.retry;
    for (const each of Object.values(buttons))
      each.classList.toggle("lucie-primary", each === urged);
  }

  session.onChange = draw;
  draw();
  return root;
}

/**
 * What stands beside the cards: a progress bar, and then the chart and the list of errors.
 * @param {(ply: number) => void} seek
 */
function makePanel(seek) {
  const progress = h("progress", "", { "aria-label": "Progress of the review" });
  const chart = makeChart(seek);
  const summary = h("p");
  const list = h("div", "errors", { role: "group", "aria-label": "Errors" });
  const judged = h("p", "small");

  /**
   * @param {ReviewSheet} sheet
   * @param {number} ply
   * @param {number} [done] from 0 to 1, until the review is ready
   */
  function draw(sheet, ply, done) {
    show(progress, done !== undefined);
    progress.value = done ?? 1;
    chart.draw(sheet, ply);
    writeCards(summary, sheet.summary ?? "");
    writeCards(judged, sheet.judged ?? "");
    if (list.children.length !== sheet.errors.length) {
      keepFocus(list);
      list.replaceChildren();
      for (const { at, name, cost } of sheet.errors) {
        const row = list.appendChild(button("", () => seek(at), "error"));
        row.append(h("span", "", {}, ...withCards(`${name} `)), h("span", "cost", {}, cost));
      }
    }
    sheet.errors.forEach(({ at }, n) => {
      list.children[n].ariaCurrent = at === ply ? "step" : null;
    });
  }
  return { element: h("div", "review", {}, progress, chart.element, summary, list, judged), draw };
}
