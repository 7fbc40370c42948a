// The hill-climbing bot, and each lookahead's distance by move. The engine climbs; this only plays the climbs back.

import { ask } from "../engine.js";
import { restore } from "../link.js";
import { Plot, legend } from "../ui/chart.js";
import { button, fill, h } from "../ui/dom.js";
import { Fields, select } from "../ui/fields.js";
import { Task } from "../ui/task.js";
import { counted } from "../ui/words.js";
import { BoardView } from "./board.js";
import { after, isSolved, problemOf } from "./position.js";

/** @import { Layout, Pair, Series } from "../types.js" */
/** @import { Options } from "../ui/fields.js" */
/** @import { Player } from "./player.js" */
/** @typedef {{ lookahead: number, moves: string, distances: number[], status: string, plot: Plot, caption: HTMLElement }} Climb */

const CHARTED = [0, 1, 3, 6];
const MOST_MOVES = 1500;
/** Moves a second. At 0, the bot waits for the user. @type {Options} */
const PACES = [
  ["0", "Move for move"],
  ["1", "1 move a second"],
  ["3", "3 a second"],
  ["25", "25 a second"],
];
/** @type {Record<string, string>} */
const ENDINGS = {
  solved: "solved in",
  "gave-up": "stuck after",
  limit: "still lost after",
  unsolvable: "no solution, so",
};

/** @param {Layout} layout @param {number} lookahead @param {AbortSignal} signal @returns {Promise<Climb>} */
async function climb(layout, lookahead, signal) {
  const problem = problemOf(layout);
  // What it expands while it looks ahead counts toward the limit, so this is enough for more moves than are shown.
  const limits = { node_limit: MOST_MOVES * 3 ** lookahead };
  const report = await ask(
    "solve",
    { problem: { tiles: problem }, method: { algorithm: "hill-climb", lookahead }, limits },
    signal,
  );
  const all = report.moves ?? report.partial?.moves ?? "";
  const [moves, status] = all.length > MOST_MOVES ? [all.slice(0, MOST_MOVES), "limit"] : [all, report.status];
  const { distances } = await ask("tiles/distances", { problem, moves }, signal);
  return { lookahead, moves, distances, status, plot: new Plot(170), caption: h("h3") };
}

/** @param {number[]} distances @returns {Pair[]} */
function line(distances) {
  return distances.map((distance, move) => [move, distance]);
}

export class Race {
  #board = new BoardView("The bot's board");
  #count = h("span", { class: "tally" });
  #status = h("p", { class: "prompt", role: "status" });
  #plots = h("div", { class: "climbs" });
  #fields = new Fields();
  #climbing = new Task((refusal) => this.#fields.show(refusal));
  #measuring = new Task((refusal) => refusal && this.#fields.show(refusal));
  /** @type {Climb[]} */
  #climbs = [];
  /** @type {number[]} */
  #own = [];
  #timer = 0;
  #layout;
  #player;
  #changed;

  /** @param {Layout} layout @param {Player} player @param {unknown} saved @param {() => void} changed */
  constructor(layout, player, saved, changed) {
    this.#layout = layout;
    this.#player = player;
    this.#changed = changed;
    /** `tick` is the moves that the bots have had. `lead` tells who finished first. */
    const state = (this.state = restore(saved, { lookahead: "3", pace: "1", racing: false, tick: 0, lead: "" }));
    const depths = select(
      Array.from({ length: 11 }, (_, depth) => [String(depth), String(depth)]),
      state.lookahead,
      (depth) => {
        state.lookahead = depth;
        this.reset(this.#layout);
      },
    );
    const paces = select(PACES, state.pace, (pace) => {
      state.pace = pace;
      this.#schedule();
    });
    this.element = h(
      "section",
      { class: "card player", "aria-label": "The bot" },
      h("h2", {}, "Hill-climbing bot", this.#count),
      h("div", { class: "table-top" }, this.#board.element),
      h(
        "div",
        { class: "row" },
        this.#fields.add("lookahead", "Lookahead", depths),
        this.#fields.add("pace", "Pace", paces),
        button("Race", () => this.#start(), { class: "primary" }),
        button("Skip to the end", () => this.#advance(MOST_MOVES)),
      ),
      this.#fields.general,
      this.#status,
    );
    this.charts = h(
      "section",
      { class: "card", "aria-label": "Distance by move" },
      h("h2", {}, "Distance by move"),
      h(
        "p",
        { class: "about" },
        "The bot goes to the unvisited neighbour that looks nearest, by Manhattan distance, after looking so many more moves ahead. It never takes a move back.",
      ),
      this.#plots,
      legend([
        { name: "the bot", look: 0, line: [] },
        { name: "you", look: 1, line: [] },
      ]),
    );
  }

  get #bot() {
    return this.#climbs.find((own) => own.lookahead === Number(this.state.lookahead));
  }

  get #playerHasSolved() {
    return isSolved(this.#layout, after(this.#layout, this.#player.moves));
  }

  /** @param {Layout} layout */
  reset(layout) {
    this.#layout = layout;
    this.#climbs = [];
    Object.assign(this.state, { racing: false, tick: 0, lead: "" });
    this.wake();
  }

  wake() {
    this.#show();
    this.#climbing.run(async (signal) => {
      const depths = [...new Set([...CHARTED, Number(this.state.lookahead)])].sort((a, b) => a - b);
      this.#climbs = await Promise.all(depths.map((depth) => climb(this.#layout, depth, signal)));
      fill(
        this.#plots,
        ...this.#climbs.map((own) => h("div", { class: own === this.#bot && "chosen" }, own.caption, own.plot.element)),
      );
      this.follow();
      this.#schedule();
    });
  }

  rest() {
    this.#climbing.stop();
    clearTimeout(this.#timer);
  }

  /** The user's board has changed. */
  follow() {
    const { moves } = this.#player;
    if (this.state.racing && this.#playerHasSolved) this.#schedule();
    this.#advance(
      this.state.racing && this.state.pace === "0" ? Math.max(this.state.tick, moves.length) : this.state.tick,
    );
    this.#measuring.run(async (signal) => {
      this.#own = (await ask("tiles/distances", { problem: problemOf(this.#layout), moves }, signal)).distances;
      this.#show();
    });
  }

  #start() {
    Object.assign(this.state, { racing: true, tick: 0, lead: "" });
    this.#player.reset(this.#layout);
    this.#player.focus();
    this.#schedule();
  }

  /** Once the user is done, the bots hurry to their ends. */
  #schedule() {
    clearTimeout(this.#timer);
    const pace = this.#playerHasSolved ? 25 : Number(this.state.pace);
    if (!this.state.racing || pace === 0 || this.#climbs.every((own) => own.moves.length <= this.state.tick)) return;
    this.#timer = setTimeout(() => {
      this.#advance(this.state.tick + 1);
      this.#schedule();
    }, 1000 / pace);
  }

  /** @param {number} tick */
  #advance(tick) {
    const [{ state }, bot] = [this, this.#bot];
    const arrival = bot?.status === "solved" ? bot.moves.length : Infinity;
    if (state.racing && !state.lead && this.#playerHasSolved) {
      state.lead = state.pace === "0" && arrival === this.#player.moves.length ? "tie" : "you";
    }
    state.tick = tick;
    if (state.racing && !state.lead && tick >= arrival) state.lead = "bot";
    this.#show();
    this.#changed();
  }

  #show() {
    const [{ tick, racing, lead }, bot] = [this.state, this.#bot];
    const made = bot?.moves.slice(0, tick) ?? "";
    this.#board.show(this.#layout, after(this.#layout, made));
    this.#count.textContent = counted(made.length, "move");
    /** @param {Climb} own */
    const ending = (own) =>
      tick > 0 && tick >= own.moves.length ? `${ENDINGS[own.status]} ${counted(own.moves.length, "move")}` : "";
    const winner =
      { you: this.#player.wasHelped ? "The solver was first." : "You win!", bot: "The bot wins.", tie: "It is a tie." }[
        lead
      ] ?? "";
    const news = [winner, bot && ending(bot) && `The bot: ${ending(bot)}.`].filter(Boolean).join(" ");
    const status = news || (racing ? "The race is on." : "Race it from the starting board.");
    if (status !== this.#status.textContent) this.#status.textContent = status;

    const longest = Math.max(20, this.#own.length - 1, ...this.#climbs.map((own) => Math.min(tick, own.moves.length)));
    const highest = Math.max(...this.#own, ...this.#climbs.flatMap((own) => own.distances.slice(0, tick + 1)));
    for (const own of this.#climbs) {
      const points = line(own.distances.slice(0, tick + 1));
      const isLost = ending(own) !== "" && own.status !== "solved";
      /** @type {Series[]} */
      const series = [
        { name: "the bot", look: 0, line: points, [isLost ? "crosses" : "points"]: points.slice(-1) },
        { name: "you", look: 1, line: line(this.#own) },
      ];
      fill(
        own.caption,
        `Lookahead ${own.lookahead}`,
        h("small", {}, [own === bot && "your rival", ending(own)].filter(Boolean).join(", ")),
      );
      own.plot.show({ across: { title: "moves", reach: longest }, up: { title: "distance", reach: highest }, series });
    }
  }
}
