/** A viewer shows the current move's comment in place of the editor. */

import { h, write } from "../dom.js";
import { label } from "./tree.js";

export function makeCaption() {
  const move = h("strong");
  const text = h("span");
  const element = h("div", "caption", { tabindex: 0, role: "note" }, move, " ", text);

  /** @param {import("./tree.js").MoveNode} node */
  function draw(node) {
    write(move, label(node));
    write(text, node.comment);
  }
  return { element, draw };
}
