import { brief, bytesOf, floatsOf, lazyEngine, plain } from "./engine.js";
import { GridField } from "./grid-field.js";
import module from "./modules/grid.js";
import { allChecked, checked } from "./point.js";
import { Replanner } from "./replanner.js";
import { OWN_FIELDS, pathResult } from "./result.js";
import { Search } from "./search.js";

/** @import { Content, Slice } from "./types.js" */
/** @typedef {import("./types.js").GridFieldOptions} GridFieldOptions */
/** @typedef {import("./types.js").GridSolveOptions} GridSolveOptions */
/** @typedef {import("./types.js").GridResult} GridResult */
/** @typedef {import("./types.js").GridOptions} GridOptions */
/** @typedef {import("./types.js").Point} Point */

const currentEngine = /* @__PURE__ */ lazyEngine(module);
/** In the place of a width, it makes the constructor read a file. @type {any} */
const FILE = {};

/** @param {GridOptions} [options] @param {unknown} [costs] */
function mapOptions(options, costs) {
  const fields = plain(options);
  if (costs instanceof Float32Array && typeof fields.wall === "number") fields.wall = Math.fround(fields.wall);
  if (fields.legend instanceof Object)
    fields.legend = String(
      (fields.legend instanceof Map ? [...fields.legend] : Object.entries(fields.legend)).map((pair) => pair.join("=")),
    );
  if (typeof fields.layer === "number") fields.layer = String(fields.layer);
  return fields;
}

/** A map of cells, each with a cost to enter it. */
export class Grid {
  /** @readonly @type {number} */
  width;
  /** @readonly @type {number} */
  height;
  /** The cell that a drawing or a file marks as the start. @readonly @type {Point | null} */
  start;
  /** Those that it marks as goals. @readonly @type {Point[]} */
  goals;
  /** What was assumed in reading it. @readonly @type {string[]} */
  notes;
  #engine = currentEngine();
  /** @type {number} */
  #slot;
  /** What its numbers have meant. */
  #meanings;

  /**
   * @param {number} width @param {number} height
   * @param {ArrayLike<number> | null} [costs] row by row, and 1 each by default. Infinity, NaN and negative numbers are
   * walls. They are copied.
   * @param {GridOptions} [options]
   */
  constructor(width, height, costs, options) {
    const reply =
      width === FILE
        ? this.#engine.call({ read: mapOptions(options) }, /** @type {Uint8Array} */ (costs))
        : this.#build(width, height, costs, options);
    [this.#slot, [this.width, this.height], this.start, this.goals, this.notes] = reply;
    this.#meanings = { wall: options?.wall, legend: options?.legend };
    this.#engine.registry.register(this, { free: this.#slot });
  }

  /** @param {number} width @param {number} height @param {ArrayLike<number> | null} [costs] @param {GridOptions} [options] */
  #build(width, height, costs, options) {
    if (!Number.isInteger(width) || !Number.isInteger(height))
      throw new TypeError("a grid takes a width, a height and costs, such as rows.flat(); Grid.parse takes text");
    if (!(width > 0 && height > 0 && width * height <= 2 ** 26))
      throw new RangeError(`a grid must have from 1 to 2**26 cells, and this is ${width}x${height}`);
    const numbers = costs ? floatsOf(costs, "costs") : new Float64Array(width * height).fill(1);
    if (numbers.length !== width * height)
      throw new RangeError(
        `a grid of ${width}x${height} needs ${width * height} costs, and there are ${numbers.length}`,
      );
    return this.#engine.call({ new: [width, height, mapOptions(options, costs)] }, new Uint8Array(numbers.buffer));
  }

  /**
   * Reads a drawing, with # for a wall, a dot for the floor, 1 to 9 for costs, S and G; or a file of any map that the
   * command reads, but for ROS.
   * @param {Content} content @param {GridOptions} [options]
   */
  static parse(content, options) {
    return new Grid(FILE, 0, bytesOf(content, "a map"), options);
  }

  /**
   * A cheapest path to the goal, or to any of several; or what the `algorithm` that is named finds.
   * @param {Point} start @param {Point | readonly Point[]} goal @param {GridSolveOptions} [options]
   */
  solve(start, goal, options) {
    return this.#result(this.#engine.call({ solve: this.#query(start, goal, options) }));
  }

  /**
   * The same in slices, as over the frames of a game. It keeps the map as it is now.
   * @param {Point} start @param {Point | readonly Point[]} goal @param {Omit<GridSolveOptions, keyof Slice>} [options]
   * @returns {Search<GridResult>}
   */
  search(start, goal, options) {
    const slot = this.#engine.call({ search: this.#query(start, goal, options) });
    return new Search(this.#engine, slot, (call) => this.#result(call()));
  }

  /**
   * The least cost from the nearest source to each cell. With `to` and no source, from each cell to the nearest goal;
   * with both, the corridor of near-best paths. With `costLimit` it is a unit's range.
   * @param {Point | readonly Point[] | null} source @param {GridFieldOptions} [options]
   */
  field(source, options) {
    const { to, ...rest } = /** @type {GridFieldOptions} */ (plain(options));
    const sources = source === null ? [] : allChecked(source, "a source");
    const goals = to === undefined || to === null ? [] : allChecked(to, "a goal");
    const engine = this.#engine;
    /** @type {number | undefined} */
    let kept;
    // Few fields are ever mended, so the module keeps one only from the first time.
    const mend = () => {
      if (kept !== undefined) return { reply: engine.call({ mend: [this.#slot, kept] }), data: engine.data };
      const whole = { ...rest, timeLimit: null, nodeLimit: null };
      const reply = engine.call({ field: [this.#slot, sources, goals, whole, true] });
      engine.registry.register(mend, { freeField: (kept = reply.at(-1)) });
      return { reply, data: engine.data };
    };
    const reply = engine.call({ field: [this.#slot, sources, goals, rest, false] });
    return new GridField(this, sources, goals, { reply, data: engine.data }, mend);
  }

  /** For one agent, whose searches after moves and edits may then start from its last. */
  replanner() {
    const slot = this.#engine.call({ replanner: this.#slot });
    return new Replanner(this.#engine, slot, (start, goal, options) =>
      this.#result(this.#engine.call({ replan: [slot, this.#query(start, goal, options)] })),
    );
  }

  /**
   * Spends some time now on tables that make each later `solve` faster. The first query after edits mends them. With
   * `live`, it makes only those that last through edits.
   * @param {{ live?: boolean }} [options]
   */
  prepare(options) {
    this.#engine.call({ prepare: [this.#slot, plain(options)] });
    return this;
  }

  /**
   * Whether the straight line between two cells' centres enters no wall; between their corners, with `endsAt`.
   * @param {Point} start @param {Point} goal @returns {boolean}
   */
  hasLineOfSight(start, goal) {
    return this.#engine.call({ sight: [this.#slot, checked(start, "the start"), checked(goal, "the goal")] });
  }

  /** What it costs to enter the cell; Infinity for a wall. @param {Point} cell @returns {number} */
  cost(cell) {
    return this.#engine.call({ cost: [this.#slot, checked(cell, "a cell")] }) ?? Infinity;
  }

  /** A copy of all the costs, row by row. */
  costs() {
    this.#engine.call({ costs: this.#slot });
    return new Float64Array(this.#engine.data.slice().buffer);
  }

  /** Frees the cell if it is a wall, and gives it a cost above 0. Infinity makes a wall. @param {Point} cell */
  setCost(cell, cost = 1) {
    if (typeof cost !== "number") throw new TypeError(`a cost must be a number, and not ${brief(cost)}`);
    if (!(cost > 0)) throw new RangeError(`a cost must be above 0, and not ${cost}; setWall makes a wall`);
    this.#engine.call({ setCost: [this.#slot, checked(cell, "a cell"), cost] });
  }

  /** @param {Point} cell */
  setWall(cell) {
    this.setCost(cell, Infinity);
  }

  /**
   * Lays a rectangle of costs on the grid. If it is refused, nothing changes. They are read with the grid's own `wall`
   * and `legend`, unless `options` are given.
   * @param {Point} topLeft @param {number} width @param {ArrayLike<number>} costs row by row @param {Pick<GridOptions, "wall" | "legend">} [options]
   */
  patch(topLeft, width, costs, options = this.#meanings) {
    const numbers = floatsOf(costs, "costs");
    if (!Number.isInteger(width)) throw new TypeError("a patch takes its top left cell, its width and its costs");
    if (!(width > 0 && numbers.length > 0 && numbers.length % width === 0))
      throw new RangeError(`a patch must have whole rows, and this is ${width} wide with ${numbers.length} costs`);
    const question = [this.#slot, checked(topLeft, "a cell"), width, mapOptions(options, costs)];
    this.#engine.call({ patch: question }, new Uint8Array(numbers.buffer));
  }

  /** @param {Point} start @param {Point | readonly Point[]} goal @param {GridSolveOptions} [options] */
  #query(start, goal, options) {
    return [this.#slot, checked(start, "the start"), allChecked(goal, "the goal"), plain(options)];
  }

  /** @param {any[]} reply @returns {GridResult} */
  #result(reply) {
    if (reply[OWN_FIELDS]) return Object.assign(pathResult(reply, reply[OWN_FIELDS]), { array: null });
    const array = this.#engine.words();
    /** @type {[number, number][]} */
    const cells = [];
    for (let at = 0; at < array.length; at += 2) cells.push([array[at] | 0, array[at + 1] | 0]);
    const found = /** @type {GridResult} */ (pathResult(reply, cells));
    found.array = found.path && array;
    return found;
  }
}
