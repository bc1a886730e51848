/** The line of text above the cards, and what a screen reader hears. */

import { h, write } from "./dom.js";

const NOTHING = { text: "", tone: "" };
const TIP_MS = 4000;

/** @param {Element} element */
function isInSight(element) {
  const { x, y, width } = element.getBoundingClientRect();
  const page = /** @type {Document} */ (element.getRootNode());
  return page.elementFromPoint(x + width / 2, y + 2) === element;
}

/** It holds up to four texts, and shows the first that it has, in the order of these fields. */
export class MessageLine {
  /** The kernel does not answer. */
  #trouble = NOTHING;
  /** An answer to what the player has just done. */
  #message = NOTHING;
  /** An intent was carried out, but the user's own code then failed. */
  #warning = NOTHING;
  /** How the game stands: won, lost or stuck. */
  #summary = NOTHING;
  /** @type {HTMLElement | undefined} a copy of a refusal, beside the control that gave it */
  #tip;

  element = h("p", "message");
  voice = h("div", "voice", { role: "status" });

  /** Call for each new position: it sets the summary, and clears the message. */
  reset(summary = "", tone = "") {
    this.#summary = { text: summary, tone };
    this.#message = NOTHING;
    this.#draw();
  }

  /**
   * Show a message until the next move.
   * @param {string} text
   * @param {string} [aloud] what a screen reader says instead
   */
  say(text, aloud = text) {
    this.#message = { text, tone: "" };
    this.speak(aloud);
    this.#draw();
  }

  /** @param {string} why */
  refuse(why) {
    this.#message = { text: why, tone: "refused" };
    this.speak(why);
    this.#draw();
  }

  /**
   * Say why a control does nothing: beside it as well, if this line is scrolled out of sight.
   * @param {Element} control
   * @param {string} why
   */
  refuseAt(control, why) {
    this.refuse(why);
    const root = control.closest(".lucie");
    if (!root || isInSight(this.element)) return;
    const top = control.getBoundingClientRect().top - root.getBoundingClientRect().top;
    const tip = h("div", "tip", { "aria-hidden": "true", style: `top:${top}px` }, why);
    this.#tip = root.appendChild(tip);
    setTimeout(() => tip.remove(), TIP_MS);
  }

  /** @param {string} text it outlasts new positions, so that waiting moves do not wipe it away */
  setWarning(text) {
    if (text === this.#warning.text) return;
    if (text) this.speak(text);
    this.#warning = { text, tone: "warning" };
    this.#draw();
  }

  /** @param {string} text empty once the kernel answers */
  setTrouble(text) {
    if (text) this.speak(text);
    this.#trouble = { text, tone: "kernel" };
    this.element.closest(".lucie")?.classList.toggle("lucie-offline", Boolean(text));
    this.#draw();
  }

  /** @param {string} text for a screen reader only */
  speak(text) {
    // A live region stays silent unless its text changes.
    this.voice.textContent = this.voice.textContent === text ? `${text}\u00a0` : text;
  }

  #draw() {
    this.#tip?.remove();
    const held = [this.#trouble, this.#message, this.#warning, this.#summary];
    const shown = held.find(({ text }) => text) ?? NOTHING;
    write(this.element, shown.text);
    this.element.dataset.tone = shown.tone;
  }
}
