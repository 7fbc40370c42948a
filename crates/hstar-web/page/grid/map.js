// A map that can be edited. Cells are numbered row by row.

/** @import { GridShape, Pair } from "../types.js" */

export const WALL = 0;
export const MOST_CELLS = 1 << 21;

export class GridMap {
  /** It rises with each edit of a cell. */
  version = 0;

  /** @param {GridShape} shape */
  constructor({ width, height, runs, start, goal }) {
    const fits = (/** @type {Pair} */ [x, y]) => x >= 0 && x < width && y >= 0 && y < height;
    if (!(width * height <= MOST_CELLS && fits(start) && fits(goal))) throw new RangeError("this is not a map");
    this.width = width;
    this.height = height;
    this.costs = new Float64Array(width * height);
    runs.reduce((at, [cost, count]) => (this.costs.fill(cost, at, at + count), at + count), 0);
    this.start = this.cell(start);
    this.goal = this.cell(goal);
  }

  /** @param {Pair} point */
  cell([x, y]) {
    return y * this.width + x;
  }

  /** @param {number} cell @returns {Pair} */
  point(cell) {
    return [cell % this.width, Math.floor(cell / this.width)];
  }

  /** The ends cannot be walled over. Tells whether anything changed. @param {number} cell @param {number} cost */
  paint(cell, cost) {
    if (this.costs[cell] === cost || (cost === WALL && (cell === this.start || cell === this.goal))) return false;
    this.costs[cell] = cost;
    this.version++;
    return true;
  }

  /** Tells whether it moved. @param {"start" | "goal"} end @param {number} cell */
  place(end, cell) {
    if (this.costs[cell] === WALL || cell === this.start || cell === this.goal) return false;
    this[end] = cell;
    return true;
  }

  /** The cells of a straight stroke, without the first. @param {number} from @param {number} to */
  stroke(from, to) {
    const [[x, y], [endX, endY]] = [this.point(from), this.point(to)];
    const steps = Math.max(Math.abs(endX - x), Math.abs(endY - y));
    return Array.from({ length: steps }, (_, at) =>
      this.cell([Math.round(x + ((endX - x) * (at + 1)) / steps), Math.round(y + ((endY - y) * (at + 1)) / steps)]),
    );
  }

  /** @returns {GridShape} */
  shape() {
    /** @type {Pair[]} */
    const runs = [];
    for (const cost of this.costs) {
      const last = runs[runs.length - 1];
      if (last?.[0] === cost) last[1]++;
      else runs.push([cost, 1]);
    }
    return { width: this.width, height: this.height, runs, start: this.point(this.start), goal: this.point(this.goal) };
  }
}
