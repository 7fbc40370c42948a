// What people ask of a road map beside one route: the next best, all that tie, stops, reach and a matrix.

import { Refusal, ask } from "../engine.js";
import { answerPanel } from "../search/panel.js";
import { h } from "../ui/dom.js";
import { downloadButton } from "../ui/download.js";
import { Fields, choice, readNumber, textBox } from "../ui/fields.js";
import { amount, counted, exact, grouped, sentence } from "../ui/words.js";
import { sketch } from "./sketch.js";
import { ROUTES, numbersByName } from "./state.js";

/** @import { GraphProblem, Pair } from "../types.js" */
/** @import { Network } from "./model.js" */
/** @import { Layer } from "./sketch.js" */
/** @typedef {{ graph: GraphProblem, nodes: number[], count: number, range: number | undefined }} Job */
/**
 * A cost is null where there is no route. `looks` has the colour of each row that is drawn.
 * @typedef {{ summary: string, rows: (string | number | null)[][], looks?: number[], layers: Layer[], marked: number[] }} Finding
 */

/** @type {[string, string][]} */
const KINDS = [
  ["next", "Next best"],
  ["ties", "All cheapest"],
  ["stops", "Stops"],
  ["from", "Reach"],
  ["to", "Costs to"],
  ["matrix", "Matrix"],
];
const MOST_ROUTES = 100;
const MOST_ROUTES_DRAWN = 6;
const MOST_ROWS_SHOWN = 200;
const MOST_COLUMNS_SHOWN = 30;
/** A matrix with no places is of all nodes, if they are so few. */
const MOST_NODES_OF_WHOLE_MATRIX = 100;
const LOOKS = 10;

/** @param {GraphProblem} graph */
const bare = ({ nodes, edges, globe }) => ({ nodes, edges, globe });

/** Each place is a node's name, or else a point. @param {GraphProblem} graph @param {string} text @returns {(number | Pair)[]} */
function readPlaces(graph, text) {
  const numbers = numbersByName(graph);
  return (numbers.has(text.trim()) ? [text] : text.split(";"))
    .map((own) => own.trim())
    .filter(Boolean)
    .flatMap((place) => {
      const names = numbers.has(place) ? [place] : place.split(",").map((own) => own.trim());
      const point = names.map((part) => (part ? Number(part) : NaN));
      const isPoint = point.length === 2 && point.every(Number.isFinite) && graph.nodes[0].coordinates;
      const stranger = names.find((name) => name && !numbers.has(name));
      if (stranger === undefined && !isPoint) return names.flatMap((name) => numbers.get(name) ?? []);
      if (stranger === undefined) throw new Refusal("", `"${place}" may be two nodes or a point; put ; between nodes`);
      if (isPoint) return /** @type {any} */ ([point]);
      throw new Refusal("", `no node has the name "${stranger.slice(0, 40)}"`);
    });
}

/** The nodes of the places, and how far each point was moved. @param {GraphProblem} graph @param {(number | Pair)[]} places @param {AbortSignal} signal */
async function snap(graph, places, signal) {
  const points = places.filter((place) => typeof place !== "number");
  if (points.length === 0) return { nodes: /** @type {number[]} */ (places), notes: [] };
  const { nodes, distances, notes } = await ask("graph/nearest", { graph: bare(graph), points }, signal);
  const moves = points.map(
    (point, at) => `${point} is ${amount(distances[at])}${graph.globe ? " m" : ""} from ${graph.nodes[nodes[at]].name}`,
  );
  return {
    nodes: places.map((own) => (typeof own === "number" ? own : nodes[points.indexOf(own)])),
    notes: [...moves, ...notes],
  };
}

/** @param {Job} job @param {object} extras @param {AbortSignal} signal @returns {Promise<Finding>} */
async function findRoutes({ graph, nodes }, extras, signal) {
  const report = await ask("solve", { problem: { graph: { ...graph, ...extras } } }, signal);
  const path = /** @type {string[] | null} */ (/** @type {unknown} */ (report.path));
  const routes = report.routes ?? (path ? [{ cost: report.cost ?? 0, path }] : []);
  const numbers = numbersByName(graph);
  const drawn = routes.slice(0, MOST_ROUTES_DRAWN);
  const { count } = report;
  const ties = count && `${typeof count === "number" ? grouped(count) : count} cheapest route${count === 1 ? "" : "s"}`;
  return {
    summary:
      report.reason ??
      (ties ? `there ${count === 1 ? "is" : "are"} ${ties}` : `${counted(routes.length, "route")}, proved`),
    rows: [["route", "cost", "nodes"], ...routes.map(({ cost, path }, at) => [String(at + 1), cost, path.join(" > ")])],
    looks: [...drawn.keys()],
    // Each is wider than the one above it, so that all show where they share a road.
    layers: drawn
      .map(({ path }, at) => ({ lines: [path.map((name) => numbers.get(name) ?? 0)], look: at, width: 3 + 3.5 * at }))
      .reverse(),
    marked: [graph.start, ...nodes, graph.goal],
  };
}

/** @param {Job} job @param {"from" | "to"} way @param {AbortSignal} signal @returns {Promise<Finding>} */
async function findField({ graph, nodes, range }, way, signal) {
  const usual = way === "from" ? [graph.start] : [graph.goal, ...(graph.other_goals ?? [])];
  const ends = nodes.length > 0 ? nodes : usual;
  const field = await ask("graph/field", { graph: bare(graph), [way]: ends, limits: { cost_limit: range } }, signal);
  const name = (/** @type {number | null} */ node) => (node === null ? "" : graph.nodes[node].name);
  const reached = [...field.costs.keys()].filter((node) => field.costs[node] !== null);
  reached.sort((a, b) => Number(field.costs[a]) - Number(field.costs[b]));
  /** @type {Layer[]} */
  const layers = Array.from({ length: LOOKS }, (_, look) => ({
    lines: [],
    look,
    width: reached.length > 500 ? 1.5 : 4,
  }));
  for (const node of reached) {
    const neighbour = field.neighbours[node];
    if (neighbour !== null) layers[field.nearest_sources[node] % LOOKS].lines.push([node, neighbour]);
  }
  return {
    summary: field.reason ?? `${counted(field.reached, "node")} reached, at costs of up to ${amount(field.max_cost)}`,
    rows: [
      ["node", "cost", ...(way === "from" ? ["previous", "source"] : ["next", "goal"])],
      ...reached.map((node) => [
        name(node),
        field.costs[node],
        name(field.neighbours[node]),
        name(ends[field.nearest_sources[node]]),
      ]),
    ],
    layers,
    marked: ends,
  };
}

/** @param {Job} job @param {AbortSignal} signal @returns {Promise<Finding>} */
async function findMatrix({ graph, nodes }, signal) {
  if (nodes.length === 0 && graph.nodes.length > MOST_NODES_OF_WHOLE_MATRIX) throw new Refusal("", "give some places");
  const sources = nodes.length > 0 ? nodes : [...graph.nodes.keys()];
  const { costs, reason } = await ask("graph/matrix", { graph: bare(graph), sources }, signal);
  if (reason) throw new Refusal("", reason);
  const names = sources.map((node) => graph.nodes[node].name);
  const rows = [["", ...names], ...costs.map((row, at) => [names[at], ...row])];
  return { summary: "from the place of each row to that of each column", rows, layers: [], marked: nodes };
}

/** @type {Record<string, (job: Job, signal: AbortSignal) => Promise<Finding>>} */
const FINDERS = {
  next: (job, signal) => findRoutes(job, { routes: job.count }, signal),
  ties: (job, signal) => findRoutes(job, { routes: job.count, all_optimal: true }, signal),
  stops: (job, signal) => findRoutes(job, { via: job.nodes }, signal),
  from: (job, signal) => findField(job, "from", signal),
  to: (job, signal) => findField(job, "to", signal),
  matrix: findMatrix,
};

/** A name that a spreadsheet would take for a formula gets an apostrophe. @param {Finding["rows"]} rows */
function csv(rows) {
  const isFormula = (/** @type {string} */ text) =>
    /^\s*[=+@-]/.test(text) && text.split(",").some((part) => isNaN(Number(part)));
  const field = (/** @type {string | number | null} */ cell) =>
    typeof cell === "string"
      ? `"${isFormula(cell) ? "'" : ""}${cell.replaceAll('"', '""')}"`
      : cell === null
        ? "inf"
        : exact(cell);
  return rows.map((row) => `${row.map(field).join(",")}\n`).join("");
}

/** @param {Finding} finding */
function table({ rows: all, looks = [] }) {
  const [header, ...rows] = all.slice(0, MOST_ROWS_SHOWN + 1).map((row) => row.slice(0, MOST_COLUMNS_SHOWN + 1));
  const text = (/** @type {string | number | null} */ cell) => (typeof cell === "string" ? cell : amount(cell));
  const kind = (/** @type {number} */ column) => typeof rows[0]?.[column] === "string" && "words";
  const row = (/** @type {Finding["rows"][0]} */ [first, ...rest], /** @type {number} */ at) =>
    h(
      "tr",
      {},
      h("th", { scope: "row" }, at in looks && h("i", { class: `swatch look${looks[at]}` }), text(first)),
      ...rest.map((cell, column) => h("td", { class: kind(column + 1) }, text(cell))),
    );
  const titles = header.map((cell, column) => h("th", { scope: "col", class: kind(column) }, text(cell)));
  return h(
    "div",
    { class: "scroller", tabindex: 0, role: "group", "aria-label": "Routes and costs" },
    h("table", { class: "sheet" }, h("thead", {}, h("tr", {}, ...titles)), h("tbody", {}, ...rows.map(row))),
  );
}

/** @param {Network} network @param {() => { graph: GraphProblem }} problem */
export function routesPanel(network, problem) {
  const state = network.state.section("routes", ROUTES);
  const isOfRoutes = () => ["next", "ties"].includes(state.value.kind);
  const hasRange = () => ["from", "to"].includes(state.value.kind);
  const panel = answerPanel(
    "Searching…",
    () => {
      const { graph } = problem();
      const { kind, count, places, range } = state.value;
      return {
        graph,
        layout: network.places,
        kind,
        places: isOfRoutes() ? [] : readPlaces(graph, places),
        count: (isOfRoutes() && readNumber(count, "", { whole: true, least: 1, most: MOST_ROUTES })) || 3,
        range: hasRange() ? readNumber(range, "") : undefined,
      };
    },
    async ({ graph, layout, kind, places, count, range }, signal) => {
      const { nodes, notes } = await snap(graph, places, signal);
      const finding = await (FINDERS[kind] ?? FINDERS.next)({ graph, nodes, count, range }, signal);
      const isCut = finding.rows.length > MOST_ROWS_SHOWN + 1 || finding.rows[0].length > MOST_COLUMNS_SHOWN + 1;
      const words = [finding.summary, ...notes, ...(isCut ? ["the table shows a part, and the CSV has all"] : [])];
      const download = downloadButton("CSV", `${kind}.csv`, () => csv(finding.rows), "The table");
      const isDrawn = finding.marked.length > 0;
      return [
        h(
          "div",
          { class: "row" },
          h("p", { class: "finding", role: "status" }, words.map(sentence).join(" ")),
          download,
        ),
        h("div", { class: "mapped" }, isDrawn && sketch(graph, layout, finding.layers, finding.marked), table(finding)),
      ];
    },
  );
  const fields = new Fields();
  const count = fields.add(
    "count",
    "How many",
    textBox(state.part("count"), { inputmode: "numeric", placeholder: "3" }),
    "amount",
  );
  const hint = { placeholder: "names or x,y points, with ; between them" };
  const places = fields.add("places", "Places", textBox(state.part("places"), hint), "places");
  const range = fields.add(
    "range",
    "Within",
    textBox(state.part("range"), { inputmode: "decimal", placeholder: "any" }),
    "amount",
  );
  state.part("kind").watch(() => {
    count.hidden = !isOfRoutes();
    places.hidden = isOfRoutes();
    range.hidden = !hasRange();
  });
  panel.element.prepend(h("div", { class: "row" }, choice("Find", KINDS, state.part("kind")), count, places, range));
  return panel;
}
