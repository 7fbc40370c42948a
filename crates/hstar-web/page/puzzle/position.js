// Boards as rows of tiles with 0 for the blank, and moves as letters for where the blank goes.

import { counted } from "../ui/words.js";

/** @import { Layout, TilesProblem } from "../types.js" */

/** @type {Record<string, [across: number, down: number, tileGoes: string]>} */
export const MOVES = { U: [0, -1, "down"], D: [0, 1, "up"], L: [-1, 0, "right"], R: [1, 0, "left"] };

/** The cell that the blank goes to, or -1 at an edge. @param {number[]} tiles @param {number} width @param {string} move */
export function target(tiles, width, move) {
  const blank = tiles.indexOf(0);
  const [across, down] = MOVES[move];
  const x = (blank % width) + across;
  const cell = blank + across + down * width;
  return x >= 0 && x < width && cell in tiles ? cell : -1;
}

/** @param {Layout} layout @param {string} moves */
export function after({ tiles, width }, moves) {
  const board = [...tiles];
  for (const move of moves) {
    const cell = target(board, width, move);
    if (cell < 0) throw new RangeError("a move leaves the board");
    board[board.indexOf(0)] = board[cell];
    board[cell] = 0;
  }
  return board;
}

/** The letters of each move. @param {string} moves @param {string} metric @returns {string[]} */
export function split(moves, metric) {
  return moves.match(metric === "multi" ? /(.)\1*/g : /./g) ?? [];
}

/** How many moves they are, in words. @param {string} moves @param {string} metric */
export function lengthOf(moves, metric) {
  return counted(split(moves, metric).length, metric === "multi" ? "multi-tile move" : "move");
}

/** The moves that slide the tile in `cell`, with any between it and the blank. @param {number[]} tiles @param {number} width @param {number} cell */
export function movesToSlide(tiles, width, cell) {
  const blank = tiles.indexOf(0);
  const [across, down] = [(cell % width) - (blank % width), Math.floor(cell / width) - Math.floor(blank / width)];
  if (down === 0) return (across > 0 ? "R" : "L").repeat(Math.abs(across));
  return across === 0 ? (down > 0 ? "D" : "U").repeat(Math.abs(down)) : "";
}

/** @param {(number | null)[]} tiles @param {number} width */
export function written(tiles, width) {
  return tiles.map((tile, cell) => (cell === 0 ? "" : cell % width === 0 ? "/" : " ") + (tile ?? "?")).join("");
}

/** @param {Layout} layout @param {string} [moves] @returns {TilesProblem} */
export function problemOf(layout, moves = "") {
  return { board: written(after(layout, moves), layout.width), goal: layout.goal };
}

/** @param {Layout} layout @param {number[]} tiles */
export function isSolved({ goal_tiles: goal }, tiles) {
  return tiles.every((tile, cell) => tile === (goal[cell] ?? tile));
}
