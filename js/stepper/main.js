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
  /** @param {number} by quick presses count on from where the last one will end */
  async function step(by) {
    await running;
    const from = model.waiting.findLast(({ type }) => type === "seek")?.to;
    seek(Math.max(Number(from ?? model.get("view").step) + by, 0));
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

  function draw() {
    /** @type {SearchView} */
    const view = model.get("view");
    const facts = [view.name, `step ${withCommas(view.step)}`];
    if (view.verdict && !view.standing) facts.push(view.verdict);
    write(title, facts.join(" · "));
    write(sentence, view.running || view.sentence);
    if (view.failure) playback.pause();
    if (view.running && stop.hidden) messages.speak(view.running);
    show(stop, view.running);
    const isFast = playback.playing && Number(playback.speed.value) > 3;
    root.classList.toggle("lucie-hurried", isFast || Boolean(view.running));
    for (const part of [state, tree, listing, frontier, counters]) part.draw(view);
    playback.draw(view.step, view.furthest, !!view.verdict);
    enable(backtrack, !view.verdict, "the search has ended");
    messages.reset(view.failure, view.failure && "refused");
    if (!playback.playing && !view.running) messages.speak(view.failure || view.sentence);
    root.dataset.step = `${view.step}`;
  }
  model.onChange("view", draw);
  draw();
  keepPicture(model.backend, signal);
  return root;
}

export default widget(build);
