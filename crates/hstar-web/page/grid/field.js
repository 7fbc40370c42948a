// The cost to or from every cell, shown on the map in the place of the search.

import { ask } from "../engine.js";
import { h, write } from "../ui/dom.js";
import { Fields, readNumber, select, textBox } from "../ui/fields.js";
import { Query } from "../ui/query.js";
import { amount, counted, sentence } from "../ui/words.js";
import { FIELD } from "./state.js";

/** @import { Part } from "../store.js" */
/** @import { FieldAnswer, FieldQuestion, RuledMap } from "../types.js" */
/** @import { Options } from "../ui/fields.js" */
/** @import { GridState } from "./state.js" */

/** @type {Options} */
const KINDS = [
  ["", "The search"],
  ["from", "Costs from S"],
  ["to", "Flow to G"],
  ["corridor", "Corridor"],
];
/** What each direction adds to x and y, by the place of its code's one bit. */
const ACROSS = [1, 1, 0, -1, -1, -1, 0, 1];
const DOWN = [0, 1, 1, 1, 0, -1, -1, -1];

/** A field as the engine has given it. */
export class Field {
  #width;
  #directions;

  /** @param {FieldAnswer} answer @param {number} width */
  constructor(answer, width) {
    this.#width = width;
    this.#directions = answer.directions;
    this.answer = answer;
    this.least = answer.least_cost ?? 0;
    this.most = answer.max_cost ?? 0;
  }

  /** From 0 for the least cost to 1 for the greatest; null if the cell is not reached. @param {number} cell */
  share(cell) {
    const cost = this.answer.costs[cell];
    const span = this.most - this.least;
    return cost === null ? null : span > 1e-9 * this.least ? Math.min(1, (cost - this.least) / span) : 0;
  }

  /** The next cell toward the source or the goal, or -1. @param {number} cell */
  next(cell) {
    const bit = Math.log2(this.#directions[cell]);
    return bit >= 0 ? cell + DOWN[bit] * this.#width + ACROSS[bit] : -1;
  }

  /** @param {number} cell */
  trail(cell) {
    const cells = [];
    for (let at = cell; at >= 0; at = this.next(at)) cells.push(at);
    return cells;
  }
}

export class FieldControls {
  #state;
  #choice;
  #map;
  #fields = new Fields();
  #summary = h("p", { class: "field-summary", role: "status" });
  /** @type {Query<FieldQuestion, Field>} */
  #query;

  /** @param {Part<GridState>} state @param {() => RuledMap} map throws a Refusal for bad input @param {() => void} redraw */
  constructor(state, map, redraw) {
    this.#state = state;
    this.#map = map;
    const choice = (this.#choice = state.section("field", FIELD));
    const work = async (/** @type {FieldQuestion} */ question, /** @type {AbortSignal} */ signal) =>
      new Field(await ask("grid/field", question, signal), question.map.width);
    this.#query = new Query(work, redraw, this.#summary);
    /** @param {"cost_limit" | "slack"} name @param {string} label @param {string} placeholder */
    const number = (name, label, placeholder) =>
      this.#fields.add(name, label, textBox(choice.part(name), { inputmode: "decimal", placeholder }), "amount");
    const range = number("cost_limit", "Range", "all");
    const slack = number("slack", "Slack, in %", "5");
    choice.part("kind").watch((kind) => {
      range.hidden = kind !== "from" && kind !== "to";
      slack.hidden = kind !== "corridor";
    });
    this.controls = [this.#fields.add("kind", "Show", select(KINDS, choice.part("kind"))), range, slack];
    this.summary = h("div", { class: "line" }, this.#summary);
  }

  /** Whether a field has the place of the search, even while it is on its way. */
  get isOn() {
    return KINDS.slice(1).some(([kind]) => kind === this.#choice.value.kind);
  }

  get field() {
    return this.#query.answer;
  }

  /** @returns {FieldQuestion} */
  #pose() {
    const { kind, cost_limit, slack } = this.#choice.value;
    const { start, goal } = this.#state.value.map;
    const ends = { map: this.#map(), from: kind === "to" ? [] : [start], to: kind === "from" ? [] : [goal] };
    if (kind === "corridor") return { ...ends, slack: (readNumber(slack, "slack") ?? 5) / 100, limits: {} };
    return { ...ends, limits: { cost_limit: readNumber(cost_limit, "cost_limit") } };
  }

  wake() {
    this.#query.ask(() => (this.isOn ? this.#pose() : null));
    const { answer: field, refusal } = this.#query;
    const isOwn = ["cost_limit", "slack"].filter((name) => {
      this.#fields.mark(name, refusal?.field === name ? refusal.message : "");
      return refusal?.field === name;
    });
    const reached =
      field && `${counted(field.answer.reached, "cell")} reached, at costs of up to ${amount(field.most)}`;
    const text = field?.answer.reason ?? reached ?? (isOwn.length === 0 && refusal?.message);
    write(this.#summary, text ? sentence(text) : "");
  }

  rest() {
    this.#query.rest();
  }
}
