/**
 * The shapes of the state that Python sends. Cards are named as in the notation: "TD".
 *
 * @typedef {object} Art
 * @property {string} sprite the whole deck, as one SVG image
 * @property {string} fourColourStyles CSS for the sprite
 * @property {number} watermark its column in the sprite
 * @property {number} back its column, which is the last
 * @property {[number, number]} card
 * @property {[number, number]} cell
 *
 * @typedef {[x: number, y: number, turn: number, scale: number]} Spot
 *
 * @typedef {object} Layout
 * @property {string} fans cards joined by spaces, fans by bars
 * @property {Record<string, Spot[]>} spreads by the length of a fan
 * @property {string[]} [arrows]
 * @property {string[]} [highlights]
 *
 * @typedef {number | "up"} Target a fan, counted from 0, or the foundations
 * @typedef {{move: string, to: Target, draw: boolean}} Destination
 *
 * @typedef {object} Moment a game at one of its nodes
 * @property {number} rev the revision: it goes up by one for each position shown
 * @property {number} game tells this game from earlier ones
 * @property {string} name as in "deal 13"
 * @property {string} title the writer's own, if any
 * @property {string} rules
 * @property {Setup["rules"]} house the house rules that this board has played by
 * @property {number} node the id of the current node
 * @property {number} tip the id of the last node of its line
 * @property {number} newest the id of the last node that was added to the tree
 * @property {number} ply how many moves lead to it
 * @property {number} length how many moves its whole line has
 * @property {number} redeals how many are left
 * @property {boolean} hasRedeals whether these rules have any
 * @property {string} whyNoRedeal the rules' reason; empty if a redeal is allowed
 * @property {string} whyNoOdds empty if the chance to win can be worked out
 * @property {Record<string, Destination[]>} moves by card; a move up comes first
 * @property {string} status "playing", "stuck", "won" or "lost"
 * @property {boolean} isOwnWin whether it is won with no move of the solver's
 * @property {string} stateOfPlay the status as a sentence, for the message line's summary
 * @property {string} said what has just happened, for a screen reader
 * @property {string} notice news of the autosave file
 * @property {{game: number, name: string, rules: string, ply: number}[]} earlier latest first
 * @property {{node: number, name: string} | null} deleted the moves that can be brought back next
 * @property {ListedMoves} added what the move list has gained since it was last sent
 *
 * @typedef {Layout & Moment} View
 *
 * @typedef {[id: number, parent: number, move: string, mark: string, comment: string, bySolver: boolean]} Row
 * @typedef {{nodes: Row[], code: string}} ListedMoves nodes, and Python code that rebuilds them
 *
 * @typedef {object} Advice
 * @property {number} [rev] the position that it is about
 * @property {string} [text]
 * @property {string[]} [arrows]
 * @property {string[]} [highlights]
 * @property {string[]} [dimmed]
 * @property {{win: number, text: string, figures: Record<string, string[]>, best: string[]}} [chance]
 *
 * @typedef {object} Setup
 * @property {Art} art
 * @property {Record<string, {differs: string, brief: string[]}>} rules
 * @property {string} namesClash
 * @property {boolean} readOnly
 * @property {string} footnote where games are kept, if the player needs telling
 * @property {string[]} marks what a move can be marked with: !, ? and their pairs
 *
 * @typedef {{element: HTMLElement, draw(): void}} Part a piece of a board that draws itself
 */
export {};
