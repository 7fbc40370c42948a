import assert from "node:assert/strict";
import { test } from "node:test";

import { Graph, allOptimal } from "hstar";

import { chance, command } from "./setup.js";

test("seeded graphs give the command's matrices and routes through edits", () => {
  const random = chance(3);
  for (let round = 0; round < 12; round++) {
    const rows = Array.from({ length: 30 }, () => [`n${random(12)}`, `n${random(12)}`, random(4)]);
    let graph = new Graph(rows);
    if (round % 3) graph.prepare({ live: round % 3 === 2 });
    graph.setCost(rows[0][0], rows[0][1], Infinity);
    graph.setCosts([7, 0], [5, 6]);
    if (round % 2) graph = Graph.parse(graph.toBytes());
    const text = [
      "from,to,cost",
      ...graph.edges().map(({ from, to, cost }) => [from, to, cost < Infinity ? cost : "inf"]),
    ].join("\n");
    const [{ costs }] = command(["graph", "matrix", "-", ...graph.nodes.flatMap((node) => ["--from", node])], text);
    const truth = costs.map((row) => Float64Array.from(row, (cost) => cost ?? Infinity));
    assert.deepEqual(graph.matrix(graph.nodes), truth);
    const [start, goal] = [graph.nodes[0], graph.nodes.at(-1)];
    assert.deepEqual(graph.field(start, { noPath: true }).costs, truth[0]);
    assert.deepEqual(
      graph.field(null, { to: goal }).costs,
      Float64Array.from(truth, (row) => row.at(-1)),
    );
    for (const tied of [false, true]) {
      const found = graph.solve(start, goal, { routes: 4, allOptimal: tied });
      const [own] = command(
        ["graph", "solve", "-", "--from", start, "--to", goal, "--routes", 4, ...(tied ? ["--all-optimal"] : [])],
        text,
      );
      assert.deepEqual(
        [found.count, found.routes.map(({ cost }) => cost)],
        [own.count ?? null, own.routes.map(({ cost }) => cost)],
      );
      for (const { cost, edges } of found.routes)
        assert.equal(
          edges.reduce((sum, edge) => sum + graph.edge(edge).cost, 0),
          cost,
        );
    }
  }
});

test("stops, points and fields answer in the graph's own nodes", () => {
  const graph = new Graph(
    [
      [1, 2, 2],
      [2, 3, 3],
      [1, 3, 4],
    ],
    { coordinates: { 1: [0, 0], 2: [1, 1], 3: [2, 0] } },
  );
  assert.deepEqual([...graph.solve(1, 3, { via: 2 }).edges], [0, 1]);
  assert.deepEqual([...graph.solve(1, 3).edges], [2]);
  assert.deepEqual([...graph.search(1, 3).advance().edges], [2]);
  assert.deepEqual(graph.nearest([1, 3]), { node: 2, distance: 2, notes: [] });
  const field = graph.field([1], { costLimit: 3 });
  assert.deepEqual(
    [field.path(2), field.path(3), field.cost(2), [...field.nearestSources]],
    [[1, 2], null, 2, [0, 0, -1]],
  );
  assert.throws(() => graph.setCost([1, 3], [2, 1], 9), /no edge from "3" to "1"/);
  assert.throws(() => graph.setCosts(NaN, [0]), /a cost must be/);
  assert.throws(() => graph.setCosts(1, [-1]), /no edge number -1/);
  assert.deepEqual(graph.edge(0), { from: 1, to: 2, cost: 2, twoWay: false, id: null });
});

test("the cheapest paths of an own space are counted", () => {
  const steps = ([x, y]) => [
    [[x + 1, y], 1],
    [[x, y + 1], 1],
  ];
  const corner =
    (side) =>
    ([x, y]) =>
      x === side && y === side;
  const few = allOptimal([0, 0], steps, null, corner(2), { paths: 10 });
  assert.deepEqual([few.cost, few.optimal, few.count, new Set(few.paths.map(String)).size], [4, true, 6, 6]);
  assert.equal(allOptimal([0, 0], steps, null, corner(30)).count, 118264581564861424n);
  assert.equal(allOptimal([0, 0], steps, () => 0, corner(2)).optimal, false);
  assert.throws(
    () =>
      allOptimal(
        0,
        () => assert.fail("its own"),
        null,
        () => false,
      ),
    /its own/,
  );
});

test("a route goes to the nearest of several goals", () => {
  const roads = Graph.example("romania");
  assert.equal(roads.solve("Arad", ["Craiova", "Fagaras"]).cost, 239);
  assert.equal(roads.search("Arad", ["Craiova", "Fagaras"]).advance().cost, 239);
  assert.equal(roads.solve("Arad", "Craiova").cost, 366);
  assert.equal(roads.field(["Arad", "Iasi"]).nearestSource("Neamt"), 1);
});
