/** @import { Node } from "./types.js" */

/**
 * The least cost between some nodes and all others. Its arrays are in the order of the graph's `nodes`, and later
 * edits leave them as they are.
 * @template {Node} N
 */
export class GraphField {
  /** After "limit", it has the nodes whose costs were proved by then. @readonly @type {"solved" | "limit"} */
  status;
  /** @readonly @type {string | null} */
  reason;
  /** How many nodes have a cost. @readonly @type {number} */
  reached;
  /** @readonly @type {number | null} */
  maxCost;
  /** @readonly @type {number} */
  seconds;
  /** With Infinity for a node that is not reached. @readonly @type {Float64Array} */
  costs;
  /** The index of the next node toward the source or the goal, or -1. Null with `noPath`. @readonly @type {Int32Array | null} */
  neighbours = null;
  /** The index of the source or goal that is cheapest for the node, or -1. Null with `noPath`. @readonly @type {Int32Array | null} */
  nearestSources = null;
  #nodes;
  #numberOf;
  #isFromSources;

  /** @internal @param {readonly N[]} nodes @param {(node: Node) => number} numberOf @param {boolean} isFromSources @param {any[]} reply @param {ArrayBuffer} buffer */
  constructor(nodes, numberOf, isFromSources, reply, buffer) {
    [this.status, this.reason, this.reached, this.maxCost, this.seconds] = reply;
    this.#nodes = nodes;
    this.#numberOf = numberOf;
    this.#isFromSources = isFromSources;
    this.costs = new Float64Array(buffer, 0, nodes.length);
    if (buffer.byteLength === this.costs.byteLength) return;
    this.neighbours = new Int32Array(buffer, 8 * nodes.length, nodes.length);
    this.nearestSources = new Int32Array(buffer, 12 * nodes.length);
  }

  /** That of one node. @param {Node} node */
  cost(node) {
    return this.costs[this.#numberOf(node)];
  }

  /** The index of the source or goal that is cheapest for the node, or -1. @param {Node} node */
  nearestSource(node) {
    if (!this.nearestSources) throw new TypeError("a field that is made with noPath has only costs");
    return this.nearestSources[this.#numberOf(node)];
  }

  /** A cheapest route from a source to the node, or from the node to a goal. @param {Node} node @returns {N[] | null} */
  path(node) {
    if (!this.neighbours) throw new TypeError("a field that is made with noPath has no paths");
    const first = this.#numberOf(node);
    if (this.costs[first] === Infinity) return null;
    /** @type {N[]} */
    const path = [];
    for (let at = first; at >= 0; at = this.neighbours[at]) path.push(this.#nodes[at]);
    return this.#isFromSources ? path.reverse() : path;
  }
}
