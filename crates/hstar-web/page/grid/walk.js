// An agent that sees only nearby walks to the goal, and replans as walls come into sight or are drawn.

import { ask } from "../engine.js";
import { same } from "../store.js";
import { h, write } from "../ui/dom.js";
import { Fields, checkBox, readNumber, textBox } from "../ui/fields.js";
import { Query } from "../ui/query.js";
import { Transport } from "../ui/transport.js";
import { amount, counted, sentence } from "../ui/words.js";
import { GridScene } from "./scene.js";
import { WALK } from "./state.js";

/** @import { Part } from "../store.js" */
/** @import { GridProblem, WalkAnswer, WalkQuestion } from "../types.js" */
/** @import { Editor } from "./scene.js" */
/** @import { GridState } from "./state.js" */
/**
 * @typedef {object} Moment
 * @property {number[]} trail the cells that the agent has stood on, up to its own
 * @property {number[]} plan those ahead
 * @property {number[]} expanded those that it has just looked at to find them
 * @property {Uint8Array} fog for each cell: 0 in sight, 1 seen before, 2 never seen
 */

const USUAL_SIGHT = 3;
const KEYS = [
  ["path", "its plan"],
  ["closed", "replanned here"],
  ["fog", "never seen"],
];

/** @param {WalkAnswer} walk @param {WalkQuestion} question @param {number} frame @returns {Moment} */
function momentOf({ steps }, { map: { width, height }, sight }, frame) {
  const trail = steps.slice(0, frame + 1).map((step) => step.at);
  const planned = steps.findLastIndex((step, at) => at <= frame && step.plan);
  const fog = new Uint8Array(width * height).fill(2);
  trail.forEach((cell, at) => {
    const [x, y] = [cell % width, Math.floor(cell / width)];
    for (let row = Math.max(0, y - sight); row <= Math.min(height - 1, y + sight); row++) {
      const reach = Math.floor(Math.sqrt(sight * (sight + 1) - (row - y) ** 2));
      fog.fill(Number(at < frame), row * width + Math.max(0, x - reach), row * width + Math.min(width, x + reach + 1));
    }
  });
  return { trail, plan: steps[planned].plan?.slice(frame - planned) ?? [], expanded: steps[frame].expanded, fog };
}

/** @param {WalkAnswer} walk @param {number} frame */
function narrate({ steps, reason }, frame) {
  const { expanded, plan, cost } = steps[frame];
  const work = `D* Lite expands ${counted(expanded.length, "cell")}`;
  const total = steps.reduce((sum, step) => sum + step.expanded.length, 0);
  if (frame === steps.length - 1)
    return reason
      ? sentence(`it stops: ${reason}`)
      : `It arrives after ${counted(frame, "step")}, and ${counted(total, "expansion")} in all.`;
  if (frame === 0) return `It takes what it cannot see for open ground. ${work} for a plan of cost ${amount(cost)}.`;
  return plan
    ? `It replans. ${work}, and the rest now costs ${amount(cost)}.`
    : `It keeps to its plan, whose rest costs ${amount(cost)}.${expanded.length > 0 ? ` ${work} to be sure.` : ""}`;
}

export class Walk {
  #choice;
  #editor;
  #problem;
  #fields = new Fields();
  #story = h("p", { class: "story", role: "status" });
  #transport;
  #scene;
  #query;
  /** The map on which it has set out, the costs as they are now, and the edits between. @type {{ map: GridProblem, costs: Float64Array, edits: WalkQuestion["edits"] } | null} */
  #history = null;
  /** It stays on screen while the walk after an edit is on its way. @type {[WalkAnswer, WalkQuestion] | null} */
  #shown = null;
  /** @type {Moment | null} */
  #moment = null;

  /** @param {Part<GridState>} state @param {Editor} editor @param {() => GridProblem} problem throws a Refusal for bad input */
  constructor(state, editor, problem) {
    const choice = (this.#choice = state.section("walk", WALK));
    choice.look("frame");
    this.#editor = editor;
    this.#problem = problem;
    this.#transport = new Transport("Step", choice, () => this.wake());
    const keys = KEYS.map(([kind, text]) => h("li", {}, h("i", { class: `key ${kind}` }), text));
    this.#scene = new GridScene({ ...editor, overlay: { isOn: false, field: null }, moment: () => this.#moment }, keys);
    const sight = textBox(choice.part("sight"), { inputmode: "numeric", placeholder: USUAL_SIGHT });
    const about = "The agent knows only what it has seen. Draw walls while it walks, and it replans when it sees them.";
    this.element = h(
      "div",
      { class: "workbench" },
      h(
        "section",
        { class: "walk card", "aria-label": "The walk" },
        h(
          "div",
          { class: "row" },
          this.#fields.add("sight", "Sight, in cells", sight, "amount"),
          h("p", { class: "about" }, about),
        ),
        this.#fields.general,
        h("div", { class: "stage" }, this.#scene.element),
        this.#story,
      ),
      h("div", { class: "playback card" }, this.#transport.element),
    );
    const begin = (/** @type {boolean} */ isOn) => choice.merge({ is_on: isOn, frame: 0 });
    this.toggle = checkBox("Walk", choice.part("is_on").through(begin));
    const work = (/** @type {WalkQuestion} */ question, /** @type {AbortSignal} */ signal) =>
      ask("page/grid/walk", question, signal);
    this.#query = new Query(work, () => this.wake(), this.element);
  }

  get isOn() {
    return this.#choice.value.is_on;
  }

  /** The map on screen is always the true one at the step on screen, so no edit is dated later. @returns {WalkQuestion} */
  #pose() {
    const map = this.#problem();
    const sight = readNumber(this.#choice.value.sight, "sight", { whole: true }) ?? USUAL_SIGHT;
    const { costs } = this.#editor.map();
    const { frame, last } = this.#transport;
    const hasArrived = frame === last && !this.#shown?.[0].reason;
    const before = this.#history;
    const isEdited = before?.costs !== costs;
    if (!before || !same({ ...before.map, runs: map.runs }, map) || (isEdited && (frame === 0 || hasArrived))) {
      this.#history = { map, costs, edits: [] };
      this.#shown = null;
      return { map, sight, edits: [] };
    }
    /** @type {WalkQuestion["edits"]} */
    const edits = before.edits.map(([step, cell, cost]) => [Math.min(step, frame), cell, cost]);
    if (isEdited) costs.forEach((cost, cell) => cost === before.costs[cell] || edits.push([frame, cell, cost]));
    this.#history = { map: before.map, costs, edits };
    return { map: before.map, sight, edits };
  }

  /** For another map, which is no edit of the last. */
  restart() {
    this.#history = null;
    this.#transport.stop();
    this.#choice.amend({ frame: 0 });
    if (this.isOn) this.wake();
  }

  wake() {
    const query = this.#query;
    query.ask(() => this.#pose());
    if (query.answer && query.question) this.#shown = [query.answer, query.question];
    else if (query.refusal) this.#shown = null;
    const shown = this.#shown;
    if (shown) this.#transport.setLast(shown[0].steps.length - 1);
    const { frame } = this.#transport;
    this.#moment = shown && momentOf(...shown, frame);
    this.#fields.show(query.refusal);
    write(this.#story, shown ? narrate(shown[0], frame) : "");
    this.#story.ariaLive = this.#transport.isPlaying ? "off" : "polite";
    this.#scene.show(null, 0);
  }

  rest() {
    this.#transport.stop();
    this.#query.rest();
  }
}
