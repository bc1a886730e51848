/** The line of text above the cards, and what a screen reader hears. */

import { h, write } from "./dom.js";

export class Status {
  element = h("p", "message");
  voice = h("div", "voice", { role: "status" });
  #standing = ["", ""];
  #message = ["", ""];
  #trouble = "";
  #warning = "";

  /**
   * Set what shows when nothing else does, and clear the rest. Call it for each new position.
   * @param {string} text
   * @param {string} tone
   */
  stand(text, tone) {
    this.#standing = [text, tone];
    this.#message = ["", ""];
    this.#draw();
  }

  /**
   * Show a message until the next move.
   * @param {string} text
   * @param {string} [tone]
   * @param {string} [aloud]
   */
  say(text, tone = "", aloud = text) {
    this.#message = [text, tone];
    this.speak(aloud);
    this.#draw();
  }

  /** @param {string} why */
  refused(why) {
    this.say(why, "refused");
  }

  /** @param {string} text it outlasts new positions, so that waiting moves do not wipe it away */
  warn(text) {
    if (text === this.#warning) return;
    if (text) this.speak(text);
    this.#warning = text;
    this.#draw();
  }

  /** @param {string} trouble with the kernel; it hides all else while it lasts */
  kernel(trouble) {
    if (trouble) this.speak(trouble);
    this.#trouble = trouble;
    this.element.closest(".lucie")?.classList.toggle("lucie-offline", !!trouble);
    this.#draw();
  }

  /** @param {string} text */
  speak(text) {
    // A live region stays silent unless its text changes.
    this.voice.textContent = this.voice.textContent === text ? `${text}\u00a0` : text;
  }

  #draw() {
    const lasting = this.#warning ? [this.#warning, "warning"] : this.#standing;
    const shown = this.#message[0] ? this.#message : lasting;
    const [text, tone] = this.#trouble ? [this.#trouble, "kernel"] : shown;
    write(this.element, text);
    this.element.dataset.tone = text && tone;
  }
}
