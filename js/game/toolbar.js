/**
 * The buttons of a game in play, and their keys. A new one is one more line in `inSight` or
 * `underMore`. Those of the Notes panel are in notes.js.
 */

import { button, enable, giveFocus, h, set, show, write } from "../dom.js";
import { repeatable } from "../root.js";
import { makeStack } from "../table/felt.js";
import { askRedeal, openDeals, openOptions, openRules } from "./dialogs.js";

/**
 * @import {Dialog} from "../dialog.js"
 * @import {Table} from "../table/table.js"
 * @import {Part} from "../types.js"
 * @import {Game} from "./game.js"
 */

/** @param {HTMLElement[]} buttons */
const row = (...buttons) => h("div", "row", {}, ...buttons);

/**
 * @param {{game: Game, dialog: Dialog, table: Table, notes: Part, record: Part, chances: HTMLElement}} needs
 */
export function makeToolbar({ game, dialog, table, notes, record, chances }) {
  /** @type {[label: string, action: () => void][]} */
  const [sendUp, why, review] = [
    ["Send up all that can go", () => game.go({ type: "sendUp" })],
    ["Why am I stuck?", () => game.ask("why")],
    ["Review", () => game.model.send({ type: "review", action: "open" })],
  ];
  /** @type {Record<string, typeof review>} what is of most use, by the state of play */
  const nextSteps = { playing: sendUp, stuck: why, lost: review, won: review };
  const nextStep = () => nextSteps[game.view.status];
  const keys = {
    U: () => game.step(-1),
    R: () => game.step(1),
    H: () => game.ask("hint"),
    F: sendUp[1],
    N: () => (notes.element.hidden ? notesButton.click() : goToNotes()),
  };

  const undo = repeatable(button("Undo", keys.U));
  const redo = repeatable(button("Redo", keys.R));
  const next = button("", () => nextStep()[1](), "button next");
  const restart = button("Restart", () => game.seek(0));
  const notesButton = disclosure("Notes", notes.element, goToNotes);
  const underMore = row(
    button("Rules", () => openRules(dialog, game)),
    restart,
    button("Choose deal…", () => openDeals(dialog, game)),
    button("Today's deal", () => game.newDeal(todaysNumber())),
    button("Winnable deal", () => game.ask("deal")),
    button(...why),
    button("Show solution", () => game.ask("solution")),
    chances,
    button(...review),
    button("Options", () => openOptions(dialog, game, table)),
  );
  const inSight = row(
    undo,
    redo,
    button("Hint", keys.H),
    button("New deal", () => game.newDeal()),
    next,
    notesButton,
    disclosure("More", underMore),
  );

  function goToNotes() {
    record.draw();
    giveFocus(notes.element.querySelector("textarea"));
  }

  function draw() {
    const { ply, length, moves } = game.view;
    const canGoUp = Object.values(moves).some(([first]) => first.to === "up" && !first.draw);
    enable(undo, ply > 0, "there is no move to undo");
    enable(restart, ply > 0, "this is the start already");
    enable(redo, ply < length, "there is no move to redo");
    enable(next, nextStep() !== sendUp || canGoUp, "no top card can go up");
    write(next, nextStep()[0]);
    next.classList.toggle("lucie-primary", nextStep() === review);
  }
  return { element: h("div", "toolbar tools", {}, inSight, underMore), draw, keys };
}

/** The player's date as a deal number, such as 20261230. */
function todaysNumber() {
  const today = new Date();
  return `${today.getFullYear() * 10_000 + (today.getMonth() + 1) * 100 + today.getDate()}`;
}

/**
 * A button that shows and hides an element, which begins hidden.
 * @param {string} label
 * @param {HTMLElement} content
 * @param {() => void} [toggled]
 */
function disclosure(label, content, toggled) {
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
 * @param {Game} game
 * @param {Table} table on which it lies, beside the foundations
 * @param {Dialog} dialog for the question that it asks while a card can still move
 */
export function makeRedealButton(game, table, dialog) {
  const stack = makeStack(table, redeal);
  const { element } = stack;

  async function redeal() {
    const { status, redeals } = game.view;
    if (status === "playing" && !game.isBehind) return askRedeal(dialog, game);
    const { isUnsure } = await game.go({ type: "redeal", left: redeals, unlessMovable: true });
    if (isUnsure && !game.isBehind) askRedeal(dialog, game);
  }

  function draw() {
    const { hasRedeals, whyNoRedeal, redeals, status } = game.view;
    show(element, hasRedeals);
    enable(element, !whyNoRedeal, whyNoRedeal);
    stack.draw(redeals, status === "stuck");
  }
  return { element, draw };
}

/**
 * The way back from a new deal, until a move is made in it.
 * @param {Game} game
 */
export function makeBackButton(game) {
  const element = button("", () => game.returnTo(game.view.earlier[0].game), "button back");

  function draw() {
    const [latest] = game.view.earlier;
    show(element, latest && game.view.length === 0);
    if (!latest) return;
    const rules = latest.rules === game.view.rules ? "" : ` · ${latest.rules}`;
    write(element, `Back to ${latest.name}${rules}`);
  }
  return { element, draw };
}
