// The graph's tools, around a workbench.

import { Refusal, ask } from "../engine.js";
import { restore } from "../link.js";
import { Workbench } from "../search/workbench.js";
import { button, fill, h } from "../ui/dom.js";
import { Fields, select, textBox } from "../ui/fields.js";
import { Task } from "../ui/task.js";
import { Undo } from "../ui/undo.js";
import { counted, sentence } from "../ui/words.js";
import { Diagram } from "./diagram.js";
import { describeFaults } from "./faults.js";
import { graphLoader } from "./loader.js";
import { Network } from "./model.js";
import { Overview } from "./overview.js";
import { GraphTable } from "./table.js";

/** @import { Actions, GraphProblem, Pair } from "../types.js" */
/** @import { Context, Scene, Subject, View } from "../view.js" */

/** With more nodes, an end is typed and not picked from a menu. */
const LONGEST_MENU = 300;

/** @param {unknown} saved @param {Context} context @returns {Promise<View>} */
export async function graphView(saved, context) {
  const state = restore(saved, {
    example: "romania",
    heuristic: "estimates",
    graph: {},
    places: /** @type {Pair[]} */ ([]),
    camera: {},
    bench: {},
  });
  const graph =
    "nodes" in state.graph
      ? /** @type {GraphProblem} */ (state.graph)
      : (await ask("page/graph/read", { example: "romania" })).graph;
  const [fields, camera] = [new Fields(), restore(state.camera, { zoom: 1, x: 0, y: 0 })];
  const [ends, notes, faults] = [
    h("div", { class: "row" }),
    h("p", { class: "note" }),
    h("div", { class: "faults", role: "status", "aria-label": "Check of the estimates" }),
  ];
  const [checking, loading] = [0, 1].map(() => new Task((refusal) => refusal && fields.show(refusal)));
  let network = new Network(graph, state.places, edited);

  const undo = new Undo(
    () => structuredClone({ graph: network.graph, places: network.places, example: state.example }),
    ({ graph, places, example }) => show({ graph, notes: [] }, example, places),
  );

  function check() {
    checking.run(async (signal) => {
      network.accept(await ask("page/graph/check", network.graph, signal));
      fill(faults, ...describeFaults(network));
      table.update();
      bench.redraw();
    });
  }

  function edited() {
    check();
    bench.refresh();
  }

  /** It is made anew for each graph. @returns {Scene} */
  function scene() {
    const [element, moved] = [h("div"), () => bench.redraw()];
    /** @type {{ of: Network, scene: Scene } | undefined} */
    let drawn;
    return {
      element,
      show(replay, frame) {
        if (drawn?.of !== network) {
          drawn = {
            of: network,
            scene: network.isSmall ? new Diagram(network, moved) : new Overview(network, camera, moved),
          };
          fill(element, drawn.scene.element);
        }
        drawn.scene.show(replay, frame);
      },
    };
  }

  /** @param {"start" | "goal"} end @param {string} label */
  function endField(end, label) {
    const names = network.graph.nodes.map((node) => node.name);
    /** @param {number} node */
    const choose = (node) => {
      fields.show(node < 0 ? new Refusal(end, "no node has this name") : null);
      if (node < 0) return;
      network.graph[end] = node;
      edited();
    };
    const control =
      names.length > LONGEST_MENU
        ? textBox(names[network.graph[end]], (name) => choose(names.indexOf(name.trim())))
        : select(
            names.map((name, node) => [String(node), name]),
            String(network.graph[end]),
            (node) => choose(Number(node)),
          );
    return fields.add(end, label, control);
  }

  /** @param {Actions["page/graph/read"][1]} reading @param {string} example */
  function adopt(reading, example) {
    undo.mark();
    show(reading, example, []);
  }

  /** @param {Actions["page/graph/read"][1]} reading @param {string} example @param {Pair[]} places */
  function show({ graph: other, notes: assumed }, example, places) {
    const isGuidedByMap = other.nodes.every((node) => node.estimate === 0 && node.coordinates);
    state.heuristic = isGuidedByMap ? (other.globe ? "great_circle" : "euclidean") : "estimates";
    examples.value = state.example = example;
    network = new Network(other, places, edited);
    camera.zoom = 1;
    notes.textContent = example
      ? ""
      : [`${counted(other.nodes.length, "node")}, ${counted(other.edges.length, "edge")}`, ...assumed]
          .map(sentence)
          .join(" ");
    fill(ends, endField("start", "From"), endField("goal", "To"));
    fields.show(null);
    check();
    bench.replace();
  }

  /** @param {(node: number) => number | null} estimate */
  function setEstimates(estimate) {
    undo.mark();
    network.graph.nodes.forEach((node, number) => (node.estimate = estimate(number)));
    edited();
  }

  /** @type {Subject} */
  const subject = {
    domain: "graph",
    problem: () => ({ graph: network.graph }),
    usualHeuristic: () => state.heuristic,
    name: (_, node) => network.name(node),
    scene,
  };
  const table = new GraphTable(() => network);
  const bench = new Workbench(subject, state.bench, context, { Table: table });
  const loader = graphLoader((reading) => adopt(reading, ""));
  const examples = select(
    [
      ["romania", "Romania"],
      ["luger", "Luger's graph"],
      ["", "Your own"],
    ],
    state.example,
    (example) => {
      if (example) loading.run(async (signal) => adopt(await ask("page/graph/read", { example }, signal), example));
      else loader.open(true);
    },
  );
  const tools = h(
    "div",
    { class: "row" },
    fields.add("example", "Graph", examples),
    loader.toggle,
    fill(ends, endField("start", "From"), endField("goal", "To")),
    button("Perfect h", () => setEstimates((node) => network.distances[node] ?? null), {
      title: "Set each estimate to the true cost",
    }),
    button("Zero h", () => setEstimates(() => 0), { title: "Set each estimate to 0" }),
    undo.button,
    faults,
  );
  return {
    element: h(
      "div",
      { class: "view" },
      h("div", { class: "toolbar" }, tools, loader.panel, fields.general, notes),
      bench.element,
    ),
    save: () => ({
      ...state,
      graph: network.graph,
      places: network.isSmall ? network.places : [],
      camera,
      bench: bench.save(),
    }),
    wake() {
      check();
      bench.wake();
    },
    rest: () => bench.rest(),
  };
}
