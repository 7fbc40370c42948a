// What every domain has: one or two searches, their playback, and the panels that explain them.

import { restore } from "../link.js";
import { button, fill, h } from "../ui/dom.js";
import { checkBox } from "../ui/fields.js";
import { Tabs } from "../ui/tabs.js";
import { Transport } from "../ui/transport.js";
import { AuditPanel } from "./audit.js";
import { ComparePanel } from "./compare.js";
import { Lane } from "./lane.js";

/** @import { Panel } from "../ui/tabs.js" */
/** @import { Context, Subject } from "../view.js" */

export class Workbench {
  #row = h("div", { class: "lanes" });
  #trees = h("div", { class: "pair" });
  #isAwake = false;
  #isDouble;
  #both;
  #transport;
  #compare;
  #tabs;
  #changed;

  /** @param {Subject} subject @param {unknown} saved @param {Context} context @param {Record<string, Panel>} [panels] more of them */
  constructor(subject, saved, { catalogue, changed }, panels = {}) {
    const state = restore(saved, { first: {}, second: {}, double: false, frame: -1, speed: "", tab: "", compare: {} });
    this.#changed = changed;
    this.#isDouble = state.double;
    this.#transport = new Transport("Step", () => this.redraw());
    Object.assign(this.#transport, { position: state.frame, speed: state.speed });
    const listeners = {
      edited: () => this.#explain(),
      recorded: () => this.#transport.setLast(Math.max(...this.#lanes.map((lane) => lane.replay?.last ?? 0))),
    };
    this.#both = [
      { label: "First search", algorithm: "astar", saved: state.first },
      { label: "Second search", algorithm: "greedy", saved: state.second },
    ].map((start) => new Lane(start, subject, catalogue, listeners));

    const forms = () => this.#lanes.map((lane) => lane.form);
    const tree = { element: this.#trees, wake: () => this.redraw(), rest() {} };
    this.#compare = new ComparePanel(subject, forms, state.compare, changed);
    const explanations = { Audit: new AuditPanel(subject, forms), Compare: this.#compare, ...panels };
    this.#tabs = new Tabs(
      "Explanations",
      subject.scene ? { "Search tree": tree, ...explanations } : explanations,
      state.tab,
      changed,
    );
    const double = checkBox("Side by side", this.#isDouble, (checked) => {
      this.#isDouble = checked;
      this.#arrange(subject);
      if (checked) this.#both[1].run();
      else this.#both[1].rest();
      this.#both[1].forget();
      this.#explain();
    });
    this.element = h(
      "div",
      { class: "workbench" },
      button("Skip to the playback", () => this.#transport.element.querySelector("button")?.focus(), { class: "skip" }),
      this.#row,
      h("div", { class: "playback card" }, this.#transport.element, double),
      h("div", { class: "card" }, this.#tabs.element),
    );
    this.#arrange(subject);
  }

  get #lanes() {
    return this.#both.slice(0, this.#isDouble ? 2 : 1);
  }

  /** @param {Subject} subject */
  #arrange(subject) {
    fill(this.#row, ...this.#lanes.map((lane) => lane.element));
    if (subject.scene) fill(this.#trees, ...this.#lanes.map((lane) => lane.tree.element));
  }

  #explain() {
    if (this.#isAwake) this.#tabs.wake();
    this.#changed();
  }

  /** The picture has changed, but not the problem. */
  redraw() {
    if (!this.#isAwake) return;
    const { frame, isPlaying } = this.#transport;
    this.#lanes.forEach((lane) => lane.show(frame, isPlaying));
    if (!isPlaying) this.#changed();
  }

  /** The problem has been edited. @param {number} [delay] */
  refresh(delay = 0) {
    if (this.#isAwake) this.#lanes.forEach((lane) => lane.run(delay));
    this.redraw();
    this.#explain();
  }

  /** There is another problem, to which the old recordings do not fit. */
  replace() {
    this.#both.forEach((lane) => (lane.replay = null));
    this.#both.forEach((lane) => lane.forget());
    this.#transport.seek(Infinity);
    this.refresh();
  }

  wake() {
    this.#isAwake = true;
    this.refresh();
  }

  rest() {
    this.#isAwake = false;
    this.#transport.stop();
    this.#both.forEach((lane) => lane.rest());
    this.#tabs.rest();
  }

  save() {
    const [first, second] = this.#both.map((lane) =>
      Object.fromEntries(Object.entries(lane.form.typed).filter((field) => field[1])),
    );
    const frame = Math.floor(this.#transport.position);
    return {
      first,
      second,
      double: this.#isDouble,
      frame,
      speed: this.#transport.speed,
      tab: this.#tabs.title,
      compare: this.#compare.state,
    };
  }
}
