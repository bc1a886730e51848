/** The puzzle board. Cards are played as in a game, but a sheet judges the moves, not the kernel. */

import { widget } from "../bridge.js";
import { Channel } from "../channel.js";
import { h, makeRoot } from "../dom.js";
import { makeCues } from "../game/cues.js";
import { Hand } from "../game/hand.js";
import { playByKeyboard } from "../game/keyboard.js";
import { playByPointer } from "../game/pointer.js";
import { keyOf } from "../keys.js";
import { MessageLine } from "../messages.js";
import { keepPicture, shareKeyboard } from "../notebook.js";
import { drawArrows } from "../table/arrows.js";
import { celebrate } from "../table/celebrate.js";
import { Table } from "../table/table.js";
import * as panels from "./panels.js";
import { Session } from "./session.js";

/**
 * @import {Gesture} from "../channel.js"
 * @import {Art, Intent, Model, View} from "../types.js"
 */

/**
 * Let the player move the cards. A game's Hand sends its gestures to the kernel; this one's are
 * answered on the spot.
 * @param {HTMLElement} root
 * @param {Table} table
 * @param {Session} session
 * @param {MessageLine} messages
 */
function addPlay(root, table, session, messages) {
  /** @param {Intent | void} intent */
  function obey(intent) {
    if (!intent) return;
    if (intent.type === "sendUp") return messages.refuse("in a puzzle, play one card at a time");
    const refusal = session.play(`${intent.move ?? intent.card}`);
    if (refusal) messages.refuse(refusal);
  }
  /** @param {Gesture} gesture any that is made while a line is shown only hurries the line */
  const submit = (gesture) => (session.walk.isBusy ? session.skip() : obey(gesture.read()));
  const state = {
    picked: undefined,
    autoUp: false,
    get view() {
      const { phase, choice } = session.walk;
      return /** @type {View} */ ({ moves: phase === "choosing" ? choice?.moves : {} });
    },
  };
  const channel = { submit, pending: "", dropUnseen() {} };
  const hand = new Hand({ state, table, cues: makeCues(table), channel, messages });
  const api = {
    undo: () => submit({ read: () => messages.refuse("a wrong move is taken back for you") }),
    redo: () => messages.refuse("there is no move to redo"),
    ask: () => messages.refuse("a puzzle has no hint, only Show answer"),
  };
  playByPointer(root, table, hand);
  playByKeyboard({ root, table, hand, api, messages, openNotes() {} }); // here N is Next
  root.addEventListener("keydown", (event) => {
    const by = { N: 1, P: -1 }[keyOf(event)];
    if (by && !event.altKey && !event.ctrlKey && !event.metaKey) session.turn(by);
  });
  return { hand, redeal: () => obey({ type: "play", move: "redeal" }) };
}

/**
 * @param {Model} model
 * @param {AbortSignal} signal
 */
function build(model, signal) {
  /** @type {{art: Art, count: number, ifEmpty?: string, isExported?: boolean}} */
  const { art, count, ifEmpty = "", isExported = false } = model.get("setup");
  const messages = new MessageLine();
  const root = makeRoot("La Belle Lucie puzzles", messages);
  root.classList.add("lucie-puzzles");
  if (!count) {
    root.append(ifEmpty);
    return root;
  }
  const session = new Session(model, new Channel(model, messages, signal), signal);
  const table = new Table(art, signal);
  const { hand, redeal } = addPlay(root, table, session, messages);
  const heading = panels.makeHeading(session, count);
  const skip = panels.makeSkipButton(session);
  const redealButton = panels.makeRedealButton(session, table, redeal);
  const toolbar = panels.makeToolbar(session, count);
  const verdict = panels.makeVerdict(session);
  const rules = panels.makeRules(session, isExported);
  const strip = h("div", "strip", {}, messages.element, skip.element);
  const felt = h("div", "felt", {}, heading.element, strip, table.element);
  const main = h("div", "main", {}, felt, toolbar.element, verdict.element, rules.element);
  root.append(main, messages.voice);
  table.fanGroup.before(redealButton.element);
  drawArrows(table);

  /** @type {unknown[]} what the stage that was drawn last consists of */
  let drawn = [];

  function draw() {
    const { walk } = session;
    const { phase, fans, tried, isAnswerShown, choice, sheet } = walk;
    const arrows = isAnswerShown && choice && choice.answer !== "redeal" ? [choice.answer] : [];
    const highlights = tried?.outcome.isRight ? [] : tried?.outcome.cards;
    table.draw({ fans, spreads: sheet.spreads, arrows, highlights });
    for (const part of [heading, skip, redealButton, toolbar, verdict, rules]) part.draw();
    Object.assign(root.dataset, { phase, puzzle: sheet.index + 1 });
    const stage = [walk, phase, tried, isAnswerShown];
    if (stage.some((part, n) => part !== drawn[n])) beginStage(tried !== drawn[2]);
    drawn = stage;
  }

  /** @param {boolean} hasNewVerdict */
  function beginStage(hasNewVerdict) {
    const { phase, tried, isAnswerShown } = session.walk;
    const [summary, tone] = panels.stateOfPlay(session.walk);
    hand.reset();
    messages.reset(summary, tone);
    if (!drawn.length) return;
    if (phase === "solved" && tried?.outcome.wins) celebrate(table.element);
    if (isAnswerShown || (tried && hasNewVerdict)) {
      messages.speak(`${verdict.element.textContent} ${phase === "solved" ? summary : ""}`);
    } else if (phase !== "failed") {
      const where = tried ? "" : heading.element.textContent;
      const back = tried && !tried.outcome.isRight ? "Taken back." : "";
      messages.speak(`${where} ${back} ${summary}`.trim());
    }
  }

  session.onChange = draw;
  draw();
  keepPicture(model, signal);
  shareKeyboard(model, root, signal);
  return root;
}

export default widget(build);
