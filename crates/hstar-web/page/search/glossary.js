// What the engine's names are called on the page.

/** In the order of the menu. @type {Record<string, [title: string, about: string]>} */
export const ALGORITHMS = {
  astar: ["A*", "Expands the node of least f = g + h: the cost so far, plus the estimate of the rest."],
  ucs: ["Dijkstra", "Expands the node of least g, the cost so far. It is also called uniform-cost search."],
  greedy: ["Greedy best-first", "Expands the node of least h, the one that looks nearest, whatever it cost to reach."],
  bfs: ["Breadth-first", "Expands the oldest node, so it finds the fewest steps and ignores what they cost."],
  dfs: ["Depth-first", "Expands the newest node, and backs up only at a dead end."],
  iddfs: ["Iterative deepening", "Depth-first search again and again, one step deeper each time."],
  idastar: ["IDA*", "Depth-first search within a bound on f, which rises until a goal is inside it."],
  bidirectional: ["Bidirectional", "Searches from both ends by f = max(g + h, 2g), until no meeting could be cheaper."],
  beam: ["Beam", "Goes on layer by layer, and keeps only the best few nodes of each."],
  "hill-climb": ["Hill climbing", "Steps to the best neighbour, and never goes back."],
  anytime: ["Anytime A*", "Ranks by f = g + w·h, and lowers w after each path. A node shows the f of its time."],
  random: ["Random", "Expands any node of OPEN, by chance."],
  jps: ["Jump points", "A* that skips along straight lines, and stops only where a path could have to turn."],
  theta: ["Theta*", "At any angle: A* in which a node takes its grandparent as its parent, if it sees that one."],
  smooth: ["Smoothed steps", "At any angle: a cheapest path of steps, pulled straight wherever a line is free."],
};

export const GRID_ALGORITHMS = ["jps", "theta", "smooth"];

/** By option. @type {Record<string, Record<string, string> | undefined>} */
export const CHOICES = {
  ties: {
    auto: "usual",
    fifo: "oldest first",
    lifo: "newest first",
    "high-g": "highest g first",
    name: "by name",
    path: "by the names on the path",
  },
  duplicates: { graph: "drop all", path: "drop on own path", none: "keep all" },
  goal_test: { expand: "when expanded", generate: "when generated" },
};

/** A method of a comparison, such as "ucs, ties fifo", by the menu's name. @param {string} label */
export function titled(label) {
  const [name, ...rest] = label.split(", ");
  return [name === "auto" ? "hstar's tuned solver" : (ALGORITHMS[name]?.[0] ?? name), ...rest].join(", ");
}
