/** @import { Engine } from "./engine.js" */
/** @import { GridSolveOptions, GridResult, Point } from "./types.js" */
/** @typedef {(start: Point, goal: Point | readonly Point[], options?: GridSolveOptions) => GridResult} Solve */

/** The memory of one agent's searches. It learns of the grid's edits by itself, and begins anew for another goal. */
export class Replanner {
  #solve;

  /** @internal @param {Engine} engine @param {number} slot @param {Solve} solve */
  constructor(engine, slot, solve) {
    this.#solve = solve;
    engine.registry.register(this, { freeReplanner: slot });
  }

  /**
   * The grid's `solve` by D* Lite or a new search, whichever is faster. The algorithm "dstar-lite" insists on the first.
   * @param {Point} start @param {Point | readonly Point[]} goal @param {GridSolveOptions} [options] @returns {GridResult}
   */
  solve(start, goal, options) {
    return this.#solve(start, goal, options);
  }
}
