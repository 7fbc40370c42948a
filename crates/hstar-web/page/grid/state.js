// The value of the grid's view.

import { IMPORTED } from "../ui/importer.js";
import { WHOLE } from "../ui/viewport.js";

/** @import { GridShape, ScenarioQuery } from "../types.js" */
/** @import { Drafts } from "../ui/drafts.js" */
/** @typedef {typeof DEFAULTS} GridState */

export const SOURCE = {
  ...IMPORTED,
  wall: "",
  legend: "",
  layer: "",
};

export const RULES = { step_cost: "enter", radius: "", inflation_radius: "" };

export const FIELD = { kind: "", cost_limit: "", slack: "" };

export const WALK = { is_on: false, sight: "", frame: 0, speed: "normal" };

export const DEFAULTS = {
  /** Empty for the user's own map. */
  example: "trap",
  map: /** @type {GridShape} */ ({}),
  /** The user's own map, while an example is shown. */
  own: /** @type {{ map?: GridShape }} */ ({}),
  /** What was assumed in reading the map. */
  notes: /** @type {string[]} */ ([]),
  queries: /** @type {ScenarioQuery[]} */ ([]),
  drafts: /** @type {Drafts} */ ({}),
  source: SOURCE,
  movement: "4",
  rules: RULES,
  field: FIELD,
  walk: WALK,
  tool: "wall",
  cost: "5",
  camera: WHOLE,
  bench: {},
};

/** Moving AI's maps and scenarios are meant for this. */
export const BENCHMARK_MOVEMENT = "never";
