// Every estimate and cost as rows, with the faults first. It serves graphs of any size.

import { fill, h } from "../ui/dom.js";
import { Fields, textBox } from "../ui/fields.js";
import { amount, grouped } from "../ui/words.js";

/** @import { Network } from "./model.js" */

const MOST_ROWS = 40;

/** @param {string[]} titles @param {HTMLElement[]} rows @param {number} count */
function sheet(titles, rows, count) {
  return h(
    "div",
    {},
    h(
      "table",
      { class: "sheet" },
      h("thead", {}, h("tr", {}, ...titles.map((title) => h("th", { scope: "col" }, title)))),
      h("tbody", {}, ...rows),
    ),
    count > rows.length && h("p", { class: "about" }, `${grouped(count - rows.length)} more; find them by name.`),
  );
}

export class GraphTable {
  #sheets = h("div", { class: "charts" });
  #filter = textBox("", () => this.#build());
  element = h(
    "div",
    { class: "panel" },
    h("div", { class: "row" }, new Fields().add("find", "Find a node", this.#filter)),
    this.#sheets,
  );
  /** @type {(() => void)[]} */
  #updates = [];
  /** @type {Network | null} */
  #built = null;
  #network;

  /** @param {() => Network} network */
  constructor(network) {
    this.#network = network;
  }

  /** Rows stay where they are during an edit, so that the box keeps its focus. */
  wake() {
    if (this.#built !== this.#network()) this.#build();
    this.update();
  }

  rest() {
    this.#built = null;
  }

  update() {
    this.#updates.forEach((update) => update());
  }

  #build() {
    const [network, wanted] = [(this.#built = this.#network()), this.#filter.value.trim().toLowerCase()];
    const matches = (/** @type {number} */ node) => network.name(node).toLowerCase().includes(wanted);
    const nodes = [...network.graph.nodes.keys()]
      .filter(matches)
      .sort((a, b) => +network.overestimates.has(b) - +network.overestimates.has(a));
    const edges = network.graph.edges
      .filter((edge) => matches(edge.from) || matches(edge.to))
      .sort((a, b) => +!network.fall(a) - +!network.fall(b));
    this.#updates = [];
    /** @param {string} name @param {ReturnType<Network["costBox"]>} box @param {(() => string)[]} texts the last is a fault */
    const row = (name, box, ...texts) => {
      const cells = texts.map((_, at) => h("td", { class: at === texts.length - 1 && "fault" }));
      this.#updates.push(box.update, () => texts.forEach((text, at) => (cells[at].textContent = text())));
      return h("tr", {}, h("th", { scope: "row" }, name), h("td", {}, box.element), ...cells);
    };
    const nodeRows = nodes.slice(0, MOST_ROWS).map((node) =>
      row(
        network.name(node),
        network.estimateBox(node),
        () => (node in network.distances ? amount(network.distances[node]) : ""),
        () => (network.overestimates.has(node) ? "overestimates" : ""),
      ),
    );
    const edgeRows = edges
      .slice(0, MOST_ROWS)
      .map((edge) =>
        row(network.edgeName(edge), network.costBox(edge), () => (network.fall(edge) ? "inconsistent" : "")),
      );
    fill(
      this.#sheets,
      sheet(["node", "estimate", "true cost", "fault"], nodeRows, nodes.length),
      sheet(["edge", "cost", "fault"], edgeRows, edges.length),
    );
    this.update();
  }
}
