// A graph that can be edited, with the engine's latest check of its estimates.

import { Refusal } from "../engine.js";
import { h, set, uniqueId } from "../ui/dom.js";
import { readNumber, textBox } from "../ui/fields.js";
import { sentence } from "../ui/words.js";
import { layOut } from "./layout.js";

/** @import { Check, GraphEdge, GraphProblem, Pair } from "../types.js" */

export class Network {
  /** @type {(number | null)[]} */
  distances = [];
  /** @type {Set<number>} */
  overestimates = new Set();
  /** @type {Set<string>} */
  #falls = new Set();
  #edited;

  /** @param {GraphProblem} graph @param {Pair[]} places empty for the usual ones @param {() => void} edited */
  constructor(graph, places, edited) {
    const ends = [graph.start, graph.goal, ...graph.edges.flatMap((edge) => [edge.from, edge.to])];
    if (!ends.every((end) => typeof graph.nodes[end].name === "string")) throw new RangeError("this is not a graph");
    this.graph = graph;
    /** Whether there is room to draw every name and number. */
    this.isSmall = graph.nodes.length <= 40 && graph.edges.length <= 80;
    this.places = places.length === graph.nodes.length ? places : layOut(graph, this.isSmall);
    this.#edited = edited;
  }

  /** @param {number} node */
  name(node) {
    return this.graph.nodes[node].name;
  }

  /** @param {GraphEdge} edge */
  edgeName({ from, to, two_way }) {
    return `${this.name(from)} ${two_way ? "and" : "to"} ${this.name(to)}`;
  }

  /** @param {Check} check */
  accept({ distances, overestimates, inconsistent_edges }) {
    this.distances = distances;
    this.overestimates = new Set(overestimates);
    this.#falls = new Set(inconsistent_edges.map(String));
  }

  /** The ends of an inconsistent edge, in the direction in which the estimate falls too fast. @param {GraphEdge} edge */
  fall({ from, to, two_way }) {
    if (this.#falls.has(`${from},${to}`)) return [from, to];
    return two_way && this.#falls.has(`${to},${from}`) ? [to, from] : null;
  }

  /** @param {number} node */
  estimateBox(node) {
    const own = this.graph.nodes[node];
    return this.#box(
      `Estimate of ${own.name}`,
      () => own.estimate,
      (text) => (own.estimate = /^(∞|inf)/i.test(text.trim()) ? null : number(text)),
    );
  }

  /** @param {GraphEdge} edge */
  costBox(edge) {
    return this.#box(
      `Cost ${edge.two_way ? "between" : "from"} ${this.edgeName(edge)}`,
      () => edge.cost,
      (text) => (edge.cost = number(text)),
    );
  }

  /**
   * A number to edit in place. Text that is no number stays in the box, with the cause beside it.
   * @param {string} label @param {() => number | null} get @param {(text: string) => void} put
   */
  #box(label, get, put) {
    const fault = h("span", { class: "fault", role: "alert", id: uniqueId() });
    /** What the box stands for, so that a change elsewhere can be told from the user's own. @type {number | null | undefined} */
    let known;
    /** @param {string} cause */
    const mark = (cause) => {
      fault.textContent = cause;
      input.ariaInvalid = cause ? "true" : null;
      input.style.width = `${Math.min(9, Math.max(1.5, input.value.length)) + 1.2}ch`;
    };
    /** @param {string} text */
    const typed = (text) => {
      try {
        put(text);
      } catch (error) {
        if (!(error instanceof Refusal)) throw error;
        return mark(sentence(error.message));
      }
      known = get();
      mark("");
      this.#edited();
    };
    const input = textBox("", typed, { "aria-label": label, "aria-describedby": fault.id, inputmode: "decimal" });
    set(input, { focus: () => input.select() });
    const update = () => {
      if (known === get()) return;
      known = get();
      input.value = String(known ?? "∞");
      mark("");
    };
    update();
    return { element: h("span", { class: "box" }, input, fault), update };
  }
}

/** @param {string} text */
function number(text) {
  const value = readNumber(text, "");
  if (value === undefined) throw new Refusal("", "give a number");
  return value;
}
