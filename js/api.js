/**
 * What a board's buttons and keys can ask of Python. Moves of cards are in play/hand.js, the redeal
 * in play/redeal.js, and steps along the line in transport.js.
 */

/**
 * @import {Channel} from "./channel.js"
 * @import {State} from "./state.js"
 * @import {Intent} from "./types.js"
 * @typedef {ReturnType<typeof makeApi>} Api
 */

/**
 * @param {State} state
 * @param {Channel} channel
 */
export function makeApi(state, channel) {
  /**
   * An edit names its node, so it holds however the board has changed meanwhile.
   * @param {Intent} intent
   * @param {string} [key]
   */
  const edit = (intent, key) => channel.submit({ read: () => intent, key, sure: true });

  /**
   * A game is left once, however often the player asks while the kernel is slow.
   * @param {Intent} intent
   */
  function leaving(intent) {
    const { game } = state.view;
    return () => (state.view.game === game ? intent : undefined);
  }

  return {
    undo: () => channel.send({ type: "undo" }),
    redo: () => channel.send({ type: "redo" }),
    restart: () => channel.send({ type: "restart" }),
    /**
     * With no number, the deal is a random one.
     * @type {(number?: string, rules?: string, answered?: (refused?: string) => void) => void}
     */
    newDeal: (number = "", rules = state.view.rules, answered = undefined) =>
      channel.submit({ read: leaving({ type: "newDeal", number, rules }), answered }),
    /** @param {number} game one of `view.earlier` */
    returnTo: (game) => channel.submit({ read: leaving({ type: "return", game }) }),

    /** @param {number} node */
    goTo: (node) => channel.send({ type: "goto", node }),
    goToEnd: () => channel.submit({ read: () => ({ type: "seek", to: state.view.length }) }),

    /** @param {"hint" | "why" | "solution" | "deal"} question */
    ask: (question) => channel.send({ type: "ask", question }),
    toggleChances: () =>
      channel.submit({ read: () => ({ type: "chances", live: !state.chancesAreLive }) }),

    /** @type {(node: number, text: string) => void} */
    comment: (node, text) => edit({ type: "comment", node, text }, `comment${node}`),
    /** @type {(node: number, mark: string) => void} */
    mark: (node, mark) => edit({ type: "mark", node, mark }),
    /** @param {number} node */
    promote: (node) => edit({ type: "promote", node }),
    /** @param {number} node */
    delete: (node) => edit({ type: "delete", node }),
  };
}
