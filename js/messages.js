/** The line of text above the cards, and what a screen reader hears. */

import { h, set } from "./dom.js";
import { asTyped, inWords, withCards, writeCards } from "./table/names.js";

const NOTHING = { text: "", tone: "" };
const TIP_MS = 4000;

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
  /** @type {HTMLElement | undefined} a copy of a refusal that is out of sight */
  #tip;

  element = h("p", "message");
  voice = h("div", "voice", { role: "status" });

  /** @param {Pick<import("./model.js").Model, "on">} [model] whose intents to report on */
  constructor(model) {
    model?.on("refused", (why) => this.refuse(why));
    model?.on("warning", (text) => this.setWarning(text));
    model?.on("trouble", (text) => this.setTrouble(text));
  }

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

  /**
   * @param {string} why
   * @param {Element} [control] the disabled one that was pressed
   */
  refuse(why, control) {
    this.#message = { text: why, tone: "refused" };
    this.speak(why);
    this.#draw();
    this.#bringIntoSight(why, control);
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
    if (!text && !this.#trouble.text) return;
    if (text) this.speak(text);
    this.#trouble = { text, tone: "kernel" };
    this.element.closest(".lucie")?.classList.toggle("lucie-offline", Boolean(text));
    this.#draw();
  }

  /** @param {string} text for a screen reader only */
  speak(text) {
    const words = inWords(text);
    // A live region stays silent unless its text changes.
    this.voice.textContent = this.voice.textContent === words ? `${words}\u00a0` : words;
  }

  /**
   * If this line is scrolled away, show a refusal for a while on its control, or under the felt.
   * @param {string} why
   * @param {Element} [control]
   */
  #bringIntoSight(why, control) {
    const root = this.element.closest(".lucie");
    const feltEnd = this.element.closest(".lucie-felt")?.getBoundingClientRect().bottom;
    const top = control?.getBoundingClientRect().top ?? feltEnd;
    if (!root?.isConnected || top === undefined) return;
    const { x, y } = this.element.getBoundingClientRect();
    const page = /** @type {Document} */ (root.getRootNode());
    if (root.contains(page.elementFromPoint(x, y))) return;
    const style = `top:${top - root.getBoundingClientRect().top}px`;
    const tip = h("div", "tip", { "aria-hidden": "true", style }, ...withCards(why));
    this.#tip = root.appendChild(tip);
    setTimeout(() => tip.remove(), TIP_MS);
  }

  #draw() {
    this.#tip?.remove();
    const held = [this.#trouble, this.#message, this.#warning, this.#summary];
    const shown = held.find(({ text }) => text) ?? NOTHING;
    writeCards(this.element, shown.text, shown.tone === "warning" ? asTyped : withCards);
    set(this.element, "data-tone", shown.tone);
  }
}
