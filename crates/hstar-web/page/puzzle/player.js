// The user's own board: sliding, hints, and a solution to watch.

import { Refusal, ask } from "../engine.js";
import { button, changeDetector, fill, h, write } from "../ui/dom.js";
import { Fields, select } from "../ui/fields.js";
import { Task } from "../ui/task.js";
import { Transport } from "../ui/transport.js";
import { sentence } from "../ui/words.js";
import { BoardView, smallBoard } from "./board.js";
import { MOVES, after, lengthOf, problemOf, split, target } from "./position.js";
import { hasSolved, movesMade, restarted } from "./state.js";

/** @import { Part } from "../store.js" */
/** @import { Options } from "../ui/fields.js" */
/** @import { PLAYER, PuzzleState } from "./state.js" */

const INVITATION = "Slide a tile by a click or the arrow keys. Filled tiles are home.";
/** @type {Options} */
const METRICS = [
  ["single", "One tile"],
  ["multi", "Any tiles of a line"],
];

/** The tiles that `move` slides, the nearest first. @param {number[]} tiles @param {number} width @param {string} move */
function slid(tiles, width, move) {
  const blank = tiles.indexOf(0);
  const step = move ? target(tiles, width, move[0]) - blank : 0;
  return [...move].map((_, count) => tiles[blank + step * (count + 1)]);
}

export class Player {
  #board = new BoardView("Your board", (moves) => this.#slide(moves));
  #count = h("span", { class: "tally" });
  #goal = h("div", { class: "goal" });
  #status = h("p", { class: "prompt", role: "status" });
  #isNewPosition = changeDetector();
  #isNewLayout = changeDetector();
  #refusal = "";
  #view;
  #state;
  #transport;
  #task;

  /** @param {Part<PuzzleState>} view @param {Part<typeof PLAYER>} state its own part of that */
  constructor(view, state) {
    this.#view = view;
    this.#state = state;
    after(view.value.layout, state.value.moves + state.value.solution);
    this.#transport = new Transport("Move", state);
    const metric = state.part("metric").through((metric) => {
      const { player, race } = restarted(view.value);
      view.merge({ player: { ...player, metric, moves: movesMade(view.value), helped: state.value.helped }, race });
    });
    const count = button("Count", () => this.#countSolutions(), { title: "Count the shortest solutions" });
    metric.watch((metric) => (count.hidden = metric === "multi"));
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
        count,
        button("Start over", () => {
          this.rest();
          view.merge(restarted(view.value));
        }),
        new Fields().add("metric", "A move slides", select(METRICS, metric)),
        h("p", { class: "waiting" }, "Thinking…"),
      ),
      this.#status,
      this.#transport.element,
    );
    const report = (/** @type {Refusal | null} */ refusal) => {
      this.#refusal = refusal ? sentence(refusal.message) : "";
      this.#show();
    };
    this.#task = new Task(report, this.element);
    view.watch(() => this.#show());
  }

  focus() {
    this.#board.element.focus();
  }

  rest() {
    this.#task.stop();
    this.#transport.stop();
  }

  /** @param {string} moves */
  #slide(moves) {
    this.#state.merge({ moves: movesMade(this.#view.value) + moves, solution: "", frame: -1, hint: "", said: "" });
  }

  #show() {
    const { layout, player } = this.#view.value;
    const moves = movesMade(this.#view.value);
    if (this.#isNewPosition(layout, moves, player.metric, this.#view.value.race.racing)) {
      this.#task.stop();
      this.#refusal = "";
    }
    if (this.#isNewLayout(layout)) fill(this.#goal, "Goal", smallBoard(layout.goal_tiles, layout.width));
    const tiles = after(layout, moves);
    this.#board.show(layout, tiles, slid(tiles, layout.width, player.hint).at(-1));
    this.#count.textContent = lengthOf(moves, player.metric);
    if (player.solution === "") this.#transport.stop();
    this.#transport.setLast(player.solution.length);
    this.#transport.element.hidden = player.solution === "";
    const won = hasSolved(this.#view.value) ? `Solved in ${lengthOf(moves, player.metric)}!` : "";
    write(this.#status, this.#refusal || player.said || (moves ? won : INVITATION));
  }

  /**
   * Solves the board on screen.
   * @param {number} seconds
   * @param {(moves: string, length: string, solutions?: number | string) => Partial<typeof PLAYER>} use
   * @param {{ all_optimal?: boolean }} [options]
   */
  #think(seconds, use, options) {
    this.#transport.pause();
    const moves = movesMade(this.#view.value);
    const { metric } = this.#state.value;
    const problem = { tiles: { ...problemOf(this.#view.value.layout, moves), metric, ...options } };
    this.#task.run(async (signal) => {
      const report = await ask("solve", { problem, limits: { time_limit: seconds } }, signal);
      if (typeof report.moves !== "string") throw new Refusal("", report.reason ?? "");
      if (report.moves === "") throw new Refusal("", "the board is solved already");
      const proof = report.optimal
        ? "proved shortest"
        : `the best found in ${seconds} s; at least ${report.lower_bound} are needed`;
      this.#refusal = "";
      this.#state.merge({
        moves,
        solution: "",
        hint: "",
        ...use(report.moves, `${lengthOf(report.moves, metric)}, ${proof}`, report.solutions),
      });
      if (this.#state.value.solution) this.#transport.play();
    });
  }

  #hint() {
    const { layout } = this.#view.value;
    const tiles = after(layout, movesMade(this.#view.value));
    this.#think(tiles.length > 16 ? 1 : 20, (moves, length) => {
      const [hint] = split(moves, this.#state.value.metric);
      const way = `${slid(tiles, layout.width, hint).join(", ")} ${MOVES[hint[0]][2]}`;
      return { hint, said: `Slide ${way}. From here it takes ${length}.` };
    });
  }

  #countSolutions() {
    const ties = (/** @type {number | string | undefined} */ count) =>
      count === 1 ? "Only one solution is" : `${count} solutions are`;
    this.#think(20, (_, length, count) => ({ said: `From here it takes ${length}. ${ties(count)} that short.` }), {
      all_optimal: true,
    });
  }

  #solve() {
    const seconds = this.#view.value.layout.tiles.length > 16 ? 3 : 20;
    this.#think(seconds, (solution, length) => ({ solution, frame: 0, helped: true, said: sentence(length) }));
  }
}
