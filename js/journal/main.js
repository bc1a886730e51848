/** The journal: Python's tallies and chart, and a list of games whose buttons live for good. */

import { button, enable, giveFocus, h, hasFocus, set, show, write } from "../dom.js";
import { keepPicture } from "../hosts.js";
import { MessageLine } from "../messages.js";
import { widget } from "../model.js";
import { makeRoot } from "../root.js";

/**
 * @import {Intent, Model} from "../model.js"
 *
 * @typedef {{file: string, cells: string[]}} Row
 *
 * @typedef {object} JournalView
 * @property {string} headline
 * @property {string} tallies an HTML table, its text escaped
 * @property {string} notes
 * @property {string} troubles a line for each broken file
 * @property {string} chart SVG, its text escaped
 * @property {string} caption
 * @property {boolean} reading
 * @property {[number, number]} files how many have been read, and of how many
 * @property {number} reviewed
 * @property {number} toReview
 * @property {number} errors
 * @property {string} opened what the board below shows, if there is one
 * @property {string[]} header
 * @property {Row[]} rows
 * @property {number} page
 * @property {number} pages
 */

/** @param {number} count */
const withCommas = (count) => count.toLocaleString("en");

/**
 * A part that Python draws. It is replaced only when its markup changes.
 * @param {HTMLElement} element
 */
function drawnByPython(element) {
  let shown = "";
  /** @param {string} markup */
  return (markup) => {
    if (markup !== shown) element.innerHTML = markup;
    shown = markup;
    show(element, markup);
  };
}

/**
 * @param {string[]} header
 * @param {(file: string) => void} open
 */
function makeList(header, open) {
  const headings = header.map((text) => h("th", "", { scope: "col" }, text));
  const body = h("tbody");
  const table = h("table", "games", {}, h("thead", "", {}, h("tr", "", {}, ...headings)), body);

  function addRow() {
    const row = body.insertRow();
    const opener = button("", () => open(row.dataset.file ?? ""), "opener");
    row.append(h("td", "", {}, opener), ...header.slice(1).map(() => h("td")));
  }

  /** @param {Row[]} rows */
  function draw(rows) {
    while (body.rows.length < rows.length) addRow();
    for (const [n, row] of [...body.rows].entries()) {
      const game = rows[n];
      show(row, game);
      if (!game) continue;
      set(row, "data-file", game.file);
      for (const [column, cell] of [...row.cells].entries()) {
        write(cell.firstElementChild ?? cell, game.cells[column] ?? "");
      }
    }
  }
  return { element: scrolling("Games", table), draw };
}

/**
 * A table's box, which scrolls sideways where it is narrow, by keyboard too.
 * @param {string} label
 * @param {Node[]} children
 */
const scrolling = (label, ...children) =>
  h("div", "scrolling", { tabindex: 0, role: "group", "aria-label": label }, ...children);

/**
 * Scroll to the board that is about to be drawn below the journal's heading.
 * @param {HTMLElement} root
 * @param {AbortSignal} signal
 */
function revealBoard(root, signal) {
  const frame = root.closest(".lucie-journal-frame");
  if (!frame) return;
  const observer = new ResizeObserver(() => {
    if (!frame.querySelector(".lucie-felt")) return;
    observer.disconnect();
    requestAnimationFrame(() => frame.scrollIntoView({ block: "nearest" }));
  });
  observer.observe(frame);
  signal.addEventListener("abort", () => observer.disconnect());
}

/**
 * @param {Model} model
 * @param {AbortSignal} signal
 */
function build(model, signal) {
  const messages = new MessageLine(model);
  const root = makeRoot("Journal", messages);
  /** @type {Element | null} the button that opened the board below */
  let opener = null;
  /** @param {Intent} intent */
  function open(intent) {
    opener = root.querySelector(":focus");
    model.send(intent);
  }

  const headline = h("strong", "headline");
  const refresh = button("Refresh", () => model.send({ type: "refresh" }));
  const retry = button("Try my errors again", () => open({ type: "retry" }), "button primary");
  const tallies = scrolling("Wins and streaks by rule set");
  const [notes, troubles, caption] = [h("p", "small"), h("p", "troubles"), h("p")];
  const [bar, barText] = [h("progress"), h("span")];
  const progress = h("label", "row", {}, bar, barText);
  const chart = h("div");
  const [drawTallies, drawChart] = [drawnByPython(tallies), drawnByPython(chart)];
  const list = makeList(model.get("view").header, (file) => open({ type: "open", file }));
  /** @param {number} by counted from the last page asked for, so that quick clicks add up */
  function turnPage(by) {
    const from = model.waiting.findLast(({ type }) => type === "page")?.to;
    model.send({ type: "page", to: Number(from ?? model.get("view").page) + by }, "page");
  }
  const newer = button("Newer", () => turnPage(-1));
  const older = button("Older", () => turnPage(1));
  const page = h("span");
  const pager = h("div", "row", {}, newer, older, page);
  const top = h("div", "row", {}, headline, retry, refresh);
  const parts = [top, tallies, notes, troubles, progress, chart, caption, list.element, pager];
  const overview = h("div", "overview", {}, ...parts);
  const back = button("Back to the journal", () => model.send({ type: "back" }));
  const opened = h("span");
  const heading = h("div", "row", {}, back, opened);
  root.classList.add("lucie-journal");
  root.append(messages.element, overview, heading, messages.voice);

  /** @param {JournalView} view */
  function drawProgress({ reading, files, reviewed, toReview }) {
    const [done, total] = reading ? files : [reviewed, toReview];
    show(progress, reading || done < total);
    const task = reading ? "Reading the folder" : "Reviewing your games";
    write(barText, total ? `${task}: ${withCommas(done)} of ${withCommas(total)}` : `${task}…`);
    bar.max = total || 1;
    if (total) bar.value = done;
    else bar.removeAttribute("value");
  }

  /** @param {boolean} isOpen whether a board takes the overview's place */
  function swap(isOpen) {
    const follows = overview.hidden !== isOpen && hasFocus(root);
    show(overview, !isOpen);
    show(heading, isOpen);
    const next = isOpen ? back : opener;
    if (follows && next instanceof HTMLElement) giveFocus(next);
    if (follows && isOpen) revealBoard(root, signal);
  }

  function draw() {
    /** @type {JournalView} */
    const view = model.get("view");
    write(headline, view.headline);
    write(notes, view.notes);
    write(troubles, view.troubles);
    write(caption, view.caption);
    write(opened, view.opened);
    write(page, `Page ${withCommas(view.page + 1)} of ${withCommas(view.pages)}`);
    drawTallies(view.tallies);
    drawChart(view.chart);
    drawProgress(view);
    list.draw(view.rows);
    show(retry, view.errors);
    show(list.element, view.rows.length);
    show(pager, view.pages > 1);
    enable(newer, view.page > 0, "these are the latest games");
    enable(older, view.page < view.pages - 1, "these are the earliest games");
    swap(Boolean(view.opened));
    messages.reset();
  }
  model.onChange("view", draw);
  draw();
  keepPicture(model.backend, signal);
  return root;
}

export default widget(build);
