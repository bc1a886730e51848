/** First, back, play, forward, last, a slider and a speed: for a game's line or a search's steps. */

import { button, enable, h, isTyping, set } from "./dom.js";
import { keyOf } from "./keys.js";
import { repeatable } from "./root.js";

/** @import {Model} from "./model.js" */

const GATHER_SECONDS = 0.17;
const ICONS = {
  First: "M2 2h2v12H2zM14 2v12L5 8z",
  Back: "M11 2l-6 6 6 6 1.5-1.5L8 8l4.5-4.5z",
  Forward: "M5 2l6 6-6 6-1.5-1.5L8 8 3.5 3.5z",
  Last: "M12 2h2v12h-2zM2 2v12l9-6z",
  Play: "M4 2v12l10-6z",
  Pause: "M3 2h4v12H3zM9 2h4v12H9z",
};

export class Playback {
  slider = h("input", "", { type: "range", min: 0 });
  playing = false;
  /** Whether to let steps gather, since each message has JupyterLab redraw its "busy" sign twice. */
  gathers = () => false;
  #model;
  #step;
  #timer = 0;
  /** The steps that have fallen due, and when they were last counted. */
  #owed = 0;
  #ticked = 0;
  #at = 0;
  #atEnd = false;
  /** Whether the pointer is holding the slider, which must then not move under it. */
  #held = false;

  /**
   * @param {Model} model
   * @param {{unit: string, speeds: number[], speed: number}} pace
   * @param {{seek(to: number): void, step(by: number): void, last(): void}} actions
   */
  constructor(model, { unit, speeds, speed }, { seek, step, last }) {
    this.#model = model;
    this.#step = step;
    /** @type {(action: () => void) => () => void} */
    const paused = (action) => () => {
      this.pause();
      action();
    };
    this.actions = {
      First: paused(() => seek(0)),
      Back: paused(() => step(-1)),
      Play: () => (this.playing ? this.pause() : this.#play()),
      Forward: paused(() => step(1)),
      Last: paused(last),
    };
    this.buttons = {
      first: iconButton("First", this.actions.First),
      back: iconButton("Back", this.actions.Back),
      play: iconButton("Play", this.actions.Play),
      forward: iconButton("Forward", this.actions.Forward),
      last: iconButton("Last", this.actions.Last),
    };
    const rates = speeds.map((n) => h("option", "", { value: n }, `${n}/s`));
    this.speed = h("select", "", { "aria-label": `Speed, in ${unit}s a second` }, ...rates);
    this.speed.value = `${speed}`;
    this.slider.ariaLabel = `Go to ${unit}`;
    // A drag asks for a place only when the last has come, and again where it ends.
    const slide = paused(() => seek(this.slider.valueAsNumber));
    this.slider.addEventListener("input", () => this.#held && !model.waiting.length && slide());
    this.slider.addEventListener("change", slide);
    this.slider.addEventListener("pointerdown", () => {
      this.#held = true;
    });
    for (const type of ["pointerup", "pointercancel", "blur"]) {
      this.slider.addEventListener(type, () => {
        this.#held = false;
      });
    }
    const buttons = Object.values(this.buttons);
    this.element = h("div", "transport", {}, ...buttons, this.speed, this.slider);
    model.signal.addEventListener("abort", () => this.pause());
    model.on("refused", () => this.pause()); // or Play would ask again, many times a second
    model.on("waiting", () => {
      this.#drawSlider();
      this.#tick();
    });
  }

  /** In steps a second. */
  get rate() {
    return Number(this.speed.value);
  }

  get #fewestAtOnce() {
    return this.gathers() ? Math.max(1, Math.floor(this.rate * GATHER_SECONDS)) : 1;
  }

  /**
   * @param {number} step
   * @param {number} length
   * @param {boolean} atEnd
   */
  draw(step, length, atEnd) {
    this.#atEnd = atEnd;
    set(this.slider, "max", `${length}`);
    this.#at = step;
    this.#drawSlider();
    if (atEnd) this.pause();
    const { first, back, play, forward, last } = this.buttons;
    for (const element of [first, back]) enable(element, step > 0, "this is the start");
    for (const element of [play, forward, last]) enable(element, !atEnd, "this is the end");
  }

  /**
   * Let the arrows, Home, End and P drive it from within an element.
   * @param {HTMLElement} element
   * @param {Record<string, () => void>} [more] other keys to take there
   */
  takeKeys(element, more) {
    const { First, Back, Forward, Last } = this.actions;
    const play = () => this.buttons.play.click(); // which at the end says why it does not
    /** @type {Record<string, () => void>} */
    const keys = { Home: First, ArrowLeft: Back, P: play, ArrowRight: Forward, End: Last };
    Object.assign(keys, more);
    element.addEventListener("keydown", (event) => {
      const modified = event.ctrlKey || event.altKey || event.metaKey;
      const action = keys[keyOf(event)];
      if (modified || isTyping(event) || !action) return;
      event.preventDefault();
      action();
    });
  }

  #drawSlider() {
    if (!this.#held && !this.#model.waiting.length) this.slider.value = `${this.#at}`;
  }

  pause() {
    if (!this.playing) return;
    this.playing = false;
    clearTimeout(this.#timer);
    setIcon(this.buttons.play, "Play");
  }

  #play() {
    if (this.#atEnd) return;
    this.playing = true;
    setIcon(this.buttons.play, "Pause");
    this.#owed = this.#fewestAtOnce;
    this.#ticked = performance.now();
    this.#tick();
  }

  /**
   * Steps that fall due while the kernel is answering go together, so that the pace holds. They
   * leave as soon as it has answered, so that it works while the browser paints.
   */
  #tick() {
    if (!this.playing) return;
    const now = performance.now();
    const { rate } = this;
    const fallenDue = ((now - this.#ticked) * rate) / 1000;
    const mostAtOnce = Math.max(1, rate / 4);
    this.#owed = Math.min(this.#owed + fallenDue, mostAtOnce);
    this.#ticked = now;
    clearTimeout(this.#timer);
    this.#timer = setTimeout(() => this.#tick(), 8);
    if (this.#model.isGone) return this.pause();
    if (this.#owed < this.#fewestAtOnce || this.#model.waiting.length) return;
    const steps = Math.floor(this.#owed);
    this.#owed -= steps;
    this.#step(steps);
  }
}

/**
 * @param {HTMLButtonElement} element
 * @param {keyof typeof ICONS} name
 */
function setIcon(element, name) {
  element.ariaLabel = name;
  element.title = name;
  element.innerHTML = `<svg viewBox="0 0 16 16" aria-hidden="true"><path d="${ICONS[name]}"/></svg>`;
}

/**
 * @param {keyof typeof ICONS} name
 * @param {() => void} action
 */
function iconButton(name, action) {
  const element = repeatable(button("", action, "button icon"));
  setIcon(element, name);
  return element;
}
