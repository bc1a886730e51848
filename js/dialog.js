/** A dialog over the cards. One is open at a time, and none moves anything else. */

import { button, giveFocus, h, hasFocus, keepFocus } from "./dom.js";

export class Dialog {
  element = h("div", "veil", { hidden: "" });
  /** @type {Element | null} */
  #opener = null;

  /**
   * @param {HTMLElement} root
   * @param {HTMLElement} covered what the dialog lies over, and puts out of reach
   */
  constructor(root, covered) {
    this.root = root;
    this.covered = covered;
    this.element.addEventListener("click", (event) => {
      if (event.target === this.element) this.close();
    });
    this.element.addEventListener("keydown", (event) => {
      if (event.key === "Tab") this.#tab(event);
    });
    /** @param {KeyboardEvent} event */
    const closeOnEscape = (event) => {
      if (event.key === "Escape") this.close();
    };
    root.addEventListener("keydown", closeOnEscape, { capture: true });
  }

  /**
   * @param {string} title
   * @param {HTMLElement[]} body
   * @param {HTMLElement[]} [actions]
   * @param {string} [leave] the label of the button that only closes the dialog
   */
  open(title, body, actions = [], leave = "Close") {
    this.close();
    this.#opener = /** @type {Document} */ (this.element.getRootNode()).activeElement;
    const close = button(leave, () => this.close());
    const box = h(
      "div",
      "dialog",
      { role: "dialog", "aria-label": title, tabindex: 0 },
      h("strong", "", {}, title),
      ...body,
      h("div", "row", {}, ...actions, close),
    );
    this.element.replaceChildren(box);
    this.element.hidden = false;
    const first = box.querySelector("input, textarea") ?? actions[0] ?? box;
    // A dialog that comes late must not take the keys that the player is typing elsewhere.
    const isWanted = hasFocus(this.root) && !this.root.querySelector("textarea:focus");
    if (isWanted) giveFocus(/** @type {HTMLElement} */ (first));
    this.covered.inert = true;
  }

  /**
   * Tab goes round within the dialog.
   * @param {KeyboardEvent} event
   */
  #tab(event) {
    const stops = [...this.element.querySelectorAll("[tabindex], button, input, select, textarea")];
    const at = stops.indexOf(/** @type {Element} */ (event.target));
    event.preventDefault();
    const next = event.shiftKey ? at - 1 : at + 1;
    giveFocus(/** @type {HTMLElement} */ (stops.at(next % stops.length)));
  }

  close() {
    if (this.element.hidden) return;
    const returning = this.element.matches(":focus-within");
    keepFocus(this.element);
    this.element.hidden = true;
    this.covered.inert = false;
    this.element.replaceChildren();
    if (returning && this.#opener instanceof HTMLElement && this.#opener.closest(".lucie")) {
      this.#opener.focus({ preventScroll: true });
    }
  }

  /**
   * A button that closes the dialog, then acts.
   * @param {string} label
   * @param {() => void} action
   * @param {string} [classes]
   */
  choice(label, action, classes = "button primary") {
    const choose = () => {
      this.close();
      action();
    };
    return button(label, choose, classes);
  }
}
