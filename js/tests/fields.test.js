import assert from "node:assert/strict";
import { test } from "node:test";

import { Grid } from "hstar";

import { chance, command } from "./setup.js";

const near = (a, b) => assert.ok(a === b || Math.abs(a - b) < 1e-9 * b, `${a} is not ${b}`);

test("fields are those of the command, under each rule", () => {
  const random = chance(5);
  const rows = Array.from({ length: 30 }, () => Array.from({ length: 40 }, () => "..12359"[random(7)]));
  rows[12].fill("#", 5, 30);
  const drawing = rows.map((row) => row.join("")).join("\n");
  const rules = [
    [{}, []],
    [{ hex: "even-q", stepCost: "mean" }, ["--hex", "even-q", "--step-cost", "mean"]],
    [{ moves: 4, radius: 1, inflationRadius: 3 }, ["--moves", 4, "--radius", 1, "--inflation-radius", 3]],
  ];
  const jobs = [
    [[2, 3], {}, ["--from", "2,3"]],
    [[2, 3], { costLimit: 9 }, ["--from", "2,3", "--cost-limit", 9]],
    [
      null,
      {
        to: [
          [2, 3],
          [35, 25],
        ],
      },
      ["--to", "2,3", "--to", "35,25"],
    ],
    [[2, 3], { to: [35, 25], slack: 0.02 }, ["--from", "2,3", "--to", "35,25", "--slack", 0.02]],
  ];
  for (const [rule, ruleFlags] of rules) {
    for (const [source, options, flags] of jobs) {
      const field = Grid.parse(drawing, rule).field(source, options);
      const cells = [[39, 0], ...field.cells().filter((_, at) => at % 11 === 0)];
      const probes = cells.flatMap((cell) => ["--at", cell]);
      const [expected] = command(["grid", "field", "-", ...ruleFlags, ...flags, ...probes], drawing);
      assert.equal(field.reached, expected.reached);
      near(field.maxCost, expected.maxCost);
      for (const { at, cost, path } of expected.readings) {
        near(field.cost(at), cost ?? Infinity);
        // Of several cheapest paths, each may give another.
        assert.deepEqual(field.path(at)?.[0], path?.[0]);
        assert.equal(
          field.path(at)?.some((cell) => String(cell) === String(at)),
          path ? true : undefined,
        );
      }
      assert.equal(field.costs.filter(Number.isFinite).length, field.reached);
      cells.forEach(([x, y]) => assert.equal(field.costs[40 * y + x], field.cost([x, y])));
    }
  }
});

test("a flow field leads to the nearest goal, and bad ends are refused", () => {
  const grid = Grid.parse("..#../.....", { moves: 4 });
  const flow = grid.field(null, {
    to: [
      [0, 0],
      [4, 0],
    ],
  });
  assert.deepEqual([flow.direction([3, 0]), flow.direction([4, 0]), flow.direction([2, 0])], [[1, 0], null, null]);
  assert.deepEqual(
    [
      [1, 1],
      [3, 1],
      [2, 0],
    ].map((cell) => flow.nearestSource(cell)),
    [0, 1, -1],
  );
  assert.throws(() => flow.cost([5, 0]), RangeError);
  assert.throws(() => grid.field([2, 0]), /the source 2,0 is blocked/);
  assert.throws(() => grid.field(null), /a source or a goal/);
  assert.throws(() => Grid.parse("..#", { radius: 1 }).setWall([0, 0]), /radius has made this map/);
});
