// The value of the puzzle's view.

import { after, isSolved } from "./position.js";

/** @import { Layout } from "../types.js" */
/** @typedef {typeof DEFAULTS} PuzzleState */

export const PLAYER = {
  moves: "",
  /** It follows the user's own moves, and is played up to `frame`. */
  solution: "",
  frame: -1,
  speed: "normal",
  /** With "multi", a straight run is one move. */
  metric: "single",
  /** Whether the solver has made some of the moves. */
  helped: false,
  /** The move that is pointed out. */
  hint: "",
  /** What the solver has said of the hint or the solution. */
  said: "",
};

export const RACE = {
  lookahead: "3",
  pace: "1",
  racing: false,
  /** The moves that the bots have had by the clock. */
  tick: 0,
  /** The tick at which the user's board was solved, or -1. */
  finish: -1,
};

/** If they cannot be read as a board, `cause` says why, and `field` where. */
export const SETUP = { difficulty: "12", text: "", size: "", goal: "", ownGoal: "", field: "", cause: "" };

export const DEFAULTS = {
  /** The starting board. A link has it as the text `board` and `goal`. */
  layout: /** @type {Layout} */ ({}),
  tab: "",
  setup: /** @type {typeof SETUP} */ ({}),
  player: PLAYER,
  race: RACE,
  bench: {},
};

/** All the moves that lead to the board on screen. @param {PuzzleState} state */
export function movesMade({ player: { moves, solution, frame } }) {
  return moves + (frame < 0 ? solution : solution.slice(0, frame));
}

/** @param {PuzzleState} state */
export function hasSolved(state) {
  return isSolved(state.layout, after(state.layout, movesMade(state)));
}

/** The game from its starting board, with no race. @param {PuzzleState} state */
export function restarted({ player, race }) {
  return {
    player: { ...PLAYER, speed: player.speed, metric: player.metric },
    race: { ...race, racing: false, tick: 0, finish: -1 },
  };
}
