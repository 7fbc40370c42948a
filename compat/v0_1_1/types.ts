// Types written against release 0.1.1. Nothing here may be changed. It is only compiled.

import { Graph, Grid, astar } from "hstar";
import type * as hstar from "hstar";

const rules: hstar.GridOptions = { moves: 4, wall: 0 };
const slice: hstar.Slice = { timeLimit: 0.002 };
const start: hstar.Point = [0, 0];
const grid = new Grid(2, 1, [1, 1], rules);
export const found: hstar.GridResult = grid.solve(start, [1, 0], { nearest: true } satisfies hstar.GridSolveOptions);
export const field: hstar.GridField = grid.field(start, { costLimit: 1 } satisfies hstar.GridFieldOptions);
export const search: hstar.Search<hstar.GridResult> = grid.search(start, [1, 0]);
export const cost: number | null = search.advance(slice).cost;
export const planner: hstar.Replanner = grid.replanner();

const roads = new Graph([["a", "b", 2]], { undirected: true } satisfies hstar.GraphOptions<string>);
export const route: hstar.GraphResult<string> = roads.solve("a", "b", { routes: 2 } satisfies hstar.GraphSolveOptions);
export const reach: hstar.GraphField<string> = roads.field("a", { noPath: true } satisfies hstar.GraphFieldOptions);
export const edge: hstar.Edge<string> = roads.edge(0);

const options: hstar.OwnOptions<number> = { claim: "admissible" };
export const own: hstar.PathResult<number> = astar(
  1,
  (n) => [[n + 1, 1]],
  null,
  (n) => n === 3,
  options,
);
