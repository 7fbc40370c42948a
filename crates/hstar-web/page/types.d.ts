// What the engine takes and gives. docs/playground.md says what the fields mean.

export type Pair = [number, number];

export interface TilesProblem {
  board: string;
  goal: string;
  size?: string;
}
export interface GridShape {
  width: number;
  height: number;
  runs: Pair[];
  start: Pair;
  goal: Pair;
}
export interface GridProblem extends GridShape {
  moves: number;
  corners: string;
}
export interface GraphNode {
  name: string;
  estimate: number | null;
  coordinates: Pair | null;
}
export interface GraphEdge {
  from: number;
  to: number;
  cost: number;
  two_way: boolean;
}
export interface GraphProblem {
  nodes: GraphNode[];
  edges: GraphEdge[];
  start: number;
  goal: number;
  globe: boolean;
}
export type Problem = { tiles: TilesProblem } | { grid: GridProblem } | { graph: GraphProblem };
export type Domain = "tiles" | "grid" | "graph";

export type Method = Record<string, string | number | boolean>;
export type Limits = Record<string, number>;
export interface Search {
  problem: Problem;
  method?: Method;
  limits?: Limits;
}

export interface Catalogue {
  algorithms: Record<string, string[]>;
  heuristics: Record<Domain, string[]>;
  choices: Record<string, string[]>;
}

export interface Report {
  status: "solved" | "unsolvable" | "gave-up" | "limit";
  reason: string | null;
  cost: number | null;
  optimal: boolean;
  algorithm: string | null;
  lower_bound: number | null;
  expanded: number;
  generated: number;
  moves?: string | null;
  path?: Pair[] | null;
  partial?: { moves?: string } | null;
}

export interface Recording {
  method: string | null;
  style: "best-first" | "two-way" | "deepening" | "climbing" | null;
  sums: boolean;
  nodes: Record<"state" | "parent" | "replaces" | "born" | "expanded" | "dropped" | "backward" | "on_path", number[]> &
    Record<"g" | "h" | "f", (number | null)[]>;
  frames: Record<"step" | "expanded" | "open_count" | "closed_count", number[]> & {
    bound: (number | null)[];
    open: number[][];
    goals: Pair[];
  };
  boards: number[][];
  path: number[];
  cut: boolean;
  notes: string[];
  result: Report;
}

export interface Witness {
  state: string;
  estimate: number | null;
  distance: number | null;
}
export interface Audit {
  heuristic: string;
  states: number;
  exhaustive: boolean;
  admissible: boolean | null;
  consistent: boolean | null;
  zero_at_goal: boolean;
  overestimates: number;
  inconsistent_edges: number;
  exact: number;
  mean: number;
  mean_distance: number;
  local_minima: number;
  plateaus: number;
  shoulders: number;
  profile: Record<"distance" | "min" | "mean" | "max", number>[];
  witnesses: {
    overestimate: Witness | null;
    inconsistent_edge: { from: Witness; to: Witness; cost: number } | null;
    nonzero_goal: Witness | null;
  };
  against: { heuristic: string; dominates: boolean | null; higher: number; equal: number; lower: number }[];
}

export interface Axis {
  title: string;
  logarithmic?: boolean;
  reach?: number;
}
export interface Series {
  name: string;
  look: number;
  line: Pair[];
  points?: Pair[];
  crosses?: Pair[];
  band?: Pair[];
}
export interface Chart {
  across: Axis;
  up: Axis;
  series: Series[];
}
export interface Comparison {
  title: string;
  methods: { method: string; mean_expanded: number | null; limit: number }[];
  table: string[][];
  notes: string[];
  figures: { title: string; about: string; charts: Chart[] }[];
}

export interface Layout {
  width: number;
  tiles: number[];
  goal: string;
  goal_tiles: number[];
  solvable: boolean;
  notes: string[];
}
export interface Check {
  distances: (number | null)[];
  overestimates: number[];
  inconsistent_edges: Pair[];
}
export interface GraphSource {
  example?: string;
  file?: string;
  estimates?: string;
  coordinates?: string;
  cost?: string;
  undirected?: boolean;
}
export interface Analysis {
  position: string;
  to_move: "X" | "O";
  winner: string | null;
  best: number | null;
  scores: Record<string, (number | null)[]>;
  distinct_moves: number[][];
}

/** Each action's question and answer. */
export interface Actions {
  solve: [Search, Report];
  "page/recording": [Search, Recording];
  audit: [{ problem: Problem; heuristic: string; against: string[]; limits: Limits }, Audit];
  "page/charts": [{ problem: Problem; methods: Method[]; usual: boolean; random: boolean; limits: Limits }, Comparison];
  "page/tiles/read": [TilesProblem, Layout];
  "page/tiles/scramble": [{ size: string; goal: string; moves?: number; seed: number }, Layout];
  "page/tiles/distances": [{ problem: TilesProblem; moves: string }, { distances: number[] }];
  "page/grid/read": [{ file: string; wall?: number }, GridShape & { notes: string[] }];
  "page/graph/read": [GraphSource, { graph: GraphProblem; notes: string[] }];
  "page/graph/check": [GraphProblem, Check];
  tictactoe: [{ position: string; player: string }, Analysis];
}
