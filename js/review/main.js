/**
 * A review on the board. Its buttons take the toolbar's place, and its chart the move list's.
 * Python says what there is to show and to press (widgets/review/mode.py).
 */

import { button, enable, h, hasFocus, keepFocus, set, show, write } from "../dom.js";
import { on } from "../events.js";
import { repeatable } from "../repeats.js";
import { makeChart } from "./chart.js";

/**
 * @import {Reviewed} from "../types.js"
 *
 * @typedef {object} Needs the parts of the board that a review uses
 * @property {import("../game/state.js").State} state
 * @property {import("../channel.js").Channel} channel
 * @property {import("../game/api.js").Api} api
 * @property {import("../transport.js").Transport} transport
 * @property {import("../messages.js").MessageLine} messages
 * @property {HTMLElement} root
 * @property {HTMLElement} toolbar
 * @property {HTMLElement} record
 */

/** The buttons, by the action that each asks for. */
const LABELS = {
  retry: "Try again",
  answer: "Show answer",
  playOn: "Play on",
  previous: "Previous error",
  next: "Next error",
  back: "Back to review",
};
const STEPPING = ["previous", "next"];

/**
 * Add the review's parts to a board, and return the function that draws them.
 * @param {Needs} needs
 * @param {string} styles
 */
export function addReview(
  { state, channel, api, messages, transport, root, toolbar, record },
  styles,
) {
  /** @param {string} action */
  const ask = (action) => channel.send({ type: "review", action });
  /** @param {number} to */
  const seek = (to) => channel.send({ type: "seek", to }, "seek");

  const buttons = new Map(
    Object.entries(LABELS).map(([action, label]) => {
      const element = button(label, () => ask(action));
      return [action, STEPPING.includes(action) ? repeatable(element) : element];
    }),
  );
  const newDeal = button("New deal", () => api.newDeal());
  const close = button("", () => ask("close"));
  const actions = h("div", "row", {}, ...buttons.values());
  const bar = h("div", "toolbar review-bar", {}, actions, h("div", "row", {}, newDeal, close));

  const progress = h("progress", "", { "aria-label": "Progress of the review" });
  const chart = makeChart(state, seek);
  const summary = h("p");
  const judged = h("p", "small");
  const errors = h("div", "errors", { role: "group", "aria-label": "Errors" });
  const results = h("div", "results", {}, chart.element, summary, errors, judged);
  const title = h("strong", "", {}, "Review");
  const attributes = { role: "group", "aria-label": "Review" };
  const panel = h("div", "review", attributes, title, progress, results);

  root.append(h("style", "", {}, styles));
  toolbar.after(bar);
  record.after(panel);
  on(root, "keydown", takeKey, { capture: true });

  /** @param {KeyboardEvent} event the arrows browse, unless they are needed among the fans */
  function takeKey(event) {
    const { review } = state.view;
    if (review?.stage !== "browsing" || event.ctrlKey || event.altKey || event.metaKey) return;
    if (event.target !== root && !hasFocus(panel) && !hasFocus(bar)) return;
    /** @type {Record<string, () => void>} */
    const keys = {
      ArrowLeft: () => channel.send({ type: "step", by: -1 }),
      ArrowRight: () => channel.send({ type: "step", by: 1 }),
      ArrowUp: () => ask("previous"),
      ArrowDown: () => ask("next"),
      Home: () => seek(0),
      End: () => seek(review.length),
    };
    if (!keys[event.key]) return;
    event.preventDefault();
    keys[event.key]();
  }

  /** @param {Reviewed} review */
  function drawButtons({ stage, actions, urged }) {
    for (const [action, element] of buttons) {
      show(element, action in actions);
      enable(element, !actions[action], actions[action] ?? "");
      element.classList.toggle("lucie-primary", action === urged);
    }
    show(newDeal, stage === "browsing");
    write(close, stage === "working" ? "Cancel" : "Close review");
  }

  let listed = "";

  /** @param {Reviewed} review the list is made anew only when it changes, or a click might be lost */
  function drawErrors(review) {
    if (listed !== JSON.stringify(review.errors)) {
      listed = JSON.stringify(review.errors);
      keepFocus(errors);
      errors.replaceChildren(
        ...review.errors.map(({ at, name, cost }) => {
          const element = button(`${name} `, () => seek(at), "error");
          element.append(h("span", "", {}, cost));
          return element;
        }),
      );
    }
    review.errors.forEach(({ at }, n) => {
      errors.children[n].ariaCurrent = at === review.at ? "step" : null;
    });
  }

  let earlier = state.view;

  /** A verdict or an answer comes with no new position, so the board would not announce it. */
  function drawHeading() {
    const { view } = state;
    if (view.rev === earlier.rev && view.stateOfPlay !== earlier.stateOfPlay) {
      messages.reset(view.stateOfPlay);
      messages.speak(view.stateOfPlay);
    }
    earlier = view;
    set(root, "data-verdict", view.review?.verdict ?? "");
  }

  return function draw() {
    const { review } = state.view;
    if (review) keepFocus(record);
    root.classList.toggle("lucie-reviewing", Boolean(review));
    drawHeading();
    show(toolbar, !review);
    show(bar, review);
    show(panel, review);
    if (!review) return;
    transport.pause();
    drawButtons(review);
    show(progress, review.stage === "working");
    progress.value = review.progress;
    show(results, review.stage !== "working");
    chart.draw();
    write(summary, review.summary);
    write(judged, review.judged);
    drawErrors(review);
  };
}
