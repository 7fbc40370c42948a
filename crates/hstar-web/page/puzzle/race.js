// A race against the hill-climbing bot.

import { ask } from "../engine.js";
import { button, h, write } from "../ui/dom.js";
import { Fields, select } from "../ui/fields.js";
import { Query } from "../ui/query.js";
import { counted } from "../ui/words.js";
import { BoardView } from "./board.js";
import { Climbs, MOST_MOVES, climbAll, ending } from "./climbs.js";
import { after, isSolved, problemOf } from "./position.js";
import { hasSolved, movesMade, restarted } from "./state.js";

/** @import { Part } from "../store.js" */
/** @import { Actions } from "../types.js" */
/** @import { Options } from "../ui/fields.js" */
/** @import { Climb } from "./climbs.js" */
/** @import { PuzzleState, RACE } from "./state.js" */

/** Moves a second. At 0, the bot waits for the user. @type {Options} */
const PACES = [
  ["0", "Move for move"],
  ["1", "1 move a second"],
  ["3", "3 a second"],
  ["25", "25 a second"],
];
/** Once the user is done, the bots hurry to their ends. */
const FINAL_PACE = 25;

/** The moves that the bots have had. Each tile that the user slides is a move. @param {PuzzleState} state */
function turns(state) {
  const { racing, pace, tick } = state.race;
  return racing && pace === "0" ? Math.max(tick, movesMade(state).length) : tick;
}

/** Who was first, if anyone has arrived. @param {PuzzleState} state @param {Climb} bot */
function winner(state, bot) {
  const { racing, pace, finish } = state.race;
  const arrival = bot.status === "solved" ? bot.moves.length : Infinity;
  if (!racing) return "";
  if (finish < 0) return turns(state) >= arrival ? "The bot wins." : "";
  if (pace === "0" && finish === arrival) return "It is a tie.";
  if (finish >= arrival) return "The bot wins.";
  return state.player.helped ? "The solver was first." : "You win!";
}

/** @param {PuzzleState["layout"]} layout */
const hasWholeGoal = (layout) => !layout.goal_tiles.includes(null);

/** Why there can be no race. @param {PuzzleState} state */
function obstacle({ layout, player }) {
  if (player.metric === "multi") return "The bot slides one tile a move, so there is no race.";
  if (!layout.solvable) return "This board has no solution, so there is no race.";
  if (!hasWholeGoal(layout)) return "The bot needs a whole goal, so there is no race.";
  return isSolved(layout, layout.tiles) ? "This board is solved already. Scramble it for a race." : "";
}

export class Race {
  #board = new BoardView("The bot's board");
  #count = h("span", { class: "tally" });
  #status = h("p", { class: "prompt", role: "status" });
  climbs = new Climbs();
  #fields = new Fields();
  #climbing = new Query(climbAll, () => this.wake());
  #measuring = new Query(
    (/** @type {Actions["page/tiles/distances"][0]} */ walk, signal) => ask("page/tiles/distances", walk, signal),
    () => this.wake(),
  );
  #isAwake = false;
  #timer = 0;
  #view;
  #state;

  /** @param {Part<PuzzleState>} view @param {Part<typeof RACE>} state its own part of that @param {() => void} started */
  constructor(view, state, started) {
    this.#view = view;
    this.#state = state;
    // Undo takes a move back, but no time.
    const tick = state.look("tick");
    const depths = select(
      Array.from({ length: 11 }, (_, depth) => [String(depth), String(depth)]),
      state.part("lookahead").through((lookahead) => state.set({ ...restarted(view.value).race, lookahead })),
    );
    const start = () => {
      if (obstacle(view.value)) return;
      const { player, race } = restarted(view.value);
      view.merge({ player, race: { ...race, racing: true } });
      started();
    };
    this.element = h(
      "section",
      { class: "card player", "aria-label": "The bot" },
      h("h2", {}, "Hill-climbing bot", this.#count),
      h("div", { class: "table-top" }, this.#board.element),
      h(
        "div",
        { class: "row" },
        this.#fields.add("lookahead", "Lookahead", depths),
        this.#fields.add("pace", "Pace", select(PACES, state.part("pace"))),
        button("Race", start, { class: "primary" }),
        button("Skip to the end", () => tick.set(MOST_MOVES)),
      ),
      this.#fields.general,
      this.#status,
    );
    view.store.watch(() => this.#isAwake && this.wake());
  }

  wake() {
    const view = this.#view.value;
    const { layout, race } = view;
    this.#isAwake = true;
    const isFinished = race.racing && hasSolved(view);
    // Changing the store calls this again.
    if (isFinished && race.finish < 0) return this.#state.amend({ finish: turns(view) });
    const problem = hasWholeGoal(layout) ? problemOf(layout) : null;
    this.#climbing.ask(() => problem && { problem, lookahead: Number(race.lookahead) });
    this.#measuring.ask(() => problem && { problem, moves: movesMade(view) });
    this.#fields.show(this.#climbing.refusal ?? this.#measuring.refusal);
    this.#show();
    const pace = race.finish >= 0 ? FINAL_PACE : Number(race.pace);
    const isOn = race.racing && pace > 0 && this.#climbing.answer?.some((own) => own.moves.length > turns(view));
    if (isOn) this.#timer ||= setTimeout(() => this.#tick(), 1000 / pace);
    else this.#stopClock();
  }

  rest() {
    this.#isAwake = false;
    this.#climbing.rest();
    this.#measuring.rest();
    this.#stopClock();
  }

  #tick() {
    this.#timer = 0;
    this.#state.amend({ tick: turns(this.#view.value) + 1 });
  }

  #stopClock() {
    clearTimeout(this.#timer);
    this.#timer = 0;
  }

  #show() {
    const view = this.#view.value;
    const tick = turns(view);
    const all = this.#climbing.answer;
    const bot = all?.find((own) => own.isRival);
    const made = bot?.moves.slice(0, tick) ?? "";
    this.#board.show(view.layout, after(view.layout, made));
    this.#count.textContent = counted(made.length, "move");
    const news = bot ? [winner(view, bot), ending(bot, tick) && `The bot: ${ending(bot, tick)}.`] : [];
    const usual = view.race.racing ? "The race is on." : "Race it from the starting board.";
    write(this.#status, obstacle(view) || news.filter(Boolean).join(" ") || usual);
    this.climbs.element.hidden = !hasWholeGoal(view.layout);
    this.climbs.show(all, tick, this.#measuring.answer?.distances ?? null);
  }
}
