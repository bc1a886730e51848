/**
 * The shapes of the state that Python sends. Cards are named as in the notation: "TD".
 *
 * @typedef {object} Art
 * @property {string} definitions
 * @property {Record<string, string>} faces by rank, with @ for the suit
 * @property {Record<string, string>} inks
 * @property {Record<string, string>} fourInks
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
 * @typedef {object} Standing
 * @property {number} rev
 * @property {number} game
 * @property {string} name
 * @property {string} rules
 * @property {number} redeals
 * @property {boolean} canRedeal
 * @property {boolean} hasOdds
 * @property {Record<string, Destination[]>} moves
 * @property {string} status
 * @property {string} standing
 * @property {string} said
 * @property {number} ply
 * @property {number} length
 * @property {{game: number, name: string, ply: number}[]} earlier
 * @property {number} node
 * @property {string} title
 * @property {string} notice
 * @property {Score} added to the score since it was last sent
 *
 * @typedef {[id: number, parent: number, move: string, mark: string, comment: string]} Row
 * @typedef {{nodes: Row[], code: string}} Score
 *
 * @typedef {Layout & Standing} View
 *
 * @typedef {object} Setup
 * @property {Art} art
 * @property {Record<string, {differs: string, brief: string[]}>} rules
 * @property {string} namesClash
 * @property {boolean} readOnly
 * @property {string[]} marks
 *
 * @typedef {{type: string, [key: string]: unknown}} Intent
 *
 * @typedef {object} Model the part of anywidget's model that is used here
 * @property {(key: string) => any} get
 * @property {(event: string, listener: () => void) => void} on
 * @property {(event: string, listener: () => void) => void} off
 * @property {(message: any) => void} send
 * @property {(key: string, value: unknown) => void} [set]
 * @property {() => void} [save_changes]
 */
export {};
