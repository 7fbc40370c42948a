import { brief, lazyEngine, plain } from "./engine.js";
import module from "./modules/tiles.js";
import { OWN_FIELDS, countOf, result } from "./result.js";

/** @import { Board, BoardOptions, Limits, Size, TilesOptions, TilesResult, Verification } from "./types.js" */

const currentEngine = /* @__PURE__ */ lazyEngine(module);

/** @param {any} board @param {string} name */
function written(board, name) {
  if (typeof board === "string") return board;
  const isList = (/** @type {any} */ value) => Array.isArray(value) || ArrayBuffer.isView(value);
  const rows = isList(board?.[0]) ? board : [board];
  if (!Array.isArray(rows) || !rows.every((row) => isList(row) && Object.values(row).every(Number.isInteger)))
    throw new TypeError(`${name} must be text, rows of whole numbers or one row of them, and not ${brief(board)}`);
  return rows.map((row) => row.join(" ")).join("/");
}

/** @param {any} size */
function sizeText(size) {
  return typeof size === "number" ? `${size}x${size}` : Array.isArray(size) ? size.join("x") : String(size);
}

/** @param {BoardOptions} [options] */
function boardOptions(options) {
  const fields = plain(options);
  fields.goal &&= written(fields.goal, "goal");
  fields.size &&= sizeText(fields.size);
  return fields;
}

/**
 * A proved shortest solution, or what the `algorithm` that is named finds. Above 16 cells, it is the best that is found
 * within `timeLimit` or else 10 s. Tables are built as they pay, and serve later calls.
 * @param {Board} board @param {TilesOptions} [options] @returns {TilesResult}
 */
export function solve(board, options) {
  const reply = currentEngine().call({ solve: [written(board, "a board"), boardOptions(options)] });
  const [moves, straightRuns, partial, read, goal, solutions, listed] = reply[OWN_FIELDS];
  return { ...result(reply), moves, straightRuns, partial, board: read, goal, solutions: countOf(solutions), listed };
}

/**
 * Whether the moves solve the board, and whether they are the fewest where that is quick to prove.
 * @param {Board} board @param {string | readonly (string | number)[]} moves
 * @param {BoardOptions & Pick<TilesOptions, "metric"> & { notation?: string }} [options] @returns {Verification}
 */
export function verify(board, moves, options) {
  const text = Array.isArray(moves) ? moves.join(" ") : moves;
  if (typeof text !== "string") throw new TypeError(`moves must be text or an array, and not ${brief(moves)}`);
  const found = currentEngine().call({ verify: [written(board, "a board"), text, boardOptions(options)] });
  const camelCase = (/** @type {string} */ name) => name.replace(/_(.)/g, (_, letter) => letter.toUpperCase());
  return /** @type {any} */ (
    Object.fromEntries(Object.entries(found).map(([name, value]) => [camelCase(name), value]))
  );
}

/**
 * A board that can be solved, as rows. With `moves`, its shortest solution has just that many.
 * @param {Size} size @param {Limits & { goal?: Board, moves?: number, seed?: number }} [options] @returns {number[][]}
 */
export function scramble(size, options) {
  const seed = Math.floor(Math.random() * 2 ** 53);
  /** @type {string} */
  const text = currentEngine().call({ scramble: [sizeText(size), seed, boardOptions(options)] });
  return text.split("/").map((row) => row.split(" ").map(Number));
}
