import { brief, bytesOf, floatsOf, lazyEngine, plain } from "./engine.js";
import { describe, joined, nameOf } from "./gather.js";
import { GraphField } from "./graph-field.js";
import module from "./modules/graph.js";
import { OWN_FIELDS, countOf, pathResult } from "./result.js";
import { Search } from "./search.js";

/** @import { Content, Edge, EdgeArrays, FormulaOptions, GraphFieldOptions, GraphFileOptions, GraphOptions } from "./types.js" */
/** @import { GraphResult, Limits, Node, Nodes, Point, GraphSolveOptions, Slice } from "./types.js" */

const currentEngine = /* @__PURE__ */ lazyEngine(module);

/** A question for the module, in the place of the constructor's edges. */
class Source {
  /** @param {object} question @param {Uint8Array} [data] */
  constructor(question, data) {
    this.question = question;
    this.data = data;
  }
}

/** @param {unknown} nodes one, or an iterable of them */
function namesOf(nodes) {
  return typeof nodes === "object" && nodes !== null && Symbol.iterator in nodes
    ? Array.from(/** @type {Iterable<unknown>} */ (nodes), nameOf)
    : [nameOf(nodes)];
}

/** One cost stands for as many as are needed. @param {number | ArrayLike<number>} costs @param {number} count */
function costsOf(costs, count) {
  const numbers = typeof costs === "number" ? new Float64Array(count).fill(costs) : floatsOf(costs, "costs");
  if (numbers.length !== count) throw new RangeError(`there are ${numbers.length} costs for ${count} edges`);
  return numbers;
}

/**
 * Nodes, and edges with costs.
 * @template {Node} [N=number]
 */
export class Graph {
  /** @readonly @type {readonly N[]} */
  nodes;
  /** @readonly @type {number} */
  edgeCount;
  /** What was assumed in reading it. @readonly @type {string[]} */
  notes;
  #engine = currentEngine();
  /** @type {number} */
  #slot;

  /**
   * @param {Iterable<readonly [from: N, to: N, cost?: number]> | EdgeArrays} edges an edge with no cost costs 1
   * @param {GraphOptions<N>} [options]
   */
  constructor(edges, options) {
    const { nodes, question, data } = edges instanceof Source ? { ...edges, nodes: null } : describe(edges, options);
    const [slot, names, edgeCount, notes] = this.#engine.call(question, data);
    this.nodes = Object.freeze(nodes ?? names);
    this.edgeCount = edgeCount;
    this.notes = notes;
    this.#slot = slot;
    this.#engine.registry.register(this, { free: slot });
  }

  /**
   * Reads a file of any graph that the command reads, or what `toBytes` gave. Its nodes are strings, and a query may give their labels.
   * @param {Content} content @param {GraphFileOptions} [options] @returns {Graph<string>}
   */
  static parse(content, options) {
    const { coordinates, estimates, ...rest } = plain(options);
    const tables = Object.entries({ coordinates, estimates }).map(([name, file]) =>
      file ? bytesOf(/** @type {Content} */ (file), name) : null,
    );
    if (typeof rest.graph === "number") rest.graph = String(rest.graph);
    const data = joined([bytesOf(content, "a graph"), ...tables.map((table) => table ?? [])], Uint8Array);
    return new Graph(/** @type {any} */ (new Source({ read: [tables.map((table) => table?.length), rest] }, data)));
  }

  /** A graph from a textbook, with its estimates. @param {"romania" | "luger"} name @returns {Graph<string>} */
  static example(name) {
    return new Graph(/** @type {any} */ (new Source({ example: String(name) })));
  }

  /** A cheapest route to the goal or the nearest of several, or what the `algorithm` that is named finds. @param {Node} start @param {Nodes} goal @param {GraphSolveOptions} [options] */
  solve(start, goal, options) {
    const { via, ...rest } = plain(options);
    return this.#result(
      this.#engine.call({ solve: [this.#slot, nameOf(start), namesOf(via ?? []), namesOf(goal), rest] }),
    );
  }

  /**
   * The same in slices, by A* unless another algorithm is named.
   * @param {Node} start @param {Nodes} goal @param {Omit<FormulaOptions, keyof Slice>} [options] @returns {Search<GraphResult<N>>}
   */
  search(start, goal, options) {
    const slot = this.#engine.call({ search: [this.#slot, nameOf(start), namesOf(goal), plain(options)] });
    return new Search(this.#engine, slot, (call) => this.#result(call()));
  }

  /**
   * The least cost from the nearest source to each node, or with null and the option `to`, from each node to the nearest goal.
   * @param {Nodes | null} source @param {GraphFieldOptions} [options] @returns {GraphField<N>}
   */
  field(source, options) {
    const { to, ...rest } = plain(options);
    const sources = namesOf(source ?? []);
    const reply = this.#engine.call({ field: [this.#slot, sources, namesOf(to ?? []), rest] });
    const { buffer } = this.#engine.data.slice();
    const numberOf = (/** @type {Node} */ node) => this.#engine.call({ number: [this.#slot, nameOf(node)] });
    return new GraphField(this.nodes, numberOf, sources.length > 0, reply, buffer);
  }

  /**
   * A row for each source, with its least cost to each target, or to each source. That is Infinity where there is no
   * route within `costLimit`, and NaN where another limit has left it unknown.
   * @param {Nodes} sources @param {Nodes | null} [targets] @param {Limits} [limits]
   */
  matrix(sources, targets, limits) {
    const rows = namesOf(sources);
    const columns = namesOf(targets ?? rows);
    this.#engine.call({ matrix: [this.#slot, rows, columns, plain(limits)] });
    const costs = new Float64Array(this.#engine.data.slice().buffer);
    return rows.map((_, row) => costs.subarray(row * columns.length, (row + 1) * columns.length));
  }

  /**
   * The node that is nearest to [x, y], or on the globe to [longitude, latitude]. There the distance is in metres.
   * @param {Point} point @returns {{ node: N, distance: number, notes: string[] }}
   */
  nearest(point) {
    if (point?.length !== 2 || !Array.from(point).every(Number.isFinite))
      throw new TypeError(`a point is two numbers, and not ${brief(point)}`);
    const [number, distance, notes] = this.#engine.call({ nearest: [this.#slot, Array.from(point)] });
    return { node: this.nodes[number], distance, notes };
  }

  /**
   * Sets what it costs to go from one node straight to another. Infinity closes the way. It changes each of parallel
   * edges, and a two-way edge in both directions. With arrays it makes many changes, or if one is refused, none.
   * @param {Nodes} from @param {Nodes} to @param {number | ArrayLike<number>} cost
   */
  setCost(from, to, cost) {
    const starts = namesOf(from);
    const ends = namesOf(to);
    if (starts.length !== ends.length) throw new RangeError("from and to must be of one length");
    const costs = new Uint8Array(costsOf(cost, starts.length).buffer);
    this.#note(this.#engine.call({ setCost: [this.#slot, starts, ends] }, costs));
  }

  /** Sets the costs of all edges, or of those with these numbers. @param {number | ArrayLike<number>} costs @param {ArrayLike<number>} [edges] */
  setCosts(costs, edges) {
    const numbers = edges && floatsOf(edges, "edges");
    numbers?.forEach((edge) => this.#checkEdge(edge));
    const changes = new Float64Array(2 * (numbers?.length ?? this.edgeCount));
    costsOf(costs, changes.length / 2).forEach((cost, at) => {
      changes[2 * at] = numbers?.[at] ?? at;
      changes[2 * at + 1] = cost;
    });
    this.#note(this.#engine.call({ setCosts: this.#slot }, new Uint8Array(changes.buffer)));
  }

  /** All edges in the order in which they were given, at their present costs. */
  edges() {
    return this.#edges(0, this.edgeCount);
  }

  /** The one at this place among those. A route names its edges so. @param {number} number */
  edge(number) {
    this.#checkEdge(number);
    return this.#edges(number, number + 1)[0];
  }

  /** @param {number} edge */
  #checkEdge(edge) {
    if (!(Number.isInteger(edge) && edge >= 0 && edge < this.edgeCount))
      throw new RangeError(`there is no edge number ${brief(edge)}: the graph has ${this.edgeCount}, numbered from 0`);
  }

  /** @param {number} first @param {number} end @returns {Edge<N>[]} */
  #edges(first, end) {
    return this.#engine
      .call({ edges: [this.#slot, first, end] })
      .map((/** @type {any[]} */ [from, to, cost, twoWay, id]) => ({
        from: this.nodes[from],
        to: this.nodes[to],
        cost: cost ?? Infinity,
        twoWay,
        id,
      }));
  }

  /**
   * Spends some time now on a contraction hierarchy, which makes later queries much faster. Changes of cost keep one
   * that is `live`, and the first change turns any other into that. If the graph can have none, `notes` tells why.
   * @param {{ live?: boolean }} [options]
   */
  prepare(options) {
    this.#note(this.#engine.call({ prepare: [this.#slot, plain(options)] }));
    return this;
  }

  /** @param {string | null} warning */
  #note(warning) {
    if (warning && !this.notes.includes(warning)) this.notes.push(warning);
  }

  /** The graph with its preparation and its present costs, for `Graph.parse` or the command. It has no estimates. */
  toBytes() {
    this.#engine.call({ bytes: this.#slot });
    return this.#engine.data.slice();
  }

  /** @param {any[]} reply @returns {GraphResult<N>} */
  #result(reply) {
    const [length, routes, count] = reply[OWN_FIELDS];
    const words = this.#engine.words();
    /** @param {Iterable<number>} numbers */
    const pathOf = (numbers) => {
      const path = [];
      for (const node of numbers) path.push(this.nodes[node]);
      return path;
    };
    const found = /** @type {any} */ (pathResult(reply, pathOf(words.subarray(0, length))));
    found.edges = found.path && words.subarray(length);
    found.routes =
      routes?.map((/** @type {any[]} */ [cost, nodes, edges]) => ({
        cost,
        path: pathOf(nodes),
        edges: Uint32Array.from(edges),
      })) ?? null;
    found.count = countOf(count);
    return found;
  }
}
