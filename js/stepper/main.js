/** The stepper: a search's board, tree, frontier, counters and steps, drawn from Python's state. */

import { button, enable, h, show, write } from "../dom.js";
import { keepPicture } from "../hosts.js";
import { MessageLine } from "../messages.js";
import { widget } from "../model.js";
import { Playback } from "../playback.js";
import { makeRoot, repeatable } from "../root.js";
import {
  makeCounters,
  makeFrontier,
  makeListing,
  makeState,
  makeTabs,
  makeTree,
  withCommas,
} from "./panels.js";

/**
 * @import {Model} from "../model.js"
 * @import {Art} from "../types.js"
 * @import {SearchView} from "./panels.js"
 */

/** The time from one view to the next, at full speed. */
const VIEW_MS = 30;

/**
 * @param {Model} model
 * @param {AbortSignal} signal
 */
function build(model, signal) {
  /** @type {{art: Art, fans: number, tree: [number, number]}} */
  const setup = model.get("setup");
  const messages = new MessageLine(model);
  const root = makeRoot("Search stepper", messages);

  /** @type {Promise<unknown> | undefined} the reply to the latest run, whose end is not known */
  let running;
  /** @param {number} to */
  const seek = (to) => model.send({ type: "seek", to }, "seek");
  const latestPress = () => model.waiting.findLast(({ type, views }) => type === "seek" && !views);
  /** @param {number} by quick presses count on from where the last one will end */
  async function step(by) {
    await running;
    if (playback.playing) return playOn(by);
    seek(Math.max(Number(latestPress()?.to ?? root.dataset.step) + by, 0));
  }
  /** @param {number} by */
  function playOn(by) {
    const views = playback.gathers() ? Math.ceil((1000 * by) / playback.rate / VIEW_MS) : 1;
    const from = model.get("view").step;
    model.send({ type: "seek", from, to: from + by, views }, "seek");
  }
  /** @param {string} until */
  function run(until) {
    playback.pause();
    running = model.send({ type: "run", until, from: model.get("view").step });
  }
  function halt() {
    playback.pause();
    model.send({ type: "stop" });
  }
  /** @param {number} node */
  function inspect(node) {
    playback.pause();
    model.send({ type: "inspect", node });
  }

  const pace = { unit: "step", speeds: [1, 3, 10, 30, 100, 1000], speed: 3 };
  const playback = new Playback(model, pace, { seek, step, last: () => run("solution") });
  // A page with no kernel has no need to. In a box, a linked stepper would not get the views.
  playback.gathers = () => "earlier" in model.get("view") && !root.closest(".widget-box");
  const backtrack = repeatable(button("Next backtrack", () => run("backtrack")));
  const stop = button("Stop", halt, "button primary");
  playback.speed.after(backtrack);
  playback.takeKeys(root, { Escape: () => stop.hidden || halt() });

  const title = h("strong", "title");
  const sentence = h("p", "sentence");
  const tree = makeTree(setup.tree, inspect);
  const state = makeState(setup.art, setup.fans, signal);
  const listing = makeListing();
  const frontier = makeFrontier(inspect, tree.light);
  const counters = makeCounters();
  const tabs = makeTabs({
    [setup.fans ? "Board" : "State"]: state.element,
    Algorithm: listing.element,
    [model.get("view").tableTitle ? "Values" : "Frontier"]: frontier.element,
  });
  const stage = h(
    "div",
    "stage",
    {},
    h("div", "column", {}, state.element, listing.element),
    h("div", "column", {}, tree.element, tabs, frontier.element),
  );
  root.classList.add("lucie-stepper");
  root.append(
    h("div", "head", {}, title, playback.element),
    h("div", "news", {}, sentence, messages.element, stop),
    stage,
    counters.element,
    messages.voice,
  );

  /** @param {SearchView} view */
  function draw(view) {
    const facts = [view.name, `step ${withCommas(view.step)}`];
    if (view.verdict && !view.standing) facts.push(view.verdict);
    write(title, facts.join(" · "));
    write(sentence, view.running || view.sentence);
    if (view.failure) playback.pause();
    if (view.running && stop.hidden) messages.speak(view.running);
    show(stop, view.running);
    const isFast = playback.playing && playback.rate > 3;
    root.classList.toggle("lucie-hurried", isFast || Boolean(view.running));
    for (const part of [state, tree, listing, frontier, counters]) part.draw(view);
    playback.draw(view.step, view.furthest, !!view.verdict);
    enable(backtrack, !view.verdict, "the search has ended");
    messages.reset(view.failure, view.failure && "refused");
    if (!playback.playing && !view.running) messages.speak(view.failure || view.sentence);
    root.dataset.step = `${view.step}`;
  }
  // Play ends when a cell or a linked stepper goes back, as it does when this one does.
  model.onChange("view", () => {
    if (model.get("view").step < Number(root.dataset.step) && !latestPress()) playback.pause();
  });
  drawInTurn(model, playback, draw);
  keepPicture(model.backend, signal);
  return root;
}

/**
 * Draw each view that Python sends. During Play, first draw the earlier ones that came with it.
 * @param {Model} model
 * @param {Playback} playback
 * @param {(view: SearchView) => void} draw
 */
function drawInTurn(model, playback, draw) {
  /** @type {SearchView[]} */
  let queue = [];
  let [frame, due] = [0, 0];

  /** @param {number} now */
  function onFrame(now) {
    if (!playback.playing) queue = [];
    if (now >= due || !playback.playing) {
      due = Math.max(due + VIEW_MS, now);
      const earlier = queue.shift();
      draw(earlier ?? model.get("view"));
      if (!earlier) return;
    }
    frame = requestAnimationFrame(onFrame);
  }

  function onView() {
    cancelAnimationFrame(frame);
    queue = [...(model.get("view").earlier ?? [])];
    if (playback.playing && queue.length) frame = requestAnimationFrame(onFrame);
    else draw(model.get("view"));
  }
  model.onChange("view", onView);
  onView();
}

export default widget(build);
