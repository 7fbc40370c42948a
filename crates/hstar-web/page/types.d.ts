// What the engine takes and gives. docs/playground.md says what the fields mean.

export type Pair = [number, number];

export interface TilesProblem {
  board: string;
  goal: string;
  size?: string;
  metric?: string;
  all_optimal?: boolean;
}
export interface GridShape {
  width: number;
  height: number;
  runs: Pair[];
  start: Pair;
  goal: Pair;
}
export interface RuledMap extends Omit<GridShape, "start" | "goal"> {
  moves?: number | "any";
  ends_at?: string;
  corners?: string;
  hex?: string;
  step_cost?: string;
  radius?: number;
  inflation_radius?: number;
}
export interface GridProblem extends GridShape, RuledMap {}
export interface FieldQuestion {
  map: RuledMap;
  from: Pair[];
  to: Pair[];
  slack?: number;
  limits: { cost_limit?: number };
}
export interface FieldAnswer {
  reason: string | null;
  reached: number;
  max_cost: number | null;
  least_cost?: number;
  costs: (number | null)[];
  directions: number[];
}
export interface WalkQuestion {
  map: GridProblem;
  sight: number;
  edits: [step: number, cell: number, cost: number][];
}
export interface WalkAnswer {
  steps: { at: number; cost: number | null; plan: number[] | null; expanded: number[] }[];
  reason: string | null;
}
export interface GraphNode {
  name: string;
  estimate: number | null;
  coordinates: Pair | null;
}
export interface GraphEdge {
  from: number;
  to: number;
  /** Null if it is closed. */
  cost: number | null;
  two_way: boolean;
}
export interface GraphProblem {
  nodes: GraphNode[];
  edges: GraphEdge[];
  start: number;
  goal: number;
  other_goals?: number[];
  globe: boolean;
}
export type BareGraph = Pick<GraphProblem, "nodes" | "edges" | "globe">;
export interface PlanProblem {
  domain: string;
  problem: string;
}
export interface PlanExample extends PlanProblem {
  name: string;
}
export interface PlanQuestion {
  task: PlanProblem;
  plan: string;
  limits?: Limits;
}
export interface PlanExplanation extends Record<"facts" | "relaxed_plan" | "preferred", string[]> {
  estimates: { heuristic: string; value: number | null; admissible: boolean }[];
  dead_end: string | null;
  landmarks: { actions: string[]; share: number }[];
}
export type Problem = { tiles: TilesProblem } | { grid: GridProblem } | { graph: GraphProblem } | { plan: PlanProblem };
export type Domain = "tiles" | "grid" | "graph" | "plan";

export type Method = Record<string, string | number | boolean>;
export type Limits = Record<string, number>;
export interface Search {
  problem: Problem;
  method?: Method;
  limits?: Limits;
  entries?: number;
}

export interface Catalogue {
  algorithms: Record<string, string[]>;
  heuristics: Record<Domain, string[]>;
  options: OptionInfo[];
  limits: OptionInfo[];
  exercise: OptionInfo[];
  local_algorithms: Record<string, string[]>;
  local_options: OptionInfo[];
}

export interface OptionInfo {
  name: string;
  label: string;
  kind: "switch" | "text" | "formula" | "count" | "amount" | "choice";
  choices: string[] | null;
  /** What an empty field means. */
  usual: string;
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
  plan?: string[] | null;
  notes?: string[];
  path?: Pair[] | null;
  routes?: { cost: number; path: string[] }[];
  count?: number | string;
  solutions?: number | string;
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
  names: string[];
  path: number[];
  /** Where there are no frames: the cells that were expanded. */
  looked: number[];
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
export interface Markup {
  tag: "ul" | "li" | keyof SVGElementTagNameMap;
  attributes: Record<string, string>;
  children: Markup[];
  text: string;
}
export interface Comparison {
  title: string;
  methods: { method: string; mean_expanded: number | null; mean_cost: number | null; limit: number }[];
  table: string[][];
  notes: string[];
  figures: { title: string; about: string; charts: Chart[] }[];
}

export interface Layout {
  width: number;
  tiles: number[];
  goal: string;
  /** Null where any tile will do. */
  goal_tiles: (number | null)[];
  solvable: boolean;
  notes: string[];
}
export interface Check {
  estimates: (number | null)[];
  distances: (number | null)[];
  overestimates: number[];
  inconsistent_edges: Pair[];
}
export interface MapOptions {
  image?: string;
  wall?: number;
  legend?: string;
  layer?: string;
}
export interface ScenarioQuery {
  start: Pair;
  goal: Pair;
  expected: number | null;
}
export interface GraphSource {
  example?: string;
  problem?: GraphProblem;
  file?: string;
  estimates?: string;
  coordinates?: string;
  cost?: string;
  ends?: string[];
  graph?: string;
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

export interface Verdict {
  correct: boolean;
  step: number | null;
  reason: string;
  open: string[];
  explanations: string[];
}
export interface Exercise extends Record<"html" | "markdown" | "latex", Record<"sheets" | "keys", string>> {
  sheets: { number: number; problem: Problem; keys: { method: Method }[] }[];
}
export interface QueensAnswer {
  rows: number[];
  value: number;
  optimal: boolean;
  reason: string;
  steps: number;
  values: Pair[];
  trials?: { count: number; solved: number; steps_when_solved: number | null; steps_when_stuck: number | null };
}

export interface Call {
  action: string;
  /** JSON. */
  body?: Uint8Array<ArrayBuffer>;
  /** The one that it is about, if any. */
  domain?: string;
}

/** Each action's question and answer. */
export interface Actions extends Record<`${Domain}/exercise`, [Method, Exercise]> {
  check: [Search & { answers: string[]; unfinished?: boolean }, { conventions: string; verdicts: Verdict[] }];
  figure: [Search & { solved?: boolean }, { svg: string; tikz: string }];
  "page/tree-figure": Actions["figure"];
  queens: [{ size: number; start?: number[]; method: object; trials?: number; limits?: Limits }, QueensAnswer];
  "page/queens": [number[], number[][]];
  solve: [Search, Report];
  "page/recording": [Search, Recording];
  audit: [{ problem: Problem; heuristic: string; against: string[]; limits: Limits }, Audit];
  "page/charts": [{ problem: Problem; methods: Method[]; usual: boolean; random: boolean; limits: Limits }, Comparison];
  "page/plot": [{ chart: Chart; width: number; height: number }, { svg: Markup; legend: Markup }];
  /** From each node's parent, which comes before it, to each node's column and depth. */
  "page/tree": [(number | null)[], Pair[]];
  "page/tiles/read": [TilesProblem, Layout];
  "page/tiles/scramble": [{ size: string; goal: string; moves?: number; seed: number }, Layout];
  "page/tiles/distances": [{ problem: TilesProblem; moves: string }, { distances: number[] }];
  "page/grid/read": [
    MapOptions & { file: string },
    GridShape & { has_own_rule: boolean; hex: string | null; notes: string[] },
  ];
  "page/grid/inflated": [RuledMap, Pair[]];
  "page/grid/sketch": [{ map: GridProblem; method: Method; limits?: Limits }, Recording];
  "page/grid/walk": [WalkQuestion, WalkAnswer];
  "grid/field": [FieldQuestion, FieldAnswer];
  "page/grid/scenario": [{ file: string; map: GridShape }, { queries: ScenarioQuery[]; notes: string[] }];
  "page/graph/read": [GraphSource, { graph: GraphProblem; notes: string[] }];
  "page/graph/check": [{ graph: GraphProblem; heuristic: string }, Check];
  "graph/field": [
    { graph: BareGraph; from?: number[]; to?: number[]; limits: { cost_limit?: number } },
    Omit<FieldAnswer, "directions"> & { neighbours: (number | null)[]; nearest_sources: number[] },
  ];
  "graph/matrix": [{ graph: BareGraph; sources: number[] }, { reason: string | null; costs: (number | null)[][] }];
  "graph/nearest": [{ graph: BareGraph; points: Pair[] }, { nodes: number[]; distances: number[]; notes: string[] }];
  "page/plan/examples": [null, PlanExample[]];
  "plan/explain": [PlanQuestion, PlanExplanation];
  "plan/verify": [PlanQuestion, { valid: boolean; reason: string | null; applied: number; cost: number }];
  tictactoe: [{ position: string; player: string }, Analysis];
}
