// A chessboard whose pieces cannot be lifted: each move is a shortest path on a grid whose walls are the other pieces.

import { ask } from "../engine.js";
import { restore } from "../link.js";
import { Workbench } from "../search/workbench.js";
import { button, h } from "../ui/dom.js";
import { Task } from "../ui/task.js";
import { counted, sentence } from "../ui/words.js";
import { ChessScene, pieceName, squareName } from "./scene.js";

/** @import { Pair, Problem } from "../types.js" */
/** @import { Context, Subject, View } from "../view.js" */
/** @import { Game } from "./scene.js" */

const MIDDLE_GAME = { pieces: "r..q.rk.pp.nbppp....p......pP......P.B.N.......PPP...PP.R..QK..R", from: 57, to: 39 };
const OPENING = { pieces: "rnbqkbnrpppp.ppp............p.......P...........PPPP.PPPRNBQKBNR", from: 12, to: 28 };

/** @param {number} square @returns {Pair} */
function point(square) {
  return [square % 8, square >> 3];
}

/** The piece may stand on either end. @param {string} pieces @param {number} from @param {number} to @returns {Problem} */
function problem(pieces, from, to) {
  /** @type {Pair[]} */
  const runs = [...pieces].map((letter, square) => [letter === "." || square === from || square === to ? 1 : 0, 1]);
  return { grid: { width: 8, height: 8, runs, start: point(from), goal: point(to), moves: 4, corners: "never" } };
}

/** @param {unknown} saved @param {Context} context @returns {Promise<View>} */
export async function chessView(saved, context) {
  const state = restore(saved, { ...MIDDLE_GAME, picked: -1, bench: {} });
  if (!/^[kqrbnp.]{64}$/i.test(state.pieces)) throw new RangeError("this is not a chessboard");
  const status = h(
    "p",
    { class: "prompt", role: "status" },
    "Pick a piece, then a square. It slides there along ranks and files, around the others.",
  );
  const moving = new Task((refusal) => refusal && status.replaceChildren(sentence(refusal.message)));

  /** @param {number} from @param {number} to @param {AbortSignal} signal */
  async function move(from, to, signal) {
    const letter = game.pieces[from];
    const { path } = await ask(
      "solve",
      { problem: problem(game.pieces, from, to), method: { algorithm: "astar" } },
      signal,
    );
    if (!path) {
      status.textContent = `The ${pieceName(letter)} cannot reach ${squareName(to)}: other pieces block every way.`;
      return;
    }
    status.textContent = `The ${pieceName(letter)} slides from ${squareName(from)} to ${squareName(to)} in ${counted(path.length - 1, "step")}.`;
    game.slide = path.map(([x, y]) => 8 * y + x);
    setUp({ pieces: [...game.pieces].with(from, ".").with(to, letter).join(""), from, to });
  }

  /** @param {typeof OPENING} position */
  function setUp({ pieces, from, to }) {
    Object.assign(game, { pieces, picked: -1 });
    Object.assign(state, { from, to });
    bench.replace();
  }

  /** @type {Game} */
  const game = {
    pieces: state.pieces,
    picked: /[a-z]/i.test(state.pieces[state.picked] ?? "") ? state.picked : -1,
    slide: [],
    press(square) {
      const { pieces, picked } = game;
      if (pieces[square] === "." && picked >= 0) return void moving.run((signal) => move(picked, square, signal));
      moving.stop();
      game.picked = pieces[square] === "." || square === picked ? -1 : square;
      status.textContent =
        game.picked < 0
          ? "Pick a piece first."
          : `Where should the ${pieceName(pieces[square])} on ${squareName(square)} go?`;
      bench.redraw();
    },
  };
  /** @type {Subject} */
  const subject = {
    domain: "grid",
    problem: () => problem(game.pieces, state.from, state.to),
    usualHeuristic: () => "manhattan",
    name: (_, square) => squareName(square),
    scene: () => new ChessScene(game),
  };
  const bench = new Workbench(subject, state.bench, context);
  const tools = h(
    "div",
    { class: "row" },
    status,
    button("Middle game", () => setUp(MIDDLE_GAME)),
    button("Opening", () => setUp(OPENING)),
  );
  return {
    element: h("div", { class: "view" }, h("div", { class: "toolbar" }, tools), bench.element),
    save: () => ({ ...state, pieces: game.pieces, picked: game.picked, bench: bench.save() }),
    wake: () => bench.wake(),
    rest: () => bench.rest(),
  };
}
