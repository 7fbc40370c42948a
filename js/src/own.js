// Searches of a space of your own. The arguments are in the same order as in Rust and in Python.

import { brief, plain } from "./engine.js";
import { OWN_FIELDS, countOf, pathResult } from "./result.js";
import { Search } from "./search.js";
import { Space } from "./space.js";

/** @import { Algorithm, AllOptimalOptions, AllOptimalResult, Heuristic, OwnOptions, PathResult, Slice, Successors } from "./types.js" */
/** @import { Blind, Guided } from "./types.js" */

const BLIND = ["bfs", "dfs", "iddfs", "random", "ucs", "dijkstra"];

/**
 * The space, and what the module must know of it.
 * @template S
 * @param {S} start @param {Successors<S>} successors @param {Heuristic<S>} heuristic
 * @param {(state: S) => boolean} isGoal @param {OwnOptions<S>} [options]
 */
function pose(start, successors, heuristic, isGoal, options = {}) {
  const { key, score, predecessors, goals, backwardHeuristic, ...rest } = options;
  const callbacks = { successors, isGoal, heuristic, key, score, predecessors, backwardHeuristic };
  Object.entries(callbacks).forEach(([name, callback], at) => {
    if (typeof callback !== "function" && (at < 2 || (callback ?? null) !== null))
      throw new TypeError(`${name} must be a function, and not ${brief(callback)}`);
  });
  if (rest.algorithm === "bidirectional" && !(goals && predecessors))
    throw new RangeError(
      "bidirectional search needs goals and predecessors, which in an undirected space is successors",
    );
  const space = new Space(successors, heuristic, isGoal, options);
  space.numberOf(start);
  const hasHeuristic = Boolean(heuristic) && !BLIND.includes(rest.algorithm ?? "");
  const parts = {
    hasHeuristic,
    hasBackwardHeuristic: Boolean(backwardHeuristic),
    goals: goals && predecessors && [...goals].map((goal) => space.numberOf(goal)),
  };
  const fields = plain(rest);
  if ("heuristic" in fields) throw new TypeError("the heuristic is the third argument, and no option");
  if (hasHeuristic) fields.heuristic = heuristic?.name || "heuristic";
  if (score) fields.score = score.name || "score";
  return { space, question: [parts, fields] };
}

/** @template S @param {Space<S>} space @param {() => any[]} call @returns {PathResult<S>} */
function read(space, call) {
  const reply = space.during(call);
  const path = [];
  for (const number of space.engine.words()) path.push(space.states[number]);
  return pathResult(reply, path);
}

/**
 * By A*, or by the `algorithm` that is named.
 * @template S
 * @param {S} start @param {Successors<S>} successors @param {Heuristic<S>} heuristic
 * @param {(state: S) => boolean} isGoal @param {OwnOptions<S>} [options]
 * @returns {PathResult<S>}
 */
export function search(start, successors, heuristic, isGoal, options) {
  const { space, question } = pose(start, successors, heuristic, isGoal, options);
  return read(space, () => space.engine.call({ solve: question }));
}

/**
 * The same, spread over many calls.
 * @template S
 * @param {S} start @param {Successors<S>} successors @param {Heuristic<S>} heuristic
 * @param {(state: S) => boolean} isGoal @param {Omit<OwnOptions<S>, keyof Slice>} [options]
 * @returns {Search<PathResult<S>>}
 */
export function searchInSlices(start, successors, heuristic, isGoal, options) {
  const { space, question } = pose(start, successors, heuristic, isGoal, options);
  const slot = space.during(() => space.engine.call({ search: question }));
  return new Search(space.engine, slot, (call) => read(space, call));
}

/**
 * Counts the cheapest paths, and lists as many as the option `paths` asks for. A path has no state twice, and ends at its first
 * goal. With a heuristic, only a `claim` makes the result `optimal`: without one, paths may be missed.
 * @template S
 * @param {S} start @param {Successors<S>} successors @param {Heuristic<S>} heuristic
 * @param {(state: S) => boolean} isGoal @param {AllOptimalOptions<S>} [options]
 * @returns {AllOptimalResult<S>}
 */
export function allOptimal(start, successors, heuristic, isGoal, options) {
  const { space, question } = pose(start, successors, heuristic, isGoal, options);
  const reply = space.during(() => space.engine.call({ allOptimal: question }));
  const [count, lengths] = reply[OWN_FIELDS];
  const states = Array.from(space.engine.words(), (number) => space.states[number]);
  let end = 0;
  const paths = lengths.map((/** @type {number} */ length) => states.slice(end, (end += length)));
  return { ...pathResult(reply, paths[0] ?? []), count: countOf(count), paths };
}

/** @param {Algorithm} algorithm @returns {Guided} */
function guided(algorithm) {
  return (start, successors, heuristic, isGoal, options) => {
    if (options && "algorithm" in options) throw new TypeError(`${algorithm} takes no option algorithm; search does`);
    return search(start, successors, heuristic, isGoal, { ...options, algorithm });
  };
}

/** @param {Algorithm} algorithm @returns {Blind} */
function blind(algorithm) {
  return (start, successors, isGoal, options) => guided(algorithm)(start, successors, null, isGoal, options);
}

/** A*. With an admissible heuristic, and your `claim` that it is, the path is proved cheapest. */
export const astar = /* @__PURE__ */ guided("astar");
/** Greedy best-first search. */
export const greedy = /* @__PURE__ */ guided("greedy");
/** IDA*. It keeps no nodes, but each state that it meets keeps its number. */
export const idastar = /* @__PURE__ */ guided("idastar");
/** Beam search, of `beamWidth` nodes in a layer. */
export const beam = /* @__PURE__ */ guided("beam");
/** Hill climbing, perhaps with `lookahead`. */
export const hillClimb = /* @__PURE__ */ guided("hill-climb");
/** Anytime weighted A*: the best path found within the limits. */
export const anytime = /* @__PURE__ */ guided("anytime");
/** Optimal search from both ends. It needs `goals` and `predecessors`. */
export const bidirectional = /* @__PURE__ */ guided("bidirectional");
/** Breadth-first search: the fewest steps. */
export const bfs = /* @__PURE__ */ blind("bfs");
/** Depth-first search. */
export const dfs = /* @__PURE__ */ blind("dfs");
/** Iterative deepening. */
export const iddfs = /* @__PURE__ */ blind("iddfs");
/** Uniform-cost search: a cheapest path. */
export const ucs = /* @__PURE__ */ blind("ucs");
/** The same as `ucs`. */
export const dijkstra = ucs;
/** Seeded random search. */
export const randomSearch = /* @__PURE__ */ blind("random");
