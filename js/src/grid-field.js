import { checked } from "./point.js";

/** @import { Point } from "./types.js" */
/** @typedef {{ reply: any[], data: Uint8Array }} Answer */

/** What each code of a step adds to x and to y. 0 is no step. */
const ACROSS = [0, 0, 0, -1, 1, -1, 1, -1, 1];
const DOWN = [0, -1, 1, 0, 0, -1, -1, 1, 1];

/** The costs, the numbers of their cells unless those are all, and the steps. @param {Answer} answer @returns {[Float64Array<ArrayBuffer>, Uint32Array | null, Uint8Array]} */
function unpacked({ reply, data }) {
  const { buffer } = data.slice();
  const hasCells = reply[6] !== "all";
  const count = buffer.byteLength / (hasCells ? 13 : 9);
  const cells = hasCells ? new Uint32Array(buffer, 8 * count, count) : null;
  return [new Float64Array(buffer, 0, count), cells, new Uint8Array(buffer, buffer.byteLength - count)];
}

/** The least cost between some cells and all others. Later edits to the grid leave it as it is, until `mend`. */
export class GridField {
  /** After "limit", it has the cells whose costs were proved by then. @readonly @type {"solved" | "unsolvable" | "gave-up" | "limit"} */
  status;
  /** @readonly @type {string | null} */
  reason;
  /** How many cells have a cost. @readonly @type {number} */
  reached;
  /** @readonly @type {number | null} */
  maxCost;
  /** For a corridor: what the cheapest path costs. @readonly @type {number | null} */
  leastCost;
  /** @readonly @type {number} */
  seconds;
  #width;
  #height;
  #ends;
  #isFromSources;
  #isCorridor;
  /** Those of all cells, or only of `#cells`. */
  #costs;
  /** A cell's step in the low four bits, and in a corridor its step back toward the source in the high ones. */
  #steps;
  /** In order, if they are few. */
  #cells;
  #mend;

  /** @internal @param {{ width: number, height: number }} grid @param {number[][]} from @param {number[][]} to @param {Answer} answer @param {() => Answer} mend */
  constructor({ width, height }, from, to, answer, mend) {
    [this.status, this.reason, this.reached, this.maxCost, this.leastCost, this.seconds] = answer.reply;
    this.#width = width;
    this.#height = height;
    this.#isFromSources = to.length === 0;
    this.#isCorridor = from.length > 0 && to.length > 0;
    this.#ends = (from.length > 0 ? from : to).map(([x, y]) => y * width + x);
    this.#mend = mend;
    [this.#costs, this.#cells, this.#steps] = unpacked(answer);
  }

  /**
   * Makes it true for the grid as that is now. From the second call on, it works only where the edits bear on it.
   * Read `costs` again afterward: it may be the same array, changed, or another.
   */
  mend() {
    const answer = this.#mend();
    const [status, reason, reached, maxCost, leastCost, seconds, form] = answer.reply;
    const [costs, cells, steps] = unpacked(answer);
    Object.assign(this, { status, reason, reached, maxCost, leastCost, seconds });
    if (form === "changes")
      cells?.forEach((cell, at) => ((this.costs[cell] = costs[at]), (this.#steps[cell] = steps[at])));
    else [this.#costs, this.#cells, this.#steps] = [costs, cells, steps];
    return this;
  }

  /** Row by row, with Infinity for a wall and for a cell that is not reached. */
  get costs() {
    if (this.#cells) {
      const costs = new Float64Array(this.#width * this.#height).fill(Infinity);
      const steps = new Uint8Array(costs.length);
      this.#cells.forEach((cell, at) => ((costs[cell] = this.#costs[at]), (steps[cell] = this.#steps[at])));
      this.#costs = costs;
      this.#steps = steps;
      this.#cells = null;
    }
    return this.#costs;
  }

  /** The cells that are reached, row by row. @returns {[x: number, y: number][]} */
  cells() {
    const reached = this.#cells ?? Array.from(this.#costs.keys()).filter((cell) => this.#costs[cell] < Infinity);
    return Array.from(reached, (cell) => this.#point(cell));
  }

  /** Infinity if it is not reached. @param {Point} cell */
  cost(cell) {
    return this.#costs[this.#place(this.#number(cell))] ?? Infinity;
  }

  /** What the step toward its source or goal adds to x and to y; null there, and if it is not reached. @param {Point} cell @returns {[dx: number, dy: number] | null} */
  direction(cell) {
    const step = this.#steps[this.#place(this.#number(cell))] & 15;
    return step ? [ACROSS[step], DOWN[step]] : null;
  }

  /** A cheapest path from a source to the cell, or from the cell to a goal; in a corridor, through the cell. @param {Point} cell */
  path(cell) {
    if (this.cost(cell) === Infinity) return null;
    const onward = this.#trail(this.#number(cell), 0);
    const cells = this.#isFromSources ? onward.reverse() : this.#trail(onward[0], 4).reverse().concat(onward.slice(1));
    return cells.map((own) => this.#point(own));
  }

  /** The index of the source or goal that is cheapest for the cell, or -1. @param {Point} cell */
  nearestSource(cell) {
    return this.cost(cell) === Infinity
      ? -1
      : this.#ends.indexOf(this.#trail(this.#number(cell), this.#isCorridor ? 4 : 0).pop() ?? -1);
  }

  /** @param {number} cell @param {number} shift */
  #trail(cell, shift) {
    const cells = [cell];
    for (let step; (step = (this.#steps[this.#place(cell)] >> shift) & 15);)
      cells.push((cell += DOWN[step] * this.#width + ACROSS[step]));
    return cells;
  }

  /** @param {Point} cell */
  #number(cell) {
    const [x, y] = checked(cell, "a cell");
    if (x < 0 || y < 0 || x >= this.#width || y >= this.#height) throw new RangeError(`[${x}, ${y}] is off the grid`);
    return y * this.#width + x;
  }

  /** @param {number} cell @returns {[x: number, y: number]} */
  #point(cell) {
    return [cell % this.#width, Math.floor(cell / this.#width)];
  }

  /** Where its cost and its step are, or -1. @param {number} cell */
  #place(cell) {
    if (!this.#cells) return cell;
    let low = 0;
    for (let high = this.#cells.length; low < high;) {
      const middle = (low + high) >> 1;
      if (this.#cells[middle] < cell) low = middle + 1;
      else high = middle;
    }
    return this.#cells[low] === cell ? low : -1;
  }
}
