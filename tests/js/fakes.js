/** Stand-ins for what surrounds the code under test: anywidget's model and the message line. */

import { Channel } from "../../js/channel.js";

// All that the channel asks of the document is whether its host is marimo.
globalThis.document = { querySelector: () => null };

/** The window, of which the channel hears only that it is closing. */
export const page = new EventTarget();
globalThis.addEventListener = page.addEventListener.bind(page);

/** The model, with the test playing the kernel's part. */
export class FakeModel {
  traits = { view: { rev: 0 }, reply: {}, warning: {} };
  sent = [];
  #events = new EventTarget();

  get(name) {
    return this.traits[name];
  }

  on(event, listener) {
    this.#events.addEventListener(event, listener);
  }

  off(event, listener) {
    this.#events.removeEventListener(event, listener);
  }

  send(message) {
    this.sent.push(message);
  }

  fire(event) {
    this.#events.dispatchEvent(new Event(event));
  }

  /** Deliver one message from the kernel, and let the page deal with it. */
  async update(traits) {
    Object.assign(this.traits, traits);
    for (const name of Object.keys(traits)) this.fire(`change:${name}`);
    await Promise.resolve();
  }

  /** Show a new position, as a move in a cell would. */
  change(view = {}) {
    return this.update({ view: this.#nextView(view) });
  }

  /** Answer the latest intent, with a new position. */
  accept(view = {}) {
    return this.update({ reply: { id: this.sent.at(-1).id }, view: this.#nextView(view) });
  }

  /** Answer the latest intent, and leave the position as it is. */
  reply(fields = {}) {
    return this.update({ reply: { id: this.sent.at(-1).id, ...fields } });
  }

  #nextView(view) {
    return { ...this.traits.view, ...view, rev: this.traits.view.rev + 1 };
  }
}

export class FakeMessages {
  refusals = [];
  said = "";
  warning = "";
  trouble = "";

  refuse(why) {
    this.refusals.push(why);
  }

  say(text) {
    this.said = text;
  }

  setWarning(text) {
    this.warning = text;
  }

  setTrouble(text) {
    this.trouble = text;
  }
}

/** A real channel between fakes. It is closed when the test ends. */
export function connect(t, model = new FakeModel()) {
  const life = new AbortController();
  t.after(() => life.abort());
  const messages = new FakeMessages();
  return { model, messages, life, channel: new Channel(model, messages, life.signal) };
}
