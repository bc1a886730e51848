/** The buttons of a game in play. */

import { button, enable, h, show, write } from "../dom.js";
import { repeatable } from "../repeats.js";
import { openDeals, openRules } from "./dialogs.js";

/**
 * @import {Api} from "../api.js"
 * @import {Dialog} from "../dialog.js"
 * @import {State} from "../state.js"
 */

/** @param {HTMLElement[]} buttons */
const row = (...buttons) => h("div", "row", {}, ...buttons);

/**
 * @param {State} state
 * @param {Api} api
 * @param {Dialog} dialog
 * @param {{sendUp(): void, openOptions(): void, coachButtons: HTMLElement[]}} others
 *   what other parts put on the toolbar
 */
export function makeToolbar(state, api, dialog, others) {
  const undo = repeatable(button("Undo", api.undo));
  const redo = repeatable(button("Redo", api.redo));
  const restart = button("Restart", api.restart);
  const sendUp = button("Send up all that can go", others.sendUp);
  const newDeal = button("New deal", () => api.newDeal());
  const chooseDeal = button("Choose deal…", () => openDeals(dialog, state, api));
  const rules = button("Rules", () => openRules(dialog, state));
  const options = button("Options", others.openOptions);
  const rows = [
    row(undo, redo, restart, sendUp),
    row(newDeal, chooseDeal),
    row(...others.coachButtons),
    row(rules, options),
  ];

  function draw() {
    const { ply, length, moves } = state.view;
    const canGoUp = Object.values(moves).some(([first]) => first.to === "up" && !first.draw);
    enable(undo, ply > 0, "there is no move to undo");
    enable(restart, ply > 0, "this is the start already");
    enable(redo, ply < length, "there is no move to redo");
    enable(sendUp, canGoUp, "no top card can go up");
  }
  return { element: h("div", "toolbar", {}, ...rows), draw };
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
