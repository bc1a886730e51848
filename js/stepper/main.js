/** The stepper: a search's board, tree, frontier, counters and steps, drawn from Python's state. */

import { listen, widget } from "../bridge.js";
import { Channel } from "../channel.js";
import { button, enable, h, makeRoot, show, write } from "../dom.js";
import { keepPicture } from "../hosts.js";
import { MessageLine } from "../messages.js";
import { repeatable } from "../repeats.js";
import { Transport } from "../transport.js";
import { makeCounters, makeFrontier, makeListing, makeTabs, withCommas } from "./panels.js";
import { makeState, makeTree } from "./pictures.js";

/**
 * @import {Art, Layout, Model} from "../types.js"
 *
 * @typedef {object} Counts
 * @property {number} expanded
 * @property {number} generated
 * @property {number} duplicates
 * @property {Record<string, number>} pruned
 * @property {number} frontier
 * @property {number} peak_frontier
 *
 * @typedef {object} Listing
 * @property {string} heading
 * @property {string[]} lines
 * @property {boolean} is_source
 * @property {number | null} current the line that made this step
 * @property {number[]} passed the lines that ran on the way to it
 *
 * @typedef {object} SearchView
 * @property {string} name
 * @property {number} step
 * @property {number} known the furthest step reached so far
 * @property {string | null} verdict
 * @property {string} sentence
 * @property {string} running what a long run is doing, while there is one
 * @property {string} fault why the search could go no further than this step
 * @property {Listing} listing
 * @property {Counts} counts
 * @property {[number, ...string[]][]} frontier a node, the way to it, its move, g, h and f
 * @property {string} tree SVG, its text escaped
 * @property {number} focus the node whose state is shown
 * @property {boolean} inspecting whether the user chose that node
 * @property {string} role what the state that is shown has to do with the search
 * @property {string} path
 * @property {Layout | null} board
 * @property {string} text a state that is no board
 */

/**
 * @param {Model} model
 * @param {AbortSignal} signal
 */
function build(model, signal) {
  /** @type {{art: Art, fans: number, tree: [number, number]}} */
  const setup = model.get("setup");
  const messages = new MessageLine();
  const root = makeRoot("Search stepper", messages);
  const channel = new Channel(
    model,
    {
      refuse(why) {
        transport.pause(); // or it would ask for the same again, many times a second
        messages.refuse(why);
      },
      setWarning: (text) => messages.setWarning(text),
      setTrouble: (text) => messages.setTrouble(text),
    },
    signal,
  );
  /** @param {string} until */
  const run = (until) => () => {
    transport.pause();
    channel.send({ type: "run", until });
  };
  const speeds = [1, 3, 10, 30, 100, 1000];
  const transport = new Transport(
    channel,
    { unit: "step", speeds, speed: 3, last: run("solution") },
    signal,
  );
  const backtrack = repeatable(button("Next backtrack", run("backtrack")));
  // A run changes the view all the time, and Stop means the same whatever it shows.
  const halt = () => {
    transport.pause();
    channel.submit({ read: () => ({ type: "stop" }), sure: true });
  };
  const stop = button("Stop", halt, "button primary");
  transport.speed.after(backtrack);
  transport.takeKeys(root, { Escape: () => stop.hidden || halt() });
  /** @param {number} node */
  const inspect = (node) => {
    transport.pause();
    channel.send({ type: "inspect", node });
  };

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
    Frontier: frontier.element,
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
    h("div", "head", {}, title, transport.element),
    h("div", "news", {}, sentence, messages.element, stop),
    stage,
    counters.element,
    messages.voice,
  );

  function draw() {
    /** @type {SearchView} */
    const view = model.get("view");
    const facts = [view.name, `step ${withCommas(view.step)}`];
    if (view.verdict) facts.push(view.verdict);
    write(title, facts.join(" · "));
    write(sentence, view.running || view.sentence);
    if (view.fault) transport.pause();
    if (view.running && stop.hidden) messages.speak(view.running);
    show(stop, view.running);
    const isFast = transport.playing && Number(transport.speed.value) > 3;
    root.classList.toggle("lucie-hurried", isFast || Boolean(view.running));
    for (const part of [state, tree, listing, frontier, counters]) part.draw(view);
    transport.draw(view.step, view.known, !!view.verdict);
    enable(backtrack, !view.verdict, "the search has ended");
    messages.reset(view.fault, view.fault && "refused");
    if (!transport.playing && !view.running) messages.speak(view.fault || view.sentence);
    root.dataset.step = `${view.step}`;
  }
  listen(model, "change:view", draw, signal);
  draw();
  // A line can be scrolled to only once the listing has a size.
  const observer = new ResizeObserver(() => listing.draw(model.get("view")));
  observer.observe(listing.element);
  signal.addEventListener("abort", () => observer.disconnect());
  keepPicture(model, signal);
  return root;
}

export default widget(build);
