// What every domain has: one or two searches, their playback, and the panels that explain them.

import { button, fill, h } from "../ui/dom.js";
import { checkBox } from "../ui/fields.js";
import { Tabs } from "../ui/tabs.js";
import { Action } from "../ui/task.js";
import { Transport } from "../ui/transport.js";
import { auditPanel } from "./audit.js";
import { checkPanel } from "./check.js";
import { comparePanel } from "./compare.js";
import { exercisesPanel } from "./exercises.js";
import { figuresPanel } from "./figures.js";
import { Lane } from "./lane.js";
import { MethodForm } from "./method-form.js";
import { Quiz } from "./quiz.js";

/** @import { Part } from "../store.js" */
/** @import { Catalogue, Exercise } from "../types.js" */
/** @import { Panel } from "../ui/tabs.js" */
/** @import { Subject } from "../view.js" */

const DEFAULTS = {
  first: {},
  second: {},
  double: false,
  frame: -1,
  speed: "normal",
  tab: "",
  compare: {},
  paths: false,
  quiz: false,
  answer: "",
  figure: "problem",
  exercise: {},
};
const LANES = /** @type {const} */ ([
  { key: "first", label: "First search", algorithm: "astar" },
  { key: "second", label: "Second search", algorithm: "greedy" },
]);

export class Workbench {
  #isAwake = false;
  #state;
  #both;
  #transport;
  #tabs;
  #quiz;

  /**
   * @param {Subject} subject @param {Part<any>} view it has the field `bench` @param {Catalogue} catalogue
   * @param {Record<string, Panel>} [panels] more of them
   */
  constructor(subject, view, catalogue, panels = {}) {
    const state = (this.#state = view.section("bench", DEFAULTS));
    state.look("frame");
    if (!state.value.speed) state.amend({ speed: DEFAULTS.speed });
    this.#transport = new Transport("Step", state, () => this.redraw());
    this.#both = LANES.map(({ key, label, algorithm }, at) => {
      const form = new MethodForm(subject, catalogue, (defaults) => state.section(key, defaults), algorithm);
      return new Lane(label, form, subject, subject.scene?.(at), () => this.redraw());
    });

    const [{ form }] = this.#both;
    this.#quiz = new Quiz(subject, form, (frame) => this.#transport.seek(frame));
    const quiz = state.look("quiz");
    const begin = (/** @type {boolean} */ isOn) => {
      quiz.set(isOn);
      if (isOn) this.#transport.stop();
      // Seeking would take step 0 for the end, while the search is still on its way.
      if (isOn) state.amend({ frame: 0 });
    };
    const { adopt } = subject;
    /** @param {Exercise["sheets"][0]} sheet */
    const open = ({ problem, keys }) =>
      opening.run(async (signal) => {
        await adopt?.(problem, signal);
        form.adopt(keys[keys.length - 1].method);
        begin(true);
        this.element.scrollIntoView();
      });
    const opening = new Action(state.store, (refusal) => form.show(refusal));
    const classroom = adopt && {
      "Check an answer": checkPanel(subject, form, state.part("answer")),
      Figures: figuresPanel(subject, form, state.look("figure")),
      Exercises: exercisesPanel(subject.domain, catalogue, (defaults) => state.section("exercise", defaults), open),
    };

    const row = h("div", { class: "lanes" });
    const trees = h("div", { class: "pair" });
    const explanations = {
      ...(subject.scene && { "Search tree": { element: trees, wake() {}, rest() {} } }),
      Audit: auditPanel(subject, () => this.forms),
      Compare: comparePanel(subject, () => this.forms, state.section("compare", { random: true, usual: true })),
      ...panels,
      ...classroom,
    };
    this.#tabs = new Tabs("Explanations", explanations, state.look("tab"));
    this.element = h(
      "div",
      { class: "workbench" },
      button("Skip to the playback", () => this.#transport.element.querySelector("button")?.focus(), { class: "skip" }),
      row,
      h(
        "div",
        { class: "playback card" },
        this.#transport.element,
        this.#quiz.element,
        h(
          "div",
          { class: "row" },
          checkBox("Side by side", state.part("double")),
          !subject.picture && checkBox("Whole paths", state.look("paths")),
          adopt && checkBox("Quiz", quiz.through(begin)),
        ),
      ),
      h("div", { class: "card" }, this.#tabs.element),
    );
    quiz.watch((isOn) => {
      this.element.classList.toggle("quizzing", isOn);
      this.#transport.element.hidden = isOn;
      this.#quiz.element.hidden = !isOn;
    });
    state.part("double").watch(() => {
      this.#both[1].rest();
      fill(row, ...this.#lanes.map((lane) => lane.element));
      if (subject.scene) fill(trees, ...this.#lanes.map((lane) => lane.tree.element));
    });
    view.store.watch(() => this.#isAwake && this.wake());
  }

  get #lanes() {
    return this.#both.slice(0, this.#state.value.double ? 2 : 1);
  }

  get isAwake() {
    return this.#isAwake;
  }

  /** Those of the searches on screen. */
  get forms() {
    return this.#lanes.map((lane) => lane.form);
  }

  /** For another problem, where the step that was shown means nothing. */
  showEnd() {
    this.#transport.seek(Infinity);
  }

  redraw() {
    if (!this.#isAwake) return;
    const transport = this.#transport;
    transport.setLast(Math.max(...this.#lanes.map((lane) => lane.replay?.last ?? 0)));
    if (transport.last === 0) transport.stop();
    this.#lanes.forEach((lane) => lane.show(transport.frame, transport.isPlaying, this.#state.value.paths));
    const [{ replay }] = this.#both;
    if (this.#state.value.quiz) this.#quiz.show(replay, Math.min(transport.frame, replay?.last ?? 0));
  }

  wake() {
    this.#isAwake = true;
    this.#lanes.forEach((lane) => lane.update(this.#state.store));
    this.#tabs.wake();
    this.redraw();
  }

  rest() {
    this.#isAwake = false;
    this.#transport.stop();
    this.#both.forEach((lane) => lane.rest());
    this.#tabs.rest();
  }
}
