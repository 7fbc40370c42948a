// Programs written against release 0.1.1. Nothing here may be changed.

import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { test } from "node:test";

import * as hstar from "hstar";
import { Graph } from "hstar/graph";
import { Grid } from "hstar/grid";
import { astar } from "hstar/own";
import * as tiles from "hstar/tiles";

const file = (name) => readFileSync(new URL(`files/${name}`, import.meta.url));

test("states of one's own", () => {
  const successors = (n) => [n + 1, 2 * n].filter((next) => next <= 10).map((next) => [next, 1]);
  const parts = [1, successors, (n) => Number(n !== 10), (n) => n === 10];
  const found = astar(...parts, { claim: "admissible", ties: "fifo", key: String, timeLimit: 9, costLimit: 9 });
  assert.deepEqual([found.status, found.optimal, found.lowerBound, found.path], ["solved", true, 4, [1, 2, 4, 5, 10]]);
  for (const name of ["greedy", "idastar", "beam", "anytime", "search"]) assert.ok(hstar[name](...parts).path);
  for (const name of ["bfs", "dfs", "iddfs", "ucs", "dijkstra", "randomSearch"])
    assert.ok(hstar[name](1, successors, parts[3]).path);
  assert.ok(hstar.hillClimb(...parts, { lookahead: 4 }).path);
  const predecessors = (n) => [n - 1, n / 2].filter((last) => last >= 1 && last % 1 === 0).map((last) => [last, 1]);
  assert.equal(hstar.bidirectional(...parts, { goals: [10], predecessors }).cost, 4);
  assert.deepEqual(hstar.allOptimal(...parts, { paths: 2 }).paths, [[1, 2, 4, 5, 10]]);
  const slices = hstar.searchInSlices(...parts);
  assert.deepEqual([slices.advance({ nodeLimit: 1 }).status, slices.done, slices.advance().cost], ["limit", false, 4]);
});

test("tiles", () => {
  assert.equal(hstar.tiles.solve("023156478", { metric: "multi" }).cost, 2);
  assert.equal(tiles.solve("867254301", { allOptimal: true }).solutions, 40);
  assert.equal(tiles.solve(tiles.scramble(3, { moves: 9, seed: 1 })).cost, 9);
  assert.equal(tiles.verify("023156478", "RLDDRR").shorterCost, 4);
});

test("grids", () => {
  const grid = new Grid(3, 2, Uint8Array.of(1, 5, 1, 1, 1, 1), { moves: 4 }).prepare({ live: true });
  assert.deepEqual([...grid.solve([0, 0], [2, 0]).array], [0, 0, 0, 1, 1, 1, 2, 1, 2, 0]);
  const field = grid.field(null, { to: [2, 0] });
  assert.deepEqual([field.direction([0, 0]), field.nearestSource([0, 0]), field.maxCost], [[0, 1], 0, 4]);
  grid.setWall([1, 1]);
  grid.setCost([1, 0], 2);
  grid.patch([2, 1], 1, [7]);
  assert.deepEqual([field.mend().cost([0, 0]), grid.replanner().solve([0, 0], [2, 0]).cost], [3, 3]);
  assert.deepEqual([grid.search([0, 0], [2, 0]).advance().cost, grid.cost([2, 1]), grid.costs()[4]], [3, 7, Infinity]);
  const plane = Grid.parse("S.../..../..../..../...G", { moves: "any" });
  assert.ok(plane.solve(plane.start, plane.goals).cost === 5 && plane.hasLineOfSight([0, 0], [3, 4]));
});

test("graphs, and those that were saved", () => {
  assert.deepEqual(new Graph([["a", "b", 2]], { undirected: true }).solve("b", "a").path, ["b", "a"]);
  assert.equal(new Graph({ from: [0], to: [1], costs: [3] }).prepare().search(0, 1).advance().cost, 3);
  assert.equal(Graph.example("romania").solve("Arad", ["Craiova", "Fagaras"]).cost, 239);
  for (const name of ["fixed.hstar", "live.hstar"]) {
    const roads = Graph.parse(file(name));
    assert.deepEqual([roads.edge(3).id, roads.edges().length, roads.nearest([12.42, 41.9]).node], ["r4", 5, "c"]);
    assert.deepEqual([...roads.matrix(["a"], ["c", "d"])[0], ...roads.field("a").costs], [5, 6.5, 0, 2, 5, 6.5]);
    assert.equal(roads.solve("a", "d", { routes: 2 }).routes[1].cost, 9);
    roads.setCost("b", "c", Infinity);
    roads.setCosts([1], [0]);
    assert.equal(Graph.parse(roads.toBytes()).solve("a", "d", { via: "b" }).cost, 8);
  }
});
