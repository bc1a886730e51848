/** The stepper: a search's board, tree, frontier, counters and steps, drawn from Python's state. */

import { listen, widget } from "./bridge.js";
import { Channel } from "./channel.js";
import { button, enable, h, makeRoot, show, write } from "./dom.js";
import { MessageLine } from "./messages.js";
import { keepPicture } from "./notebook.js";
import { repeatable } from "./repeats.js";
import { makeCounters, makeFrontier, makeOutline } from "./stepper/panels.js";
import { Table } from "./table/table.js";
import { Transport } from "./transport.js";

/**
 * @import {Art, Layout, Model} from "./types.js"
 *
 * @typedef {object} Counts
 * @property {number} expanded
 * @property {number} generated
 * @property {number} duplicates
 * @property {Record<string, number>} pruned
 * @property {number} frontier
 * @property {number} peak_frontier
 *
 * @typedef {object} SearchView
 * @property {string} name
 * @property {number} step
 * @property {number} known the furthest step reached so far
 * @property {string | null} verdict
 * @property {string} sentence
 * @property {string} lit the line of the algorithm that has just run
 * @property {Counts} counts
 * @property {[number, ...string[]][]} frontier
 * @property {string} tree SVG, its text escaped
 * @property {boolean} inspecting
 * @property {string} path
 * @property {Layout | null} board
 * @property {string} text a state that is no board
 */

/**
 * @param {Model} model
 * @param {AbortSignal} signal
 */
function build(model, signal) {
  /** @type {{art: Art, outline: [string, string][], tree: [number, number]}} */
  const setup = model.get("setup");
  const messages = new MessageLine();
  const root = makeRoot("Search stepper", messages);
  const channel = new Channel(model, messages, signal);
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
  transport.speed.after(backtrack);
  transport.takeKeys(root);
  /** @param {number} node */
  const inspect = (node) => {
    transport.pause();
    channel.send({ type: "inspect", node });
  };

  const table = new Table(setup.art, signal, 0);
  const title = h("strong");
  const sentence = h("p", "sentence");
  const path = h("p", "path");
  const text = h("pre");
  const tree = h("div", "tree", { role: "img", "aria-label": "The search tree" });
  // On the press, not the click: while the search plays, a node is redrawn before the release.
  tree.addEventListener("pointerdown", ({ target }) => {
    const node = target instanceof Element && target.closest("[data-node]");
    if (node) inspect(Number(node.getAttribute("data-node")));
  });
  const panels = [makeOutline(setup.outline), makeFrontier(inspect), makeCounters()];
  root.classList.add("lucie-stepper");
  root.append(
    h("div", "row", {}, title, messages.element),
    transport.element,
    sentence,
    h("div", "stage", {}, h("div", "felt", {}, path, table.element, text), tree),
    h("div", "panels", {}, ...panels.map(({ element }) => element)),
    messages.voice,
  );

  function draw() {
    /** @type {SearchView} */
    const view = model.get("view");
    const facts = [view.name, `step ${view.step.toLocaleString("en")}`];
    if (view.verdict) facts.push(view.verdict);
    write(title, facts.join(" · "));
    write(sentence, view.sentence);
    write(path, `${view.inspecting ? "Looking at" : "Path"}: ${view.path}`);
    write(text, view.text);
    show(table.element, view.board);
    show(text, !view.board);
    root.classList.toggle("lucie-hurried", transport.playing && Number(transport.speed.value) > 3);
    if (view.board) table.draw(view.board);
    tree.innerHTML = `<svg viewBox="0 0 ${setup.tree.join(" ")}">${view.tree}</svg>`;
    for (const panel of panels) panel.draw(view);
    transport.draw(view.step, view.known, !!view.verdict);
    enable(backtrack, !view.verdict, "the search has ended");
    messages.reset();
    if (!transport.playing) messages.speak(view.sentence);
    root.dataset.step = `${view.step}`;
  }
  listen(model, "change:view", draw, signal);
  draw();
  keepPicture(model, signal);
  return root;
}

export default widget(build);
