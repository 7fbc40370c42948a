export { Graph } from "./graph.js";
export { Grid } from "./grid.js";
export * from "./own.js";
export * as tiles from "./tiles.js";

/** @typedef {import("./types.js").Algorithm} Algorithm */
/** @typedef {import("./types.js").Board} Board */
/** @typedef {import("./field.js").Field} Field */
/** @typedef {import("./types.js").FieldOptions} FieldOptions */
/** @typedef {import("./types.js").FormulaOptions} FormulaOptions */
/** @typedef {import("./types.js").GridOptions} GridOptions */
/** @typedef {import("./types.js").MapOptions} MapOptions */
/** @typedef {import("./types.js").TilesOptions} TilesOptions */
/** @typedef {import("./types.js").Point} Point */
/** @template S @typedef {import("./types.js").OwnOptions<S>} OwnOptions */
/** @typedef {import("./types.js").Limits} Limits */
/** @typedef {import("./types.js").Options} Options */
/** @typedef {import("./types.js").Result} Result */
/** @typedef {import("./types.js").GridResult} GridResult */
/** @typedef {import("./replanner.js").Replanner} Replanner */
/** @typedef {import("./types.js").TilesResult} TilesResult */
/** @template S @typedef {import("./types.js").PathResult<S>} PathResult */
/** @template {Result} R @typedef {import("./search.js").Search<R>} Search */
/** @template N @typedef {import("./types.js").Edge<N>} Edge */
/** @template N @typedef {import("./types.js").GraphResult<N>} GraphResult */
/** @template {string | number} N @typedef {import("./graph-field.js").GraphField<N>} GraphField */
/** @typedef {import("./types.js").GraphFieldOptions} GraphFieldOptions */
/** @typedef {import("./types.js").RouteOptions} RouteOptions */
/** @template S @typedef {import("./types.js").AllOptimalResult<S>} AllOptimalResult */
