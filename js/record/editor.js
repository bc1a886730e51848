/** Writing on the current move: its mark and comment, and what to do with its variation. */

import { button, enable, h } from "../dom.js";
import { label, variationStart } from "./tree.js";

/**
 * @import {Parts} from "../board.js"
 * @import {Intent} from "../types.js"
 * @import {MoveNode} from "./tree.js"
 */

const PAUSE_MS = 400;

/** @param {Parts} parts */
export function makeEditor(parts) {
  const { channel, dialog, setup } = parts;
  /** @type {MoveNode} */
  let node;
  /** @type {Intent | undefined} a comment that is typed but not yet sent */
  let draft;
  /** @type {string | undefined} the text in the box, until the kernel has it too */
  let typed;
  let timer = 0;
  const unheard = () => (typed === undefined ? "" : `game.annotate(${JSON.stringify(typed)})\n`);

  /** @type {(intent: Intent, key?: string) => void} */
  const send = (intent, key) => channel.submit({ read: () => intent, key, sure: true });

  function sendDraft() {
    clearTimeout(timer);
    if (draft) send(draft, `comment${draft.node}`);
    draft = undefined;
  }

  const comment = h("textarea", "", { rows: 2, "aria-label": "Comment" });
  comment.addEventListener("input", () => {
    typed = comment.value;
    draft = { type: "comment", node: node.id, text: comment.value };
    clearTimeout(timer);
    timer = setTimeout(sendDraft, PAUSE_MS);
  });
  comment.addEventListener("blur", sendDraft);
  parts.signal.addEventListener("abort", sendDraft);

  const marks = setup.marks.map((mark) =>
    button(
      mark,
      () => send({ type: "mark", node: node.id, mark: mark === node.mark ? "" : mark }),
      "button icon",
    ),
  );
  const promote = button("Promote", () => send({ type: "promote", node: node.id }));
  promote.title = "Make this variation the main line";
  const remove = button("Delete…", () => {
    const start = variationStart(node);
    /** @type {(text: string, from: MoveNode) => HTMLElement} */
    const choice = (text, { id }) => dialog.choice(text, () => send({ type: "delete", node: id }));
    const choices = start ? [choice("Delete the variation", start)] : [];
    if (start !== node) choices.push(choice(`Delete from ${label(node)}`, node));
    const warning = h(
      "p",
      "",
      {},
      "The moves and their notes go for good: Undo does not bring them back.",
    );
    dialog.open("Delete moves?", [warning], choices, "Cancel");
  });
  const copy = button("Copy", () => copyCode(parts, unheard()));
  copy.title = "Copy Python code that rebuilds this game";

  const element = h(
    "div",
    "editor",
    {},
    comment,
    h("div", "row", { role: "group", "aria-label": "Mark" }, ...marks),
    h("div", "row", {}, promote, remove, copy),
  );

  /** @param {MoveNode} current */
  function draw(current) {
    const moved = current.id !== node?.id;
    if (moved) sendDraft();
    if (moved || current.comment === typed) typed = undefined;
    if (typed === undefined && comment.value !== current.comment) comment.value = current.comment;
    node = current;
    comment.placeholder = node.ply ? `Comment on ${label(node)}` : "Comment on the deal";
    marks.forEach((element, n) => {
      enable(element, node.ply);
      element.ariaPressed = `${setup.marks[n] === node.mark}`;
    });
    enable(promote, node.depth);
    enable(remove, node.ply);
  }
  return { element, draw };
}

/**
 * The page holds the code, so this needs no kernel.
 * @param {Parts} parts
 * @param {string} unheard code for a comment that the kernel has not confirmed
 */
async function copyCode({ model, view, dialog }, unheard) {
  const code = `${model.get("move_list").code}${view().added.code}${unheard}game\n`;
  const copied = await navigator.clipboard?.writeText(code).then(
    () => true,
    () => false,
  );
  const text = h(
    "textarea",
    "code",
    { readonly: "", rows: 10, cols: 60, "aria-label": "Python code" },
    code,
  );
  const advice = copied ? "Copied. Paste it into a cell." : "Copy this, and paste it into a cell.";
  dialog.open("Python code for this game", [h("p", "", {}, advice), text]);
  text.select();
}
