/** Where things lie on the table, in the units in which the cards are drawn. */

/** @import {Art, Spot, Target} from "../types.js" */

const MARGIN = 6;
const PILE_STEP = 72;
const STACK_STEP = 84; // from the Redeal stack to the first foundation

/**
 * Six columns, or fewer where six would make the cards too small to read. With four, a phone
 * shows all the fans at once.
 * @param {number} pixels
 */
export function columnsFor(pixels) {
  if (pixels >= 590) return 6;
  if (pixels >= 375) return 4;
  return 3;
}

export class Grid {
  /**
   * @param {Art} art
   * @param {number} columns
   * @param {number} fans
   * @param {boolean} [hasHeader] whether Redeal, and with six columns some words, share the first row
   */
  constructor(art, columns, fans, hasHeader = false) {
    this.card = art.card;
    this.cell = art.cell;
    this.columns = columns;
    this.width = columns * art.cell[0] + 2 * MARGIN;
    this.height = (1 + Math.ceil(fans / columns)) * art.cell[1] + 2 * MARGIN;
    this.aspect = this.width / this.height;
    const spare = this.width - 3 * PILE_STEP - art.card[0];
    /** Of the first foundation. */
    this.left =
      hasHeader && columns === 6 ? spare - 18 : (spare + (hasHeader ? STACK_STEP : 0)) / 2;
  }

  /**
   * @param {number} suit
   * @returns {Spot}
   */
  pile(suit) {
    return [this.left + suit * PILE_STEP + this.card[0] / 2, MARGIN + this.cell[1] / 2, 0, 1];
  }

  /**
   * @param {number} fan
   * @param {Spot} spot within the fan's cell
   * @returns {Spot}
   */
  inFan(fan, [x, y, turn, scale]) {
    const [left, top] = this.fanBox(fan);
    return [left + x, top + y, turn, scale];
  }

  /** @param {number} fan */
  fanBox(fan) {
    const [width, height] = this.cell;
    const row = 1 + Math.floor(fan / this.columns);
    return [MARGIN + (fan % this.columns) * width, MARGIN + row * height, width, height];
  }

  /** @param {number} suit */
  pileBox(suit) {
    const [x, y] = this.pile(suit);
    const [width, height] = this.card;
    return [x - width / 2, y - height / 2, width, height];
  }

  redealBox() {
    const [x, ...rest] = this.pileBox(0);
    return [x - STACK_STEP, ...rest];
  }

  /**
   * The fan at a point, or "up" for the row of the foundations.
   * @param {number} x
   * @param {number} y
   * @returns {Target}
   */
  targetAt(x, y) {
    const row = Math.floor((y - MARGIN) / this.cell[1]);
    const column = Math.floor((x - MARGIN) / this.cell[0]);
    return row < 1 ? "up" : (row - 1) * this.columns + clamp(column, 0, this.columns - 1);
  }

  /**
   * Whether a card that lies at this spot covers a point.
   * @param {Spot} spot
   * @param {number[]} point
   */
  covers([middleX, middleY, turn, scale], [x, y]) {
    const [dx, dy] = [(x - middleX) / scale, (y - middleY) / scale];
    const angle = (turn * Math.PI) / 180;
    const across = dx * Math.cos(angle) + dy * Math.sin(angle);
    const down = dy * Math.cos(angle) - dx * Math.sin(angle);
    return Math.abs(across) <= this.card[0] / 2 && Math.abs(down) <= this.card[1] / 2;
  }

  /**
   * Put an element in a box, by percentages, so that it scales with the table.
   * @param {HTMLElement} element
   * @param {number[]} box
   */
  fit(element, [x, y, width, height]) {
    const [across, down] = [100 / this.width, 100 / this.height];
    element.style.inset = `${y * down}% auto auto ${x * across}%`;
    element.style.width = `${width * across}%`;
    element.style.height = `${height * down}%`;
  }

  /** @param {Spot} spot */
  transform([x, y, turn, scale]) {
    const [across, down] = [(x / this.card[0] - 0.5) * 100, (y / this.card[1] - 0.5) * 100];
    return `translate(${across}%,${down}%) rotate(${turn}deg) scale(${scale})`;
  }
}

/**
 * @param {number} value
 * @param {number} low
 * @param {number} high
 */
export const clamp = (value, low, high) => Math.max(low, Math.min(high, value));
