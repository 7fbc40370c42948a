import assert from "node:assert/strict";
import { test } from "node:test";

import { Grid } from "hstar";

import { chance, command, pick } from "./setup.js";

const near = (a, b) => assert.ok(a === b || Math.abs(a - b) < 1e-9 * b, `${a} is not ${b}`);

test("paths at any angle are those of the command", () => {
  const drawing = "S...#...G/....#..../....#..../.........";
  for (const endsAt of ["centres", "corners"]) {
    const grid = Grid.parse(drawing, { moves: "any", endsAt }).prepare();
    for (const algorithm of ["auto", "astar", "theta", "smooth"]) {
      const [expected] = command([
        "grid",
        "solve",
        drawing,
        "--moves=any",
        "--ends-at",
        endsAt,
        "--algorithm",
        algorithm,
      ]);
      const found = grid.solve(grid.start, grid.goals, { algorithm });
      assert.deepEqual(pick(found, "path", "optimal"), pick(expected, "path", "optimal"));
      near(found.cost, expected.cost);
    }
    assert.deepEqual([grid.hasLineOfSight([0, 0], [3, 3]), grid.hasLineOfSight([0, 1], [8, 1])], [true, false]);
    assert.throws(() => grid.field([0, 0]), /moves must be 8 or 4/);
  }
  assert.throws(() => new Grid(1, 1, null, { moves: "all" }), TypeError);
  assert.throws(() => new Grid(1, 1).solve([0, 0], [0, 0], { algorithm: "theta" }), /moves: "any"/);
});

test("an agent, fields and tables follow patches", () => {
  const random = chance(3);
  const rough = (length) => Array.from({ length }, () => [1, 2, 3, 4, 5, 5, Infinity][random(7)]);
  const goal = [69, 49];
  const grid = new Grid(70, 50, rough(3500).with(0, 1).with(1, 1).with(-1, 1).with(-2, 1));
  const planner = grid.replanner();
  const kinds = [{ to: goal }, { to: goal, costLimit: 20 }];
  const fields = kinds.map((options) => grid.field(null, options));
  let here = [0, 0];
  let found;
  for (let step = 0; step < 25; step++) {
    grid.patch([here[0] + 2, here[1] + 2], 3, rough(6));
    const fresh = new Grid(70, 50, grid.costs());
    kinds.forEach((options, at) => {
      const expected = fresh.field(null, options);
      fields[at].mend().costs.forEach((cost, cell) => near(cost, expected.costs[cell]));
      assert.equal(fields[at].reached, expected.reached);
    });
    found = planner.solve(here, goal);
    const path = fields[0].path(here);
    const price = (cell, at) => grid.cost(cell) * Math.hypot(cell[0] - path[at][0], cell[1] - path[at][1]);
    const followed = path.slice(1).reduce((sum, cell, at) => sum + price(cell, at), 0);
    [found.cost, grid.solve(here, goal).cost, followed].forEach((cost) => near(cost, fresh.solve(here, goal).cost));
    here = found.path[1];
  }
  assert.equal(found.algorithm, "dstar-lite");
  grid.prepare({ live: true }).setCost([30, 30], 1);
  assert.equal(grid.solve(here, goal).heuristic, "landmarks");
});

test("a patch means what a grid does, and a bad one changes nothing", () => {
  const grid = new Grid(3, 1);
  grid.patch([1, 0], 2, Uint8Array.of(0, 1), { wall: 1 });
  assert.throws(() => grid.patch([0, 0], 2, [0, 1]), /wall/);
  assert.throws(() => grid.patch([2, 0], 2, [2, 2]), /reaches past the edge/);
  assert.throws(() => grid.patch([0, 0], 2, [2, 2, 2]), /whole rows/);
  assert.deepEqual(grid.costs(), Float64Array.of(1, 1, Infinity));
  for (const options of [{ wall: 1 }, { legend: { 0: "floor", 1: "wall" } }]) {
    const occupied = new Grid(3, 1, [1, 0, 0], options);
    occupied.patch([0, 0], 2, [0, 1]);
    assert.deepEqual(occupied.costs(), Float64Array.of(1, Infinity, 1));
  }
});
