// Where a board comes from: a scramble, or pasted text.

import { Refusal, ask } from "../engine.js";
import { restore } from "../link.js";
import { button, h } from "../ui/dom.js";
import { Fields, select, textBox } from "../ui/fields.js";
import { Task } from "../ui/task.js";
import { sentence } from "../ui/words.js";
import { written } from "./position.js";

/** @import { Layout } from "../types.js" */
/** @import { Options } from "../ui/fields.js" */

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

export class Setup {
  #fields = new Fields();
  #notes = h("p", { class: "note", role: "status" });
  #adopt;
  #task;
  #size;
  #goal;
  #own;
  #ownField;
  #difficulty;
  #text;

  /** @param {Layout} layout @param {unknown} saved @param {(layout: Layout) => void} adopt */
  constructor(layout, saved, adopt) {
    const fields = this.#fields;
    this.#adopt = adopt;
    this.#size = select(
      SIZES.map((size) => [size, size.replace("x", "×")]),
      "",
      (size) => this.#resize(size),
    );
    this.#goal = select(GOALS, "", (goal) => {
      this.#ownField.hidden = goal !== "own";
      this.#read();
    });
    this.#own = textBox("", () => this.#read(400));
    this.#ownField = fields.add("goal", "Goal board", this.#own, "formula");
    this.#difficulty = select(DIFFICULTIES, restore(saved, { difficulty: "12" }).difficulty, () => this.#scramble());
    // A line box would drop the line ends of a pasted board.
    this.#text = h("textarea", {
      rows: 1,
      spellcheck: "false",
      input: () => this.#read(400),
      keydown: (/** @type {KeyboardEvent} */ event) => {
        if (event.key !== "Enter" || event.shiftKey) return;
        event.preventDefault();
        this.#read();
      },
    });
    const tools = h(
      "div",
      { class: "row" },
      fields.add("size", "Size", this.#size),
      fields.add("kind", "Goal", this.#goal),
      this.#ownField,
      fields.add("moves", "Difficulty", this.#difficulty),
      button("Scramble", () => this.#scramble()),
      fields.add("board", "Or type or paste a board, with 0 for the blank", this.#text, "wide"),
      h("p", { class: "waiting" }, "Scrambling…"),
    );
    this.element = h("div", { class: "toolbar" }, tools, fields.general, this.#notes);
    this.#task = new Task((refusal) => fields.show(refusal), this.element);
    this.#show(layout, true);
  }

  save() {
    return { difficulty: this.#difficulty.value };
  }

  get #goalText() {
    return this.#goal.value === "own" ? this.#own.value : this.#goal.value;
  }

  /** What the user has typed is left as it is. @param {Layout} layout @param {boolean} isNew */
  #show({ width, tiles, goal, goal_tiles, solvable, notes }, isNew) {
    const [size, isNamed] = [`${width}x${tiles.length / width}`, GOALS.some((own) => own[0] === goal)];
    if (![...this.#size.options].some((option) => option.value === size))
      this.#size.add(new Option(size.replace("x", "×"), size));
    this.#size.value = size;
    this.#goal.value = isNamed ? goal : "own";
    this.#ownField.hidden = isNamed;
    if (this.#own !== document.activeElement) this.#own.value = written(goal_tiles, width);
    if (isNew) this.#text.value = written(tiles, width);
    const parity = solvable
      ? []
      : ["by parity, no moves lead from this board to this goal; choose another goal, or scramble"];
    this.#notes.textContent = [...notes, ...parity].map(sentence).join(" ");
  }

  /** Leaves behind a goal or a difficulty that the new size cannot have. @param {string} size */
  #resize(size) {
    if (this.#goal.value === "own") this.#goal.value = GOALS[0][0];
    if (Number(this.#difficulty.value) > (FARTHEST[size] ?? Infinity)) this.#difficulty.value = "";
    this.#scramble();
  }

  #read(delay = 0) {
    this.#task.run(async (signal) => {
      if (this.#text.value.trim() === "") throw new Refusal("board", "type a board, such as 1 2 3/4 0 6/7 5 8");
      const layout = await ask(
        "page/tiles/read",
        { board: this.#text.value, goal: this.#goalText, size: this.#size.value },
        signal,
      );
      this.#show(layout, false);
      this.#adopt(layout);
    }, delay);
  }

  #scramble() {
    this.#task.run(async (signal) => {
      const [moves, seed] = [Number(this.#difficulty.value) || undefined, Math.floor(Math.random() * 2 ** 32)];
      const layout = await ask(
        "page/tiles/scramble",
        { size: this.#size.value, goal: this.#goalText, moves, seed },
        signal,
      );
      this.#show(layout, true);
      this.#adopt(layout);
    });
  }
}
