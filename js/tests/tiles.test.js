import assert from "node:assert/strict";
import { test } from "node:test";

import { tiles } from "hstar";

import { command, pick } from "./setup.js";

test("seeded boards take as many moves as in the command", () => {
  for (const [size, count] of [
    [3, 10],
    [[5, 2], 3],
    [[4, 3], 5],
    [4, 10],
  ]) {
    const boards = Array.from({ length: count }, (_, seed) => tiles.scramble(size, { seed, goal: "spiral" }));
    const text = boards.map((rows) => rows.map((row) => row.join(" ")).join("/")).join("\n");
    command(["tiles", "solve", "--goal", "spiral"], text).forEach((expected, at) => {
      const found = tiles.solve(boards[at], { goal: "spiral" });
      assert.deepEqual(
        pick(found, "cost", "optimal", "board", "goal"),
        pick(expected, "cost", "optimal", "board", "goal"),
      );
      assert.ok(tiles.verify(boards[at], found.moves, { goal: "spiral" }).valid);
    });
  }
});

test("a move may slide several tiles", () => {
  const { cost, moves, optimal } = tiles.solve("023156478", { metric: "multi" });
  assert.deepEqual([cost, moves, optimal], [2, "DDRR", true]);
  assert.equal(tiles.verify("023156478", "RRLLDDRR", { metric: "multi" }).shorterCost, 2);
  assert.throws(() => tiles.solve("023156478", { metric: "many" }), /metric/);
});

test("a large board gets a short solution in the time given", () => {
  for (const size of [5, 9]) {
    const board = tiles.scramble(size, { seed: 1 });
    const found = tiles.solve(board, { timeLimit: 0.3 });
    assert.ok(found.cost >= found.lowerBound && tiles.verify(board, found.moves).valid);
  }
});

test("boards come in any form, with the options of the other fronts", () => {
  assert.equal(tiles.solve("867254301").cost, 31);
  assert.equal(tiles.solve(Uint8Array.of(1, 2, 3, 0, 4, 5), { size: "3x2" }).moves, "RR");
  assert.equal(tiles.solve(tiles.scramble(3, { moves: 14 }), { heuristic: "manhattan + 2*reversals" }).cost, 14);
  assert.match(tiles.solve("283164705").reason, /solvable with goal: "spiral"/);
  assert.deepEqual(pick(tiles.verify("023156478", "RLDDRR"), "valid", "shorterCost"), { valid: true, shorterCost: 4 });
  assert.throws(
    () =>
      tiles.solve([
        [1, 2],
        [2, 0],
      ]),
    { name: "RangeError", message: /twice/ },
  );
  assert.throws(() => tiles.solve(null), TypeError);
});
