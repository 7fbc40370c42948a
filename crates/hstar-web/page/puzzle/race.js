// A race against the hill-climbing bot.

import { ask } from "../engine.js";
import { restore } from "../link.js";
import { button, h } from "../ui/dom.js";
import { Fields, select } from "../ui/fields.js";
import { Task } from "../ui/task.js";
import { counted } from "../ui/words.js";
import { BoardView } from "./board.js";
import { Climbs, MOST_MOVES, ending } from "./climbs.js";
import { after, isSolved, problemOf } from "./position.js";

/** @import { Layout } from "../types.js" */
/** @import { Options } from "../ui/fields.js" */
/** @import { Player } from "./player.js" */

/** Moves a second. At 0, the bot waits for the user. @type {Options} */
const PACES = [
  ["0", "Move for move"],
  ["1", "1 move a second"],
  ["3", "3 a second"],
  ["25", "25 a second"],
];

export class Race {
  #board = new BoardView("The bot's board");
  #count = h("span", { class: "tally" });
  #status = h("p", { class: "prompt", role: "status" });
  climbs = new Climbs();
  #fields = new Fields();
  #climbing = new Task((refusal) => this.#fields.show(refusal));
  #measuring = new Task((refusal) => refusal && this.#fields.show(refusal));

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
  }

  /** Why there can be no race. */
  get #obstacle() {
    if (!this.#layout.solvable) return "This board has no solution, so there is no race.";
    return isSolved(this.#layout, this.#layout.tiles) ? "This board is solved already. Scramble it for a race." : "";
  }

  /** @param {Layout} layout */
  reset(layout) {
    this.#layout = layout;
    this.climbs.forget();
    Object.assign(this.state, { racing: false, tick: 0, lead: "" });
    this.wake();
  }

  wake() {
    this.#show();
    this.#climbing.run(async (signal) => {
      await this.climbs.load(this.#layout, Number(this.state.lookahead), signal);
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
    if (this.state.racing && this.#player.hasSolved) this.#schedule();
    this.#advance(
      this.state.racing && this.state.pace === "0" ? Math.max(this.state.tick, moves.length) : this.state.tick,
    );
    this.#measuring.run(async (signal) => {
      this.#own = (await ask("page/tiles/distances", { problem: problemOf(this.#layout), moves }, signal)).distances;
      this.#show();
    });
  }

  #start() {
    if (this.#obstacle) return;
    Object.assign(this.state, { racing: true, tick: 0, lead: "" });
    this.#player.reset(this.#layout);
    this.#player.focus();
    this.#schedule();
  }

  /** Once the user is done, the bots hurry to their ends. */
  #schedule() {
    clearTimeout(this.#timer);
    const pace = this.#player.hasSolved ? 25 : Number(this.state.pace);
    if (!this.state.racing || pace === 0 || this.climbs.all.every((own) => own.moves.length <= this.state.tick)) return;
    this.#timer = setTimeout(() => {
      this.#advance(this.state.tick + 1);
      this.#schedule();
    }, 1000 / pace);
  }

  /** @param {number} tick */
  #advance(tick) {
    const [{ state }, bot] = [this, this.climbs.rival];
    const arrival = bot?.status === "solved" ? bot.moves.length : Infinity;
    if (state.racing && !state.lead && this.#player.hasSolved) {
      state.lead = state.pace === "0" && arrival === this.#player.moves.length ? "tie" : "you";
    }
    state.tick = tick;
    if (state.racing && !state.lead && tick >= arrival) state.lead = "bot";
    this.#show();
    this.#changed();
  }

  #show() {
    const [{ tick, racing, lead }, bot] = [this.state, this.climbs.rival];
    const made = bot?.moves.slice(0, tick) ?? "";
    this.#board.show(this.#layout, after(this.#layout, made));
    this.#count.textContent = counted(made.length, "move");
    const winner =
      { you: this.#player.wasHelped ? "The solver was first." : "You win!", bot: "The bot wins.", tie: "It is a tie." }[
        lead
      ] ?? "";
    const news = [winner, bot && ending(bot, tick) && `The bot: ${ending(bot, tick)}.`].filter(Boolean).join(" ");
    const status = this.#obstacle || news || (racing ? "The race is on." : "Race it from the starting board.");
    if (status !== this.#status.textContent) this.#status.textContent = status;

    this.climbs.show(tick, this.#own);
  }
}
