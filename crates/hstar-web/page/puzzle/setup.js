// Where a board comes from: a scramble, or pasted text.

import { Outage, Refusal, ask } from "../engine.js";
import { same } from "../store.js";
import { button, h, write } from "../ui/dom.js";
import { Fields, offer, select, textArea, textBox } from "../ui/fields.js";
import { historyButtons } from "../ui/history.js";
import { Action } from "../ui/task.js";
import { sentences } from "../ui/words.js";
import { written } from "./position.js";
import { SETUP, restarted } from "./state.js";

/** @import { Part } from "../store.js" */
/** @import { Layout } from "../types.js" */
/** @import { Options } from "../ui/fields.js" */
/** @import { PuzzleState } from "./state.js" */

const SIZES = ["2x2", "3x2", "3x3", "4x3", "4x4", "5x5", "6x6", "8x8", "10x10"];
/** @type {Options} */
const GOALS = [
  ["blank-last", "Blank last"],
  ["blank-first", "Blank first"],
  ["spiral", "Spiral"],
  ["own", "Your own…"],
];
/** The length of the shortest solution. @type {Options} */
const DIFFICULTIES = [
  ["5", "Easy: 5 moves"],
  ["12", "Fair: 12 moves"],
  ["20", "Hard: 20 moves"],
  ["28", "Harder: 28 moves"],
  ["", "Any board"],
];
/** The most moves that the smallest boards need. @type {Record<string, number | undefined>} */
const FARTHEST = { "2x2": 6, "3x2": 21 };
const TYPING_PAUSE = 400;

/** The menus for a board. @param {Layout} layout */
function menus({ width, tiles, goal }) {
  return { size: `${width}x${tiles.length / width}`, goal: GOALS.some((own) => own[0] === goal) ? goal : "own" };
}

/** All the fields for a board. @param {Layout} layout */
export function fieldsOf(layout) {
  return {
    ...menus(layout),
    text: written(layout.tiles, layout.width),
    ownGoal: written(layout.goal_tiles, layout.width),
  };
}

/** @param {Part<PuzzleState>} state @param {() => void} replaced is called when there is another board */
export function setupTools(state, replaced) {
  const setup = state.section("setup", { ...SETUP, ...fieldsOf(state.value.layout) });
  const fields = new Fields();
  const element = h("div", { class: "toolbar" });
  /** What failed is shown, or else why the text is not the board on screen. @param {Refusal | null} refusal */
  const report = (refusal) => {
    const { field, cause } = setup.value;
    fields.show(refusal ?? (cause ? new Refusal(field, cause) : null));
  };
  const task = new Action(state.store, report, element);
  const goalText = () => (setup.value.goal === "own" ? setup.value.ownGoal : setup.value.goal);

  /** The same board keeps its game. @param {Layout} layout @param {Partial<typeof SETUP>} shown */
  function adopting(layout, shown) {
    const isSame = same({ ...layout, notes: [] }, { ...state.value.layout, notes: [] });
    if (!isSame) replaced();
    return {
      layout,
      setup: { ...setup.value, ...shown, field: "", cause: "" },
      ...(!isSame && restarted(state.value)),
    };
  }

  const read = (delay = 0) =>
    task.run(async (signal) => {
      const { text: board, size, goal } = setup.value;
      let layout;
      try {
        if (board.trim() === "") throw new Refusal("board", "type a board, such as 1 2 3/4 0 6/7 5 8");
        layout = await ask("page/tiles/read", { board, goal: goalText(), size }, signal);
      } catch (error) {
        if (!(error instanceof Refusal) || error instanceof Outage) throw error;
        return setup.amend({ field: error.field, cause: error.message });
      }
      const isOwnGoal = goal === "own" && menus(layout).goal === "own" && !board.includes("\n");
      const { ownGoal } = isOwnGoal ? setup.value : fieldsOf(layout);
      state.amend(adopting(layout, { ...menus(layout), ownGoal }));
    }, delay);

  /** @param {boolean} followsStep whether it is undone with the change that has called for it */
  const scramble = (followsStep) =>
    task.run(async (signal) => {
      const { size, difficulty } = setup.value;
      const seed = Math.floor(Math.random() * 2 ** 32);
      // The distance to a goal with ? cannot be chosen.
      const moves = goalText().includes("?") ? undefined : Number(difficulty) || undefined;
      const layout = await ask("page/tiles/scramble", { size, goal: goalText(), moves, seed }, signal);
      const fields = { ...adopting(layout, fieldsOf(layout)), ...restarted(state.value) };
      if (followsStep) state.amend(fields);
      else state.merge(fields);
    });

  /** It settles the shape of text that could not be read, and else gives a new board. @param {string} size */
  function resize(size) {
    const { goal, difficulty, text } = setup.value;
    const cells = size.split("x").reduce((product, side) => product * Number(side), 1);
    if (setup.value.cause && (text.match(/\d+/g)?.length === cells || text.trim().length === cells)) {
      setup.merge({ size });
      return read();
    }
    const isTooFar = Number(difficulty) > (FARTHEST[size] ?? Infinity);
    setup.merge({ size, goal: goal === "own" ? GOALS[0][0] : goal, difficulty: isTooFar ? "" : difficulty });
    scramble(true);
  }

  /** @param {"text" | "goal" | "ownGoal"} name */
  const reading = (name) =>
    setup.part(name).through((value, gesture) => {
      setup.merge({ [name]: value }, gesture);
      read(gesture ? TYPING_PAUSE : 0);
    });

  const sizes = h("select", { change: () => resize(sizes.value) });
  setup.part("size").watch((size) => {
    const all = [...new Set([...SIZES, size])];
    offer(
      sizes,
      all.map((own) => [own, own.replace("x", "×")]),
      size,
    );
  });
  const ownGoal = fields.add("goal", "Goal board; ? for any tile", textBox(reading("ownGoal")), "formula");
  setup.part("goal").watch((goal) => (ownGoal.hidden = goal !== "own"));
  const notes = h("p", { class: "note", role: "status" });
  state.part("layout").watch((layout) => {
    const parity = "by parity, no moves lead from this board to this goal; choose another goal, or scramble";
    write(notes, sentences(layout.solvable ? layout.notes : [...layout.notes, parity]));
  });
  const difficulty = fields.add("moves", "Difficulty", select(DIFFICULTIES, setup.part("difficulty")));
  setup.watch(() => (difficulty.hidden = goalText().includes("?")));
  const tools = h(
    "div",
    { class: "row" },
    fields.add("size", "Size", sizes),
    fields.add("kind", "Goal", select(GOALS, reading("goal"))),
    ownGoal,
    difficulty,
    button("Scramble", () => scramble(false)),
    fields.add(
      "board",
      "Or type or paste a board, with 0 for the blank",
      textArea(reading("text"), { rows: 1 }),
      "wide",
    ),
    historyButtons(state.store),
    h("p", { class: "waiting" }, "Scrambling…"),
  );
  // A reload or an undo may bring back text that had not been read.
  const isRead = () =>
    Object.entries(fieldsOf(state.value.layout)).every(([name, text]) => Reflect.get(setup.value, name) === text);
  const check = () => queueMicrotask(() => isRead() || read());
  state.store.jumps.addEventListener("jump", check);
  check();
  setup.part("cause").watch(() => report(null));
  element.append(tools, fields.general, notes);
  return element;
}
