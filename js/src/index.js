export { Graph } from "./graph.js";
export { Grid } from "./grid.js";
export * from "./own.js";
export * as tiles from "./tiles.js";

/** @typedef {import("./types.js").Algorithm} Algorithm */
/** @typedef {import("./types.js").Board} Board */
/** @typedef {import("./grid-field.js").GridField} GridField */
/** @typedef {import("./types.js").GridFieldOptions} GridFieldOptions */
/** @typedef {import("./types.js").FormulaOptions} FormulaOptions */
/** @typedef {import("./types.js").GridSolveOptions} GridSolveOptions */
/** @typedef {import("./types.js").GridOptions} GridOptions */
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
/** @typedef {import("./types.js").GraphSolveOptions} GraphSolveOptions */
/** @template S @typedef {import("./types.js").AllOptimalResult<S>} AllOptimalResult */
/** @template N @typedef {import("./types.js").GraphOptions<N>} GraphOptions */
/** @typedef {import("./types.js").GraphFileOptions} GraphFileOptions */
/** @typedef {import("./types.js").Node} Node */
/** @typedef {import("./types.js").Slice} Slice */
