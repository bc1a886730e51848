/**
 * The board: puts the parts together, and redraws them when Python sends a new state.
 *
 * Parts read the `State`, and act through the `Api` or the `Hand`. Both of those send intents down
 * the `Channel`; Python answers with a new state, and so round again.
 */

import { widget } from "../bridge.js";
import { Channel } from "../channel.js";
import { Dialog } from "../dialog.js";
import { h, makeRoot, set, show } from "../dom.js";
import { on } from "../events.js";
import { MessageLine } from "../messages.js";
import { keepPicture, shareKeyboard } from "../notebook.js";
import { loadReview } from "../review/loader.js";
import { drawArrows } from "../table/arrows.js";
import { celebrate } from "../table/celebrate.js";
import { Table } from "../table/table.js";
import { Transport } from "../transport.js";
import { makeApi } from "./api.js";
import { makeCaption } from "./caption.js";
import { makeCoach } from "./coach.js";
import { makeCues } from "./cues.js";
import { openOptions } from "./dialogs.js";
import { makeEditor } from "./editor.js";
import { Hand } from "./hand.js";
import { makeHeading } from "./heading.js";
import { playByKeyboard } from "./keyboard.js";
import { Lookahead } from "./lookahead.js";
import { makeNotice } from "./notice.js";
import { makeRecord } from "./panel.js";
import { playByPointer } from "./pointer.js";
import { askRedeal, makeRedealButton } from "./redeal.js";
import { State } from "./state.js";
import { disclosure, makeBackButton, makeToolbar } from "./toolbar.js";

/** @import {Model, Part} from "../types.js" */

const PACE = { unit: "move", speeds: [0.5, 1, 2, 4, 8], speed: 2 };

/**
 * @param {Model} model
 * @param {AbortSignal} signal
 */
function build(model, signal) {
  const state = new State(model, signal);
  const messages = new MessageLine();
  const channel = new Channel(model, messages, signal);
  const api = makeApi(state, channel);
  const { art, readOnly, footnote } = state.setup;

  // What every board has.
  const root = makeRoot("La Belle Lucie", messages);
  const table = new Table(art, signal);
  const dialog = new Dialog(root, table.element);
  const heading = makeHeading(state);
  const notice = makeNotice(state);
  const transport = new Transport(channel, { ...PACE, last: api.goToEnd }, signal);
  const lookahead = new Lookahead(state, channel);
  const notes = readOnly ? makeCaption(state) : makeEditor(state, api, lookahead, dialog, signal);
  const record = makeRecord(state, api, lookahead, transport, notes);
  const banner = h("div", "banner", { "aria-hidden": "true" }, "All 52 up!");
  const messageRow = h("div", "strip", {}, messages.element);
  const felt = h("div", "felt", {}, heading.element, messageRow, table.element, dialog.element);
  const main = h("div", "main", {}, felt, notice.element);
  root.append(h("div", "frame", {}, main, record.element), messages.voice);
  root.classList.toggle("lucie-viewer", readOnly);
  table.element.append(banner);
  drawArrows(table);
  transport.takeKeys(readOnly ? root : record.element, record.keys);
  on(table.element, "pointerdown", () => transport.pause());

  /** @type {Pick<Part, "draw">[]} */
  const parts = [heading, record, notice];
  const hand = readOnly ? undefined : addPlay();

  /** What only a game in play has. */
  function addPlay() {
    const hand = new Hand({ state, table, cues: makeCues(table), channel, messages });
    const coach = makeCoach(state, api, table);
    function goToNotes() {
      record.draw();
      notes.element.querySelector("textarea")?.focus();
    }
    const notesButton = disclosure("Notes", notes.element, goToNotes);
    const openNotes = () => (notes.element.hidden ? notesButton.click() : goToNotes());
    const toolbar = makeToolbar(state, api, dialog, {
      sendUp: () => hand.sendUp(),
      openOptions: () => openOptions(dialog, state, table),
      chances: coach.toggle,
      notes: notesButton,
    });
    const back = makeBackButton(state, api);
    const redeal = makeRedealButton(state, table, () =>
      askRedeal(state, channel, dialog, messages),
    );
    messageRow.append(back.element);
    table.fanGroup.before(redeal.element);
    felt.after(toolbar.element, coach.element);
    if (footnote) main.append(h("p", "small", {}, footnote));
    parts.unshift(toolbar, back, redeal, coach);
    const replaced = { toolbar: toolbar.element, record: record.element };
    parts.push(loadReview({ state, channel, api, messages, transport, root, ...replaced }));
    playByPointer(root, table, hand);
    playByKeyboard({ root, table, hand, api, messages, openNotes });
    state.onChange("coach", draw);
    return hand;
  }

  /** @type {number | undefined} */
  let drawnRev;

  function draw() {
    const { view } = state;
    const { arrows = view.arrows, highlights = view.highlights } = state.advice;
    table.draw({ ...view, arrows, highlights });
    for (const part of parts) part.draw();
    set(root, "data-status", view.status);
    set(root, "data-ply", `${view.ply}`);
    show(banner, view.isOwnWin);
    if (view.rev !== drawnRev) beginPosition();
    drawnRev = view.rev;
  }

  /** What happens once for each position, however often it is drawn. */
  function beginPosition() {
    const { status, isOwnWin, said, stateOfPlay } = state.view;
    const summary = readOnly ? "" : stateOfPlay;
    hand?.reset();
    messages.reset(summary, status);
    if (drawnRev === undefined) return;
    messages.speak(`${said} ${summary}`);
    // Closing a review comes back to a win that has had its shower.
    if (isOwnWin && channel.pending !== "review") celebrate(table.element);
  }

  state.onChange("view", draw);
  state.onChange("move_list", record.draw);
  channel.afterChange.push(record.draw, () => set(root, "data-pending", channel.pending));
  draw();
  keepPicture(model, signal);
  shareKeyboard(model, root, signal);
  return root;
}

export default widget(build);
