// How to move on the map: the steps, what they cost, and the size of the unit.

import { ask } from "../engine.js";
import { Fields, readNumber, select, textBox } from "../ui/fields.js";
import { Query } from "../ui/query.js";
import { ANY_ANGLE_ENDS, HEX_LAYOUTS } from "./lattice.js";
import { costsOf } from "./map.js";
import { RULES } from "./state.js";

/** @import { Part } from "../store.js" */
/** @import { RuledMap } from "../types.js" */
/** @import { Options } from "../ui/fields.js" */
/** @import { GridState } from "./state.js" */

/** @type {Options} */
export const MOVEMENTS = [
  ["4", "4 directions"],
  ["never", "8, around corners"],
  ["one", "8, past one corner"],
  ["always", "8, between corners"],
  ["centres", "Any angle"],
  ["corners", "Any, from corners"],
  ["odd-r", "Hex, odd rows"],
  ["even-r", "Hex, even rows"],
  ["odd-q", "Hex, odd columns"],
  ["even-q", "Hex, even columns"],
  ["axial", "Hex, axial"],
];
/** @type {Options} */
const STEP_COSTS = [
  ["enter", "the cell entered"],
  ["mean", "the mean of two cells"],
];
const LENGTHS = /** @type {const} */ ([
  ["radius", "Radius, in cells"],
  ["inflation_radius", "Dearer within"],
]);

/** @param {string} movement */
function stepsOf(movement) {
  if (HEX_LAYOUTS.includes(movement)) return { hex: movement };
  if (ANY_ANGLE_ENDS.includes(movement)) return { moves: /** @type {const} */ ("any"), ends_at: movement };
  return movement === "4" ? { moves: 4, corners: "never" } : { moves: 8, corners: movement };
}

export class Rules {
  #state;
  #rules;
  #fields = new Fields();
  /** @type {Query<RuledMap, Float64Array>} */
  #inflated;

  /** @param {Part<GridState>} state @param {() => void} redraw */
  constructor(state, redraw) {
    this.#state = state;
    const rules = (this.#rules = state.section("rules", RULES));
    const inflate = async (/** @type {RuledMap} */ map, /** @type {AbortSignal} */ signal) =>
      costsOf({ ...map, runs: await ask("page/grid/inflated", map, signal) });
    this.#inflated = new Query(inflate, redraw);
    this.controls = [
      this.#fields.add("step_cost", "A step costs", select(STEP_COSTS, rules.part("step_cost"))),
      ...LENGTHS.map(([name, label]) =>
        this.#fields.add(name, label, textBox(rules.part(name), { inputmode: "decimal", placeholder: "none" })),
      ),
    ];
  }

  /** The map under its rule. It throws a Refusal while a length cannot be read. @returns {RuledMap} */
  map() {
    const { map, movement } = this.#state.value;
    const rules = this.#rules.value;
    const lengths = LENGTHS.map(([name]) => [name, readNumber(rules[name], name)]).filter(([, length]) => length);
    return {
      width: map.width,
      height: map.height,
      runs: map.runs,
      ...stepsOf(movement),
      ...(rules.step_cost === "mean" && { step_cost: "mean" }),
      ...Object.fromEntries(lengths),
    };
  }

  /** The costs that a unit with a size meets, once they are known. */
  get inflated() {
    return this.#inflated.answer;
  }

  wake() {
    this.#inflated.ask(() => {
      const map = this.map();
      return map.radius || map.inflation_radius ? map : null;
    });
    const { refusal } = this.#inflated;
    LENGTHS.forEach(([name]) => this.#fields.mark(name, refusal?.field === name ? refusal.message : ""));
  }

  rest() {
    this.#inflated.rest();
  }
}
