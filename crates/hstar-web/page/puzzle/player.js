// The user's own board: sliding, hints, and a solution to watch.

import { Refusal, ask } from "../engine.js";
import { restore } from "../link.js";
import { button, fill, h } from "../ui/dom.js";
import { Task } from "../ui/task.js";
import { Transport } from "../ui/transport.js";
import { counted, sentence } from "../ui/words.js";
import { BoardView, smallBoard } from "./board.js";
import { MOVES, after, isSolved, problemOf, target } from "./position.js";

/** @import { Layout } from "../types.js" */

const INVITATION = "Slide a tile by a click or the arrow keys. Filled tiles are home.";

export class Player {
  #board = new BoardView("Your board", (moves) => this.#slide(moves));
  #transport = new Transport("Move", () => this.#show());
  #count = h("span", { class: "tally" });
  #goal = h("div", { class: "goal" });
  #status = h("p", { class: "prompt", role: "status" }, INVITATION);
  #hinted = -1;
  #layout;
  #state;
  #moved;
  #task;

  /** @param {Layout} layout @param {unknown} saved @param {() => void} moved */
  constructor(layout, saved, moved) {
    this.#layout = layout;
    /** The solution follows the user's own moves. */
    this.#state = restore(saved, { moves: "", solution: "", frame: -1, helped: false });
    this.#moved = () => {};
    this.element = h(
      "section",
      { class: "card player", "aria-label": "You" },
      h("h2", {}, "You", this.#count),
      h("div", { class: "table-top" }, this.#board.element, this.#goal),
      h(
        "div",
        { class: "row" },
        button("Solve", () => this.#solve(), { class: "primary" }),
        button("Hint", () => this.#hint()),
        button("Undo", () => this.#goTo(this.moves.slice(0, -1))),
        button("Start over", () => this.reset(this.#layout)),
        h("p", { class: "waiting" }, "Thinking…"),
      ),
      this.#status,
      this.#transport.element,
    );
    this.#task = new Task(
      (refusal) => refusal && this.#status.replaceChildren(sentence(refusal.message)),
      this.element,
    );
    after(layout, this.#state.moves + this.#state.solution);
    this.#transport.position = this.#state.frame;
    this.#transport.setLast(this.#state.solution.length);
    this.#moved = moved;
  }

  /** All the moves that lead to the board on screen. */
  get moves() {
    return this.#state.moves + this.#state.solution.slice(0, this.#transport.frame);
  }

  get hasSolved() {
    return isSolved(this.#layout, after(this.#layout, this.moves));
  }

  /** Whether the solver has made some of them. */
  get wasHelped() {
    return this.#state.helped;
  }

  /** @param {Layout} layout */
  reset(layout) {
    this.#layout = layout;
    this.#state.helped = false;
    this.#goTo("");
  }

  focus() {
    this.#board.element.focus();
  }

  rest() {
    this.#task.stop();
    this.#transport.stop();
  }

  save() {
    return { ...this.#state, frame: this.#transport.frame };
  }

  /** @param {string} moves */
  #slide(moves) {
    this.#goTo(this.moves + moves);
  }

  /** @param {string} moves */
  #goTo(moves) {
    this.rest();
    Object.assign(this.#state, { moves, solution: "" });
    this.#hinted = -1;
    const hasWon = isSolved(this.#layout, after(this.#layout, moves));
    this.#status.textContent =
      hasWon && moves ? `Solved in ${counted(moves.length, "move")}!` : moves ? "" : INVITATION;
    this.#transport.setLast(0);
  }

  #show() {
    const [layout, { moves }] = [this.#layout, this];
    this.#board.show(layout, after(layout, moves), this.#hinted);
    fill(this.#goal, "Goal", smallBoard(layout.goal_tiles, layout.width));
    this.#count.textContent = counted(moves.length, "move");
    this.#transport.element.hidden = this.#state.solution === "";
    this.#moved();
  }

  /** Solves the board on screen. @param {number} seconds @param {(moves: string, length: string) => void} use */
  #think(seconds, use) {
    this.#goTo(this.moves);
    this.#task.run(async (signal) => {
      const report = await ask(
        "solve",
        { problem: { tiles: problemOf(this.#layout, this.moves) }, limits: { time_limit: seconds } },
        signal,
      );
      if (typeof report.moves !== "string") throw new Refusal("", report.reason ?? "");
      if (report.moves === "") throw new Refusal("", "the board is solved already");
      const proof = report.optimal
        ? "proved shortest"
        : `the best found in ${seconds} s; at least ${report.lower_bound} are needed`;
      use(report.moves, `${counted(report.moves.length, "move")}, ${proof}`);
    });
  }

  #hint() {
    this.#think(this.#layout.tiles.length > 16 ? 1 : 20, ([move], length) => {
      const tiles = after(this.#layout, this.moves);
      this.#hinted = tiles[target(tiles, this.#layout.width, move)];
      this.#status.textContent = `Slide ${this.#hinted} ${MOVES[move][2]}. From here it takes ${length}.`;
      this.#show();
    });
  }

  #solve() {
    this.#think(this.#layout.tiles.length > 16 ? 3 : 20, (solution, length) => {
      Object.assign(this.#state, { solution, helped: true });
      this.#status.textContent = sentence(length);
      this.#transport.position = 0;
      this.#transport.setLast(solution.length);
      this.#transport.play();
    });
  }
}
