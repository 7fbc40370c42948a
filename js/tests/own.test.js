import assert from "node:assert/strict";
import { test } from "node:test";

import * as hstar from "hstar";

import { chance, pick } from "./setup.js";

const doubling = (n) => [
  [n + 1, 1],
  [2 * n, 1],
];
const is100 = (n) => n === 100;

test("a result is optimal only by a claim, or with no heuristic", () => {
  const heuristic = (n) => (n === 100 ? 0 : 1);
  const found = hstar.astar(1, doubling, heuristic, is100, { claim: "admissible" });
  assert.deepEqual(pick(found, "cost", "optimal", "path"), {
    cost: 8,
    optimal: true,
    path: [1, 2, 3, 6, 12, 24, 25, 50, 100],
  });
  assert.equal(hstar.astar(1, doubling, heuristic, is100).optimal, false);
  assert.equal(hstar.dijkstra(1, doubling, is100).optimal, true);
  assert.equal(hstar.astar(1, doubling, (n) => (n > 1 ? Infinity : 0), is100).status, "gave-up");
  assert.equal(hstar.bfs(1, () => [], is100).status, "unsolvable");
  assert.equal(hstar.bfs(1, doubling, () => false, { timeLimit: 0.01 }).status, "limit");
});

test("on seeded graphs, each algorithm finds a real path, and a proved one is cheapest", () => {
  const random = chance(4);
  for (let round = 0; round < 30; round++) {
    const edges = Array.from({ length: 36 }, (_, at) => [at % 12, random(12), 1 + random(9)]);
    const steps = (near, far) => (node) =>
      edges.filter((edge) => edge[near] === node).map((edge) => [edge[far], edge[2]]);
    const least = new hstar.Graph(edges).solve(0, 11).cost;
    const isGoal = (node) => node === 11;
    const guided = ["astar", "greedy", "idastar", "beam", "hillClimb", "anytime"].map((name) =>
      hstar[name](0, steps(0, 1), null, isGoal),
    );
    const blind = ["bfs", "dfs", "iddfs", "ucs", "randomSearch"].map((name) => hstar[name](0, steps(0, 1), isGoal));
    const twoWay = hstar.bidirectional(0, steps(0, 1), null, isGoal, { goals: [11], predecessors: steps(1, 0) });
    assert.deepEqual([guided[0].cost, twoWay.cost], [least, least]);
    for (const { path, cost, optimal } of [...guided, ...blind, twoWay].filter((found) => found.path)) {
      assert.ok(path.slice(1).every((node, at) => edges.some(([from, to]) => from === path[at] && to === node)));
      assert.ok(optimal ? cost === least : cost >= least);
    }
  }
});

test("objects are told apart by their content or by a key, and a callback may search too", () => {
  function* steps({ x, y }) {
    yield [{ x: x + 1, y }, hstar.bfs(1, doubling, (n) => n === 2).cost];
    yield [{ x, y: y + 1 }, 1];
  }
  const isGoal = ({ x, y }) => x === 3 && y === 3;
  const found = hstar.ucs({ x: 0, y: 0 }, steps, isGoal);
  assert.deepEqual([found.cost, found.path.at(-1)], [6, { x: 3, y: 3 }]);
  assert.equal(hstar.ucs({ x: 0, y: 0 }, steps, isGoal, { key: ({ x, y }) => 100 * x + y }).expanded, found.expanded);
});

test("two searches in slices take turns", () => {
  const searches = [100, 77].map((goal) =>
    hstar.searchInSlices(1, doubling, null, (n) => n === goal, { score: (_, g) => g }),
  );
  while (!searches.every((search) => search.done)) searches.forEach((search) => search.advance({ nodeLimit: 3 }));
  assert.deepEqual(
    searches.map((search) => search.advance().cost),
    [8, 9],
  );
});

test("an exception comes out as itself, and bad callbacks are named", () => {
  const error = new Error("mine");
  const fail = () => {
    throw error;
  };
  for (const parts of [
    [fail, null, is100],
    [doubling, fail, is100],
    [doubling, null, fail],
  ])
    assert.throws(
      () => hstar.astar(1, ...parts),
      (thrown) => thrown === error,
    );
  assert.throws(() => hstar.bfs(1, (n) => [n + 1], is100), /steps from 1 must be \[state, cost\] pairs/);
  assert.throws(() => hstar.bfs([0, 0], ([x, y]) => [[x + 1, y]], is100), /\[state, cost\] pairs/);
  assert.throws(() => hstar.astar(1, doubling, is100, () => 0), /the heuristic comes before isGoal/);
  assert.throws(() => hstar.ucs("here", () => [["there", -1]], is100), { name: "RangeError", message: /"here"/ });
  assert.throws(() => hstar.astar(1, doubling, is100), /isGoal must be a function/);
  assert.equal(hstar.bfs(1, doubling, is100).cost, 8);
  assert.equal(hstar.search(1, doubling, null, is100, { algorithm: "ucs" }).cost, 8);
});

test("states that only look alike are refused, and can go by identity", () => {
  const [a, b] = [{ wall: false }, { wall: false }];
  const search = (start, next, options) =>
    hstar.bfs(
      start,
      () => [[next, 1]],
      (state) => state === next,
      options,
    );
  assert.equal(search(a, b, { key: (state) => state }).cost, 1);
  assert.throws(() => search(a, b, { key: (state) => state.id }), /the key of .* is undefined/);
  assert.throws(() => search({ keys: new Set() }, { keys: new Set([1]) }), /give the option key/);
  a.itself = a;
  assert.throws(() => search(a, b), /give the option key/);
  assert.throws(() => hstar.bfs(1, doubling, async () => false), /cannot be async/);
});

test("ties can go by name", () => {
  const successors = (node) => (node === "S" ? ["A B", "A"] : ["G"]).map((next) => [next, 1]);
  assert.deepEqual(hstar.ucs("S", successors, (node) => node === "G", { ties: "name" }).path, ["S", "A", "G"]);
});
