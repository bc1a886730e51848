/**
 * The board: puts the parts together, and redraws them when Python sends a new state.
 * The parts read the `Game` and ask it for changes.
 */

import { Dialog } from "../dialog.js";
import { button, capital, h, set, show, write } from "../dom.js";
import { keepPicture, shareKeyboard } from "../hosts.js";
import { MessageLine } from "../messages.js";
import { widget } from "../model.js";
import { Playback } from "../playback.js";
import { addReview } from "../review/main.js";
import { makeRoot } from "../root.js";
import { drawArrows } from "../table/arrows.js";
import { readFans } from "../table/cards.js";
import { makeFelt } from "../table/felt.js";
import { celebrate, shake } from "../table/motion.js";
import { lightNamedCards } from "../table/names.js";
import { Table } from "../table/table.js";
import { makeAdvice } from "./advice.js";
import { Game } from "./game.js";
import { addHand } from "./hand.js";
import { makeCaption, makeEditor } from "./notes.js";
import { makeRecord } from "./record.js";
import { makeBackButton, makeRedealButton, makeToolbar } from "./toolbar.js";

/**
 * @import {Intent, Model} from "../model.js"
 * @import {Part, View} from "../types.js"
 */

const PACE = { unit: "move", speeds: [0.5, 1, 2, 4, 8], speed: 2 };
/** After anything else, the player has not seen the cards that a waiting click would fall on. */
const CARD_MOVES = ["play", "click", "drop", "sendUp"];
const BROWSING = ["step", "seek", "goto"];
const UNSEEN = "the board changed before that click arrived, so it was not played";

/**
 * @param {Model} model
 * @param {AbortSignal} signal
 */
export function build(model, signal) {
  const game = new Game(model);
  const { art, readOnly, footnote } = game.setup;
  const messages = new MessageLine(model);
  const root = makeRoot("La Belle Lucie", messages);
  const table = new Table(art, signal);
  const dialog = new Dialog(root, table.element);
  const playback = new Playback(model, PACE, game);
  const notes = readOnly ? makeCaption(game) : makeEditor(game, dialog, root);
  const record = makeRecord(game, playback, notes);
  const heading = makeHeading(game);
  const notice = makeNotice(game);
  const banner = h("div", "banner", { "aria-hidden": "true" }, "All 52 up!");
  const { felt, offers } = makeFelt(table, heading.element, messages.element);
  const main = h("div", "main", {}, felt, notice.element);
  const frame = h("div", "frame", {}, main, record.element);
  root.append(frame, messages.voice);
  root.classList.toggle("lucie-viewer", readOnly);
  table.element.append(banner);
  felt.append(dialog.element);
  drawArrows(table);
  lightNamedCards(root, table);
  playback.takeKeys(readOnly ? root : record.element, record.keys);
  table.element.addEventListener("pointerdown", () => playback.pause());

  /** @type {Part[]} */
  const parts = [heading, record, notice];
  const hand = readOnly ? undefined : addPlay();

  /** What only a game in play has. */
  function addPlay() {
    const advice = makeAdvice(game, table);
    const toolbar = makeToolbar({ game, dialog, table, notes, record, chances: advice.toggle });
    const back = makeBackButton(game);
    const redeal = makeRedealButton(game, table, dialog);
    const hand = addHand({
      root,
      table,
      messages,
      keys: toolbar.keys,
      moves: () => game.view.moves,
      play: async (move) => (await game.play(move)).refused,
      intercept(gesture) {
        if (game.isBehind) sendGesture(gesture);
        return game.isBehind;
      },
    });

    /** @param {Intent} gesture one made on cards that lag behind, which only Python can read */
    async function sendGesture(gesture) {
      const hasSeenCards = game.place.since.every(({ type }) => CARD_MOVES.includes(type));
      if (!hasSeenCards) return messages.refuse(UNSEEN);
      const { held, refused } = await game.go({ ...gesture, autoUp: game.autoUp });
      if (refused) shake(table, `${gesture.card}`);
      if (held && !game.isBehind) hand.lift(held, true);
    }

    offers.append(back.element, hand.button);
    felt.after(toolbar.element, advice.element);
    if (footnote) main.append(h("p", "small", {}, footnote));
    parts.unshift(toolbar, back, redeal, advice);
    game.beforeMove.push(() => hand.cancel());
    model.onChange("coach", draw);
    model.onChange("review", () => playback.pause());
    addReview(model, root, () => game.newDeal());
    return hand;
  }

  /** @type {View | undefined} */
  let drawn;

  function draw() {
    const { view } = game;
    const { arrows = view.arrows, highlights = view.highlights } = game.advice;
    table.draw({ ...view, arrows, highlights }, !readOnly && isJustDealt(game, drawn));
    for (const part of parts) part.draw();
    set(root, "data-status", view.status);
    set(root, "data-ply", `${view.ply}`);
    show(banner, view.isOwnWin);
    if (view.rev !== drawn?.rev) beginPosition();
    drawn = view;
  }

  /** What happens once for each position, however often it is drawn. */
  function beginPosition() {
    const { status, isOwnWin, said, stateOfPlay = "" } = game.view;
    hand?.reset();
    messages.reset(stateOfPlay, status);
    if (!drawn) return;
    messages.speak(`${said} ${stateOfPlay}`);
    if (isOwnWin) celebrate(table);
  }

  model.onChange("view", draw);
  model.onChange("move_list", record.draw);
  model.on("waiting", () => set(root, "data-pending", model.waiting[0]?.type ?? ""));
  draw();
  keepPicture(model.backend, signal);
  shareKeyboard(model.backend, root, signal);
  return root;
}

/**
 * Whether the cards have just been dealt or redealt. To browse past a redeal is not to make one.
 * @param {Game} game
 * @param {View | undefined} before what was on show
 */
function isJustDealt({ view, place }, before) {
  if (view.game !== before?.game) return view.length === 0;
  const isBrowsing = BROWSING.includes(place.since.at(-1)?.type ?? "");
  return view.ply === before.ply + 1 && view.redeals < before.redeals && !isBrowsing;
}

/**
 * The top of the felt: which game this is, and how far it has got.
 * @param {Game} game
 */
function makeHeading(game) {
  const name = h("strong");
  const counts = h("span", "score");

  function draw() {
    const { view } = game;
    const cardsUp = 52 - readFans(view.fans).flat().length;
    const facts = [`Move ${view.ply}`, `${cardsUp} of 52 cards up`];
    if (game.setup.readOnly) facts.push(`redeals left: ${view.redeals}`);
    write(name, `${view.title || capital(view.name)} · ${view.rules}`);
    write(counts, facts.join(" · "));
  }
  return { element: h("div", "top", {}, name, counts), draw };
}

/**
 * News of the autosave file. It stays until it is dismissed.
 * @param {Game} game
 */
function makeNotice(game) {
  const text = h("span", "", { role: "alert" });
  let dismissed = "";
  const dismiss = button("Dismiss", () => {
    dismissed = game.view.notice;
    draw();
  });
  const element = h("div", "notice", {}, text, dismiss);

  function draw() {
    const { notice = "" } = game.view;
    if (notice !== dismissed) dismissed = "";
    show(element, notice !== dismissed);
    write(text, notice);
  }
  return { element, draw };
}

export default widget(build);
