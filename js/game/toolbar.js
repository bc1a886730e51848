/** The buttons of a game in play: a few at first, others when they are of use, the rest on request. */

import { button, enable, h, set, show, write } from "../dom.js";
import { repeatable } from "../repeats.js";
import { openDeals, openRules } from "./dialogs.js";

/**
 * @import {Api} from "./api.js"
 * @import {Dialog} from "../dialog.js"
 * @import {State} from "./state.js"
 */

/** @param {HTMLElement[]} buttons */
const row = (...buttons) => h("div", "row", {}, ...buttons);

/**
 * @param {State} state
 * @param {Api} api
 * @param {Dialog} dialog
 * @param {{sendUp(): void, openOptions(): void, chances: HTMLElement, notes: HTMLElement}} others
 *   what other parts put on the toolbar
 */
export function makeToolbar(state, api, dialog, others) {
  /** @type {[label: string, action: () => void][]} */
  const [sendUp, why, review] = [
    ["Send up all that can go", others.sendUp],
    ["Why am I stuck?", () => api.ask("why")],
    ["Review", api.review],
  ];
  /** @type {Record<string, typeof review>} what is of most use, by the state of play */
  const nextSteps = { playing: sendUp, stuck: why, lost: review, won: review };
  const nextStep = () => nextSteps[state.view.status];

  const undo = repeatable(button("Undo", api.undo));
  const hint = button("Hint", () => api.ask("hint"));
  const newDeal = button("New deal", () => api.newDeal());
  // An offer is out of sight while it is disabled. It keeps its place, so that nothing jumps.
  const redo = repeatable(button("Redo", api.redo, "button offer"));
  const next = button("", () => nextStep()[1](), "button offer next");
  const restart = button("Restart", api.restart);
  const tray = row(
    restart,
    button("Choose deal…", () => openDeals(dialog, state, api)),
    button("Winnable deal", () => api.ask("deal")),
    button(...why),
    button("Show solution", () => api.ask("solution")),
    others.chances,
    button(...review),
    button("Rules", () => openRules(dialog, state)),
    button("Options", others.openOptions),
  );
  const more = disclosure("More", tray);

  function draw() {
    const { ply, length, moves } = state.view;
    const canGoUp = Object.values(moves).some(([first]) => first.to === "up" && !first.draw);
    enable(undo, ply > 0, "there is no move to undo");
    enable(restart, ply > 0, "this is the start already");
    enable(redo, ply < length, "there is no move to redo");
    enable(next, nextStep() !== sendUp || canGoUp, "no top card can go up");
    write(next, nextStep()[0]);
    next.classList.toggle("lucie-primary", nextStep() === review);
  }
  const first = row(undo, hint, newDeal, redo, next, others.notes, more);
  return { element: h("div", "toolbar tools", {}, first, tray), draw };
}

/**
 * A button that shows and hides an element, which begins hidden.
 * @param {string} label
 * @param {HTMLElement} content
 * @param {() => void} [toggled]
 */
export function disclosure(label, content, toggled) {
  /** @param {unknown} open */
  function setOpen(open) {
    show(content, open);
    set(element, "aria-expanded", `${open}`);
  }
  const element = button(label, () => {
    setOpen(content.hidden);
    toggled?.();
  });
  setOpen(false);
  return element;
}

/**
 * The way back from a new deal, until a move is made in it.
 * @param {State} state
 * @param {Pick<Api, "returnTo">} api
 */
export function makeBackButton(state, api) {
  const element = button("", () => api.returnTo(state.view.earlier[0].game), "button back");

  function draw() {
    const [latest] = state.view.earlier;
    show(element, latest && state.view.length === 0);
    if (!latest) return;
    const rules = latest.rules === state.view.rules ? "" : ` · ${latest.rules}`;
    write(element, `Back to ${latest.name}${rules}`);
  }
  return { element, draw };
}
