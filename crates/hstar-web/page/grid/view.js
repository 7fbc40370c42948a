// The grid's tools, around a workbench.

import { Refusal } from "../engine.js";
import { restore } from "../link.js";
import { Workbench } from "../search/workbench.js";
import { button, h } from "../ui/dom.js";
import { Fields, choice, readNumber, select, textBox } from "../ui/fields.js";
import { Task } from "../ui/task.js";
import { Undo } from "../ui/undo.js";
import { sentence } from "../ui/words.js";
import { EXAMPLES } from "./examples.js";
import { mapLoader, readMap } from "./loader.js";
import { GridMap, WALL } from "./map.js";
import { GridScene } from "./scene.js";

/** @import { GridShape } from "../types.js" */
/** @import { Options } from "../ui/fields.js" */
/** @import { Context, Subject, View } from "../view.js" */
/** @import { Editor } from "./scene.js" */

/** @type {Options} */
const TOOLS = [
  ["wall", "Walls"],
  ["cost", "Costs"],
  ["erase", "Erase"],
  ["pan", "Pan"],
];
/** @type {Options} */
const MOVEMENTS = [
  ["4", "4 directions"],
  ["never", "8, around corners"],
  ["one", "8, past one corner"],
  ["always", "8, between corners"],
];

/** @param {unknown} saved @param {Context} context @returns {Promise<View>} */
export async function gridView(saved, context) {
  const state = restore(saved, {
    example: "trap",
    movement: "4",
    tool: "wall",
    cost: "5",
    map: {},
    camera: {},
    bench: {},
  });
  const shape =
    "runs" in state.map ? /** @type {GridShape} */ (state.map) : await readMap(new Blob([EXAMPLES.trap[1]()]));
  const [fields, notes] = [new Fields(), h("p", { class: "note", role: "status" })];
  const undo = new Undo(
    () => ({ shape: editor.map.shape(), example: state.example }),
    ({ shape, example }) => adopt(shape, example),
  );

  /** Nothing is painted while the field has a fault. */
  function brushCost() {
    try {
      const cost = readNumber(state.cost, "cost", { least: 0.001, most: 1e6 });
      if (cost === undefined) throw new Refusal("cost", "give the cost of entering a cell");
      fields.show(null);
      return cost;
    } catch (error) {
      if (!(error instanceof Refusal)) throw error;
      fields.show(error);
    }
  }

  /** @type {Editor} */
  const editor = {
    map: new GridMap(shape),
    camera: restore(state.camera, { zoom: 1, x: 0, y: 0 }),
    brush(cell) {
      const cost = state.tool === "cost" ? brushCost() : { wall: WALL, erase: 1 }[state.tool];
      return cost !== undefined && editor.map.costs[cell] === cost ? 1 : cost;
    },
    begin: () => undo.mark(),
    edited: () => bench.refresh(),
    moved: () => bench.redraw(),
  };
  /** @type {Subject} */
  const subject = {
    domain: "grid",
    problem() {
      const rule = state.movement === "4" ? { moves: 4, corners: "never" } : { moves: 8, corners: state.movement };
      return { grid: { ...editor.map.shape(), ...rule } };
    },
    usualHeuristic: () => (state.movement === "4" ? "manhattan" : "octile"),
    usualSeconds: () => Math.min(30, 2 + Math.floor(editor.map.costs.length / 30_000)),
    name: (_, cell) => `(${editor.map.point(cell)})`,
    scene: () => new GridScene(editor),
  };
  const bench = new Workbench(subject, state.bench, context);

  /** @param {GridShape} other @param {string} example @param {string[]} [assumed] */
  function adopt(other, example, assumed = []) {
    examples.value = state.example = example;
    notes.textContent = assumed.map(sentence).join(" ");
    const isSameSize = other.width === editor.map.width && other.height === editor.map.height;
    editor.map = new GridMap(other);
    if (isSameSize) return bench.refresh();
    editor.camera.zoom = 1;
    bench.replace();
  }

  /** @param {GridShape & { notes?: string[] }} other @param {string} example */
  function replace(other, example) {
    undo.mark();
    adopt(other, example, other.notes);
  }

  const [loading, loader] = [new Task((refusal) => fields.show(refusal)), mapLoader((map) => replace(map, ""))];
  /** @type {Options} */
  const titles = Object.entries(EXAMPLES).map(([name, [title]]) => [name, title]);
  const examples = select([...titles, ["", "Your own"]], state.example, (name) => {
    if (name) loading.run(async (signal) => replace(await readMap(new Blob([EXAMPLES[name][1]()]), signal), name));
    else loader.open(true);
  });
  const cost = textBox(
    state.cost,
    (text) => {
      state.cost = text;
      brushCost();
    },
    { inputmode: "decimal" },
  );
  const costField = fields.add("cost", "Cost to enter", cost, "amount");
  /** @param {string} tool */
  const take = (tool) => {
    state.tool = tool;
    costField.hidden = tool !== "cost";
    context.changed();
  };
  take(state.tool);
  const movements = select(MOVEMENTS, state.movement, (movement) => {
    state.movement = movement;
    bench.refresh();
  });
  const clear = () => replace({ ...editor.map.shape(), runs: [[1, editor.map.costs.length]] }, "");

  const tools = h(
    "div",
    { class: "row" },
    fields.add("example", "Map", examples),
    loader.toggle,
    fields.add("moves", "Moves", movements),
    choice("Draw, or drag S and G", TOOLS, state.tool, take),
    costField,
    undo.button,
    button("Clear", clear),
  );
  return {
    element: h(
      "div",
      { class: "view" },
      h("div", { class: "toolbar" }, tools, loader.panel, fields.general, notes),
      bench.element,
    ),
    save: () => ({ ...state, map: editor.map.shape(), camera: editor.camera, bench: bench.save() }),
    wake: () => bench.wake(),
    rest: () => bench.rest(),
  };
}
