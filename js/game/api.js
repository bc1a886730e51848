/**
 * What a board's buttons and keys can ask of Python. Moves of cards are in play/hand.js, the redeal
 * in play/redeal.js, and steps along the line in transport.js.
 */

/**
 * @import {Channel} from "../channel.js"
 * @import {MoveNode} from "./tree.js"
 * @import {State} from "./state.js"
 * @import {Intent} from "../types.js"
 * @typedef {ReturnType<typeof makeApi>} Api
 */

const BEYOND_ANY_END = 2 ** 31;

/**
 * @param {State} state
 * @param {Channel} channel
 */
export function makeApi(state, channel) {
  /** @param {Intent} intent an edit names its node, so it holds however the board has changed */
  const edit = (intent) => channel.submit({ read: () => intent, intent, sure: true });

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
    goToEnd: () => channel.send({ type: "seek", to: BEYOND_ANY_END }),

    /** @param {"hint" | "why" | "solution" | "deal"} question */
    ask: (question) => channel.send({ type: "ask", question }),
    review: () => channel.send({ type: "review", action: "open" }),
    toggleChances: () =>
      channel.submit({ read: () => ({ type: "chances", live: !state.chancesAreLive }) }),

    /** @type {(node: number, text: string) => void} */
    comment: (node, text) => channel.sendNote(`comment${node}`, { type: "comment", node, text }),
    /** @type {(node: number, mark: string) => void} */
    mark: (node, mark) => channel.sendNote(`mark${node}`, { type: "mark", node, mark }),
    /** @param {MoveNode} node its notes, with any that are still on their way to the kernel */
    notesOn: ({ id, comment, mark }) => ({
      comment: `${channel.noteIn(`comment${id}`)?.text ?? comment}`,
      mark: `${channel.noteIn(`mark${id}`)?.mark ?? mark}`,
    }),
    /** @param {number} node */
    promote: (node) => edit({ type: "promote", node }),
    /** @param {number} node */
    delete: (node) => edit({ type: "delete", node }),
    /** @param {number} node the one in `view.deleted` */
    restore: (node) => edit({ type: "restore", node }),
  };
}
