// The grid's tools, around a workbench.

import { Refusal, ask } from "../engine.js";
import { restore } from "../link.js";
import { Workbench } from "../search/workbench.js";
import { Part, same } from "../store.js";
import { button, h, write } from "../ui/dom.js";
import { refuseDrafts, without } from "../ui/drafts.js";
import { Fields, choice, drawer, readNumber, select, textBox } from "../ui/fields.js";
import { historyButtons } from "../ui/history.js";
import { Action } from "../ui/task.js";
import { WHOLE } from "../ui/viewport.js";
import { sentences } from "../ui/words.js";
import { endFields, queryMenu } from "./ends.js";
import { EXAMPLES } from "./examples.js";
import { FieldControls } from "./field.js";
import { Lattice } from "./lattice.js";
import { mapLoader, readDrawing } from "./loader.js";
import { GridMap, WALL } from "./map.js";
import { MOVEMENTS, Rules } from "./rules.js";
import { GridScene } from "./scene.js";
import { DEFAULTS, RULES } from "./state.js";
import { Walk } from "./walk.js";

/** @import { Catalogue, GridShape } from "../types.js" */
/** @import { Options } from "../ui/fields.js" */
/** @import { Subject, View } from "../view.js" */
/** @import { Editor } from "./scene.js" */

/** @type {Options} */
const TOOLS = [
  ["wall", "Walls"],
  ["cost", "Costs"],
  ["erase", "Erase"],
  ["pan", "Pan"],
];

const STEP_ALGORITHMS = ["jps", "bidirectional"];
const PLANE_ALGORITHMS = ["theta", "smooth"];

/** @param {unknown} saved @param {Catalogue} catalogue @returns {Promise<View>} */
export async function gridView(saved, catalogue) {
  const state = Part.of(restore(saved, DEFAULTS));
  if (!state.value.map.runs) state.amend({ map: await readDrawing(EXAMPLES.trap[1]()) });
  state.section("camera", WHOLE);
  const camera = state.look("camera");
  const tool = state.look("tool");
  const fields = new Fields();
  let latest = new GridMap(state.value.map);

  function map() {
    const shape = state.value.map;
    if (latest.shape !== shape)
      latest = new GridMap(shape, latest.shape.runs === shape.runs ? latest.costs : undefined);
    return latest;
  }

  /** Nothing is painted while the field has a fault. */
  function brushCost() {
    try {
      const cost = readNumber(state.value.cost, "cost", { least: 0.001, most: 1e6 });
      if (cost === undefined) throw new Refusal("cost", "give the cost of entering a cell");
      fields.mark("cost", "");
      return cost;
    } catch (error) {
      if (!(error instanceof Refusal)) throw error;
      fields.mark("cost", error.message);
    }
  }

  let isAwake = false;

  /** It goes before the workbench draws, so that no field is shown for another map. */
  function update() {
    if (!isAwake) return;
    rules.wake();
    const [shown, other] = walk.isOn ? [walk, bench] : [bench, walk];
    other.element.replaceWith(shown.element);
    if (walk.isOn) {
      [overlay, bench].forEach((part) => part.rest());
      walk.wake();
    } else {
      walk.rest();
      overlay.wake();
      if (!bench.isAwake) bench.wake();
    }
  }

  function redraw() {
    update();
    bench.redraw();
  }

  function ruledMap() {
    refuseDrafts(state.value.drafts);
    return rules.map();
  }

  function problem() {
    const { start, goal } = state.value.map;
    return { ...ruledMap(), start, goal };
  }

  const rules = new Rules(state, redraw);
  const overlay = new FieldControls(state, ruledMap, redraw);
  state.store.watch(update);

  /** @type {Editor} */
  const editor = {
    map,
    lattice: () => new Lattice(map(), state.value.movement),
    inflated: () => rules.inflated,
    overlay,
    camera,
    brush: () => (tool.value === "cost" ? brushCost() : { wall: WALL, erase: 1 }[tool.value]),
    paint: (cells, cost, gesture) => state.merge({ map: map().painted(cells, cost) }, gesture),
    place(end, cell, gesture) {
      const { costs, start, goal, shape } = map();
      if (costs[cell] !== WALL && cell !== (end === "start" ? goal : start))
        state.merge({ map: { ...shape, [end]: map().point(cell) }, drafts: without(state.value.drafts, end) }, gesture);
    },
  };
  /** @type {Subject} */
  const subject = {
    domain: "grid",
    problem: () => ({ grid: problem() }),
    usualHeuristic() {
      const { isHex, isPlane } = editor.lattice();
      if (isHex || isPlane) return isHex ? "hex" : "euclidean";
      return state.value.movement === "4" ? "manhattan" : "octile";
    },
    offers: (algorithm) =>
      editor.lattice().isPlane ? !STEP_ALGORITHMS.includes(algorithm) : !PLANE_ALGORITHMS.includes(algorithm),
    sketch: ({ method = {}, limits, problem }, signal) =>
      PLANE_ALGORITHMS.includes(String(method.algorithm)) && "grid" in problem
        ? ask("page/grid/sketch", { map: problem.grid, method, limits }, signal)
        : undefined,
    usualSeconds: () => Math.min(30, 2 + Math.floor(map().costs.length / 30_000)),
    name: (_, own) => `(${editor.lattice().isPlane ? editor.lattice().place(own) : map().point(own)})`,
    scene: () => new GridScene(editor),
    async adopt({ grid: { width, height, runs, start, goal } }) {
      show("", { width, height, runs, start, goal });
      state.amend({ movement: "4", rules: RULES });
    },
  };
  const bench = new Workbench(subject, state, catalogue);
  const walk = new Walk(state, editor, problem);

  function replaced() {
    camera.set(WHOLE);
    bench.showEnd();
    walk.restart();
  }

  /** @param {string} example @param {GridShape} other */
  function show(example, other) {
    const own = state.value.example ? state.value.own : { map: state.value.map };
    state.merge({ example, map: other, own: example ? own : {}, notes: [], queries: [], drafts: {} });
    replaced();
  }

  /** @param {string} example */
  function choose(example) {
    const own = state.value.own.map;
    loader.dismiss();
    loading.run(async (signal) => {
      if (example) show(example, await readDrawing(EXAMPLES[example][1](), signal));
      else if (own) show("", own);
      else loader.open(true);
    });
  }

  const loading = new Action(state.store, (refusal) => {
    fields.mark("example", refusal?.message ?? "");
    examples.value = state.value.example;
  });
  const loader = mapLoader(state, replaced);
  /** @type {Options} */
  const titles = Object.entries(EXAMPLES).map(([name, [title]]) => [name, title]);
  const examples = select([...titles, ["", "Your own"]], state.part("example").through(choose));
  const brush = state.look("cost");
  const costField = fields.add(
    "cost",
    "Cost to enter",
    textBox(brush, { inputmode: "decimal", "data-own-undo": true }),
    "amount",
  );
  brush.watch(brushCost);
  tool.watch((name) => (costField.hidden = name !== "cost"));
  const notes = h("p", { class: "note", role: "status" });
  state.part("notes").watch((assumed) => write(notes, sentences(assumed)));
  const clear = () => state.merge({ map: { ...map().shape, runs: [[1, map().costs.length]] }, notes: [], queries: [] });

  const fieldControls = h("div", { class: "row" }, ...overlay.controls);
  state.part("walk").watch(() => (fieldControls.hidden = overlay.summary.hidden = walk.isOn));
  const more = drawer("Field and unit", fieldControls, ...rules.controls, overlay.summary);
  more.open(overlay.isOn || !same(state.value.rules, RULES));
  const tools = h(
    "div",
    { class: "row" },
    fields.add("example", "Map", examples, "brief"),
    loader.toggle,
    fields.add("moves", "Moves", select(MOVEMENTS, state.part("movement"))),
    more.toggle,
    walk.toggle,
    ...endFields(state, map),
    queryMenu(state),
    choice("Draw, or drag S and G", TOOLS, tool),
    costField,
    button("Clear", clear),
    historyButtons(state.store),
  );
  return {
    element: h(
      "div",
      { class: "view" },
      h("div", { class: "toolbar" }, tools, loader.panel, more.panel, notes),
      bench.element,
    ),
    store: state.store,
    linked: () => ({ ...state.value, own: undefined, source: undefined, queries: undefined }),
    wake() {
      isAwake = true;
      update();
    },
    rest() {
      isAwake = false;
      [rules, overlay, bench, walk].forEach((part) => part.rest());
    },
  };
}
