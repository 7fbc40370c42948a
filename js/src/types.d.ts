/** A column and a row, counted from 0 at the top left. */
export type Point = readonly [x: number, y: number];

/** A file's content. */
export type Content = string | ArrayBuffer | Uint8Array;

/** How long one call may take. A search that is stopped has the status "limit"; it throws nothing. */
export interface Slice {
  /** In seconds. */
  timeLimit?: number;
  /** In expansions. */
  nodeLimit?: number;
}

export interface Limits extends Slice {
  /** The dearest solution wanted. */
  costLimit?: number;
  /** In bytes; 1 GB by default. */
  memoryLimit?: number;
}

export type Algorithm =
  | "auto"
  | "bfs"
  | "dfs"
  | "iddfs"
  | "random"
  | "ucs"
  | "dijkstra"
  | "greedy"
  | "astar"
  | "idastar"
  | "bidirectional"
  | "beam"
  | "hill-climb"
  | "anytime"
  | "jps"
  | "dstar-lite"
  | "theta"
  | "smooth";

/** How to search. An option that the algorithm would ignore is refused. */
export interface Options extends Limits {
  /** By default, the fastest that proves its answer. */
  algorithm?: Algorithm;
  ties?: "auto" | "fifo" | "lifo" | "high-g" | "name" | "path";
  /** Of successors: "name" or "file", or for grids and tiles letters such as "NESW". */
  order?: string;
  duplicates?: "graph" | "path" | "none";
  goalTest?: "expand" | "generate";
  weight?: number;
  beamWidth?: number;
  depthLimit?: number;
  noReopen?: boolean;
  seed?: number;
  lookahead?: number;
}

/** For tiles, grids and graphs, whose heuristics have names. */
export interface FormulaOptions extends Options {
  /** A name, or a formula of names: "manhattan + 2*reversals". */
  heuristic?: string;
  /** A formula that ranks nodes, and may use g and h. */
  score?: string;
}

export interface Result {
  /** "unsolvable" is a proof. After "gave-up" or "limit", there may still be a solution. */
  status: "solved" | "unsolvable" | "gave-up" | "limit";
  cost: number | null;
  /** Whether the solution is proved to be a cheapest one. */
  optimal: boolean;
  /** It is proved that no solution costs less. */
  lowerBound: number | null;
  /** Why there is no solution. */
  reason: string | null;
  expanded: number;
  generated: number;
  reopened: number;
  iterations: number;
  peakFrontier: number;
  seconds: number;
  algorithm: string | null;
  heuristic: string | null;
  /** Warnings. */
  notes: string[];
}

/** `path` goes from the start to the goal, both included. Without one, `partial` is the way to the state that looks nearest. */
export type PathResult<S> = Result &
  (
    | { status: "solved"; cost: number; path: S[]; partial: null }
    | { status: "unsolvable" | "gave-up" | "limit"; path: null; partial: S[] | null }
  );

export interface GridOptions {
  /** 8 by default. "any" is for straight lines at any angle. */
  moves?: 4 | 8 | "any";
  /** Where in its cell a path at any angle begins and ends: in the middle, which is the default, or at the top left. */
  endsAt?: "centres" | "centers" | "corners";
  /** How many of the two cells beside a diagonal step may be walls; "never" by default. */
  corners?: "never" | "one" | "always";
  /** The cells are hexagons: with the odd or even rows (r) or columns (q) shifted, or in axial coordinates. */
  hex?: "odd-r" | "even-r" | "odd-q" | "even-q" | "axial";
  /** A step costs its length times the cost of the cell that it enters, or the mean of its two cells. */
  stepCost?: "enter" | "mean";
  /** The unit's, in cells. A cell is closed if the nearest wall's middle is no farther from its own. */
  radius?: number;
  /** Up to this far from a wall, cells cost more. */
  inflationRadius?: number;
  /** How fast that cost falls off with each cell; 0.5 by default. */
  costScaling?: number;
  /** The number that stands for a wall. A map with zeros needs it, since 0 may mean either. */
  wall?: number;
  /** What characters and numbers stand for, as "%=wall,~=5" or `{ "%": "wall", "~": 5 }`. */
  legend?: string | Record<string, string | number> | ReadonlyMap<string | number, string | number>;
  /** The tile layer of a Tiled map, by name or by number from 1. */
  layer?: string | number;
}

export interface GridSolveOptions extends FormulaOptions {
  /** If no goal can be reached, `partial` goes as near as it can. */
  nearest?: boolean;
  /** It ends next to the goal, which may be a wall. */
  adjacent?: boolean;
  /** The start may be a wall. */
  leaveWall?: boolean;
}

export interface GridFieldOptions extends Limits {
  /** The goal, or several. */
  to?: Point | readonly Point[];
  /** By what share the paths of a corridor may cost more than the least; 0.05 by default. */
  slack?: number;
}

/** At any angle, `path` has the ends and the turns, and the cell [0, 0] is the square from [0, 0] to [1, 1]. */
export type GridResult = PathResult<[x: number, y: number]> & {
  /** `path` as x, y, x, y, and so on. It is null at any angle. */
  array: Uint32Array | null;
};

/** Nodes are told apart as text, so 1 and "1" are the same node. */
export type Node = string | number;

/** One node, or several. */
export type Nodes = Node | Iterable<Node>;

/** An edge as it was given, at its present cost. That is Infinity if it is closed. */
export interface Edge<N> {
  from: N;
  to: N;
  cost: number;
  twoWay: boolean;
  /** What its file calls it. */
  id: string | null;
}

export interface GraphSolveOptions extends FormulaOptions {
  /** A stop, or several in their order. */
  via?: Nodes;
  /** Lists so many of the cheapest routes that pass no node twice. */
  routes?: number;
  /** Counts the routes that tie for cheapest. `routes` then lists only such. */
  allOptimal?: boolean;
}

/** A count of paths is a bigint from 2**53 on. */
export type Count = number | bigint;

export type GraphResult<N> = PathResult<N> & {
  /** The numbers of the edges along `path`. */
  edges: Uint32Array | null;
  /** If they were asked for: those that are proved, the cheapest first. */
  routes: { cost: number; path: N[]; edges: Uint32Array }[] | null;
  /** With `allOptimal`. */
  count: Count | null;
};

export interface GraphFieldOptions extends Limits {
  /** The goal, or several. */
  to?: Nodes;
  /** Gives only the costs, which is several times as fast on a prepared graph. */
  noPath?: boolean;
}

/** Edge `i` goes from `from[i]` to `to[i]`. The nodes are the numbers from 0 up to the greatest. */
export interface EdgeArrays {
  from: ArrayLike<number>;
  to: ArrayLike<number>;
  /** 1 each by default. */
  costs?: ArrayLike<number>;
}

/** A value for each node: by its name, or for `EdgeArrays` by its number. */
export type ByNode<N, T> = ReadonlyMap<N, T> | Readonly<Record<string, T>> | ArrayLike<T>;

export interface GraphOptions<N> {
  /** Edges are one-way by default. */
  undirected?: boolean;
  /** They guide the search. A typed array has x, y, x, y, and so on. */
  coordinates?: ByNode<N, Point> | Float32Array | Float64Array;
  /** Whether the coordinates are longitude and latitude. */
  globe?: boolean;
  /** Your own, for one goal; 0 where left out. A* then uses them. */
  estimates?: ByNode<N, number>;
}

export interface GraphFileOptions {
  undirected?: boolean;
  /** The column or attribute that has the costs, or "none". */
  cost?: string;
  /** The two columns of nodes, by name or by number from 1. */
  ends?: readonly [string | number, string | number];
  /** Which of several graphs in the file. */
  graph?: string | number;
  /** A second file: CSV, or DIMACS. */
  coordinates?: Content;
  /** A second file: CSV. */
  estimates?: Content;
}

/** Text such as "867254301", rows of numbers, or all the numbers in one row. The blank is 0. */
export type Board = string | ArrayLike<number> | readonly ArrayLike<number>[];
/** A side, "WIDTHxHEIGHT", or a width and a height. */
export type Size = number | string | readonly [width: number, height: number];

export interface BoardOptions {
  /** "blank-last", which is the default, "blank-first", "spiral" or a board; as text, with ? where any tile will do. */
  goal?: Board;
  /** For a board that is not square and has no rows. */
  size?: Size;
}

export interface TilesOptions extends FormulaOptions, BoardOptions {
  /** Above 16 cells, a proof in the place of the best solution found in time. */
  optimal?: boolean;
  /** What `cost` counts. With "multi", sliding any number of tiles of one row or column is one move. */
  metric?: "single" | "multi";
  /** Counts the shortest solutions. */
  allOptimal?: boolean;
  /** Counts them, and lists up to so many. */
  list?: number;
}

export interface TilesResult extends Result {
  /** The letters U, D, L and R, for where the blank goes. */
  moves: string | null;
  /** Their number when each straight run counts as one. */
  straightRuns: number | null;
  /** Without a solution: the moves to the board that looks nearest. */
  partial: string | null;
  /** With `allOptimal` or `list`: how many shortest solutions there are. */
  solutions: Count | null;
  /** With `list`: their moves, in the order U, D, L, R. */
  listed: string[] | null;
  board: string;
  goal: string;
}

export interface Verification {
  valid: boolean;
  reason: string | null;
  notation: string | null;
  meaning: string | null;
  /** Unless costs are in single steps. */
  metric?: string;
  board: string;
  goal: string;
  cost: number | null;
  moves: string | null;
  straightRuns: number | null;
  /** Null where that was not quick to prove. */
  optimal: boolean | null;
  lowerBound: number | null;
  shorterCost: number | null;
  shorterMoves: string | null;
}

/** Each state that is one step away, with the step's cost. */
export type Successors<S> = (state: S) => Iterable<readonly [S, number]>;
/** Infinity marks a dead end. Null is 0 everywhere. */
export type Heuristic<S> = ((state: S) => number) | null;

export interface OwnOptions<S> extends Options {
  /** What tells states apart. By default an object's JSON, and any other value itself. `(state) => state` is identity. */
  key?: (state: S) => unknown;
  /** Your word on the heuristic. Without it, a result that rests on the heuristic is not called optimal. */
  claim?: "admissible" | "consistent";
  /** Ranks a node, least first. */
  score?: (state: S, g: number, h: number) => number;
  /** For bidirectional search, with `goals`. */
  predecessors?: Successors<S>;
  goals?: Iterable<S>;
  backwardHeuristic?: Heuristic<S>;
}

export interface AllOptimalOptions<S> extends Limits, Pick<OwnOptions<S>, "key" | "claim"> {
  /** How many paths to list; 1 by default. */
  paths?: number;
}

export type AllOptimalResult<S> = PathResult<S> & { count: Count | null; paths: S[][] };

export type Guided = <S>(
  start: S,
  successors: Successors<S>,
  heuristic: Heuristic<S>,
  isGoal: (state: S) => boolean,
  options?: Omit<OwnOptions<S>, "algorithm">,
) => PathResult<S>;

export type Blind = <S>(
  start: S,
  successors: Successors<S>,
  isGoal: (state: S) => boolean,
  options?: Omit<OwnOptions<S>, "algorithm">,
) => PathResult<S>;
