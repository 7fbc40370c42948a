// The grid's tools, around a workbench.

import { Refusal, ask, packFile } from "../engine.js";
import { restore } from "../link.js";
import { Workbench } from "../search/workbench.js";
import { button, h } from "../ui/dom.js";
import { Fields, choice, drawer, readNumber, select, textBox } from "../ui/fields.js";
import { Task } from "../ui/task.js";
import { sentence } from "../ui/words.js";
import { EXAMPLES } from "./examples.js";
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
const MOST_UNDOS = 40;

/** @param {Blob} file @param {number} [wall] @param {AbortSignal} [signal] */
async function readMap(file, wall, signal) {
  return ask("grid/read", { file: await packFile(file, "file"), wall }, signal);
}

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
  /** @type {GridShape[]} */
  const undos = [];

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
    begin() {
      undos.splice(0, undos.push(editor.map.shape()) - MOST_UNDOS);
    },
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
    name: (_, cell) => `(${editor.map.point(cell)})`,
    scene: () => new GridScene(editor),
  };
  const bench = new Workbench(subject, state.bench, context);

  /** @param {GridShape} other */
  function adopt(other) {
    const isSameSize = other.width === editor.map.width && other.height === editor.map.height;
    editor.map = new GridMap(other);
    if (isSameSize) return bench.refresh();
    editor.camera.zoom = 1;
    bench.replace();
  }

  function undo() {
    const earlier = undos.pop();
    if (earlier) adopt(earlier);
  }

  const loading = new Task((refusal) => fields.show(refusal));
  /** @param {Blob | undefined} file @param {string} example @param {string} [field] where its faults belong */
  function load(file, example, field = "file") {
    if (!file) return;
    loading.run(async (signal) => {
      const map = await readMap(
        file,
        example ? undefined : readNumber(wall.value, "wall", { least: -1e9 }),
        signal,
      ).catch((error) => {
        throw error instanceof Refusal && error.field === "file" ? new Refusal(field, error.message) : error;
      });
      editor.begin();
      examples.value = state.example = example;
      notes.textContent = map.notes.map(sentence).join(" ");
      adopt(map);
    });
  }

  /** @type {Options} */
  const titles = Object.entries(EXAMPLES).map(([name, [title]]) => [name, title]);
  const examples = select([...titles, ["", "Your own"]], state.example, (name) =>
    name ? load(new Blob([EXAMPLES[name][1]()]), name) : loader.open(true),
  );
  const file = h("input", { type: "file", change: () => load(file.files?.[0], "") });
  const wall = textBox("", () => load(file.files?.[0], ""), { placeholder: "none" });
  const pasted = h("textarea", { rows: 3, spellcheck: "false", placeholder: "S..#....\n.#.#.55.\n.#...#.G" });
  const loader = drawer(
    "Load a map",
    fields.add("file", "Moving AI map, drawing, CSV of costs, PNG or PGM", file, "wide"),
    fields.add("wall", "Wall number", wall, "amount"),
    fields.add("pasted", "Or paste one", pasted, "wide"),
    button("Use this map", () => load(new Blob([pasted.value]), "", "pasted")),
  );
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
  const clear = () => {
    editor.begin();
    adopt({ ...editor.map.shape(), runs: [[1, editor.map.costs.length]] });
  };
  const keydown = (/** @type {KeyboardEvent} */ event) => {
    if ((event.ctrlKey || event.metaKey) && event.key === "z" && event.target instanceof HTMLCanvasElement) undo();
  };

  const tools = h(
    "div",
    { class: "row" },
    fields.add("example", "Map", examples),
    loader.toggle,
    fields.add("moves", "Moves", movements),
    choice("Draw, or drag S and G", TOOLS, state.tool, take),
    costField,
    button("Undo", undo),
    button("Clear", clear),
  );
  return {
    element: h(
      "div",
      { class: "view", keydown },
      h("div", { class: "toolbar" }, tools, loader.panel, fields.general, notes),
      bench.element,
    ),
    save: () => ({ ...state, map: editor.map.shape(), camera: editor.camera, bench: bench.save() }),
    wake: () => bench.wake(),
    rest: () => bench.rest(),
  };
}
