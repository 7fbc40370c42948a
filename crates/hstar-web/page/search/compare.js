// The searches on screen beside the domain's usual methods.

import { ask } from "../engine.js";
import { restore } from "../link.js";
import { Plot, legend } from "../ui/chart.js";
import { fill, h, styled } from "../ui/dom.js";
import { checkBox, choice } from "../ui/fields.js";
import { Task } from "../ui/task.js";
import { sentence } from "../ui/words.js";
import { titled } from "./glossary.js";

/** @import { Comparison } from "../types.js" */
/** @import { Subject } from "../view.js" */
/** @import { MethodForm } from "./method-form.js" */

const SECONDS_FOR_A_RUN = { one: 1, many: 0.25 };

/** @param {Comparison} comparison */
function table({ table: [header, ...rows], methods }) {
  const most = Math.max(1, ...methods.map((method) => method.mean_expanded ?? 0));
  const columns = [...header.keys()].filter((column) => column > 0 && rows.some((row) => row[column] !== ""));
  /** @param {string[]} cells @param {number} at */
  const row = (cells, at) => {
    const bar = styled(h("i", { class: `bar look${at % 10}` }), { share: (methods[at].mean_expanded ?? 0) / most });
    /** @param {number} column */
    const cell = (column) =>
      header[column] === "expanded"
        ? h("td", { class: "work" }, h("span", {}, cells[column]), bar)
        : h("td", {}, cells[column]);
    return h("tr", {}, h("th", { scope: "row" }, titled(cells[0])), ...columns.map(cell));
  };
  const titles = [0, ...columns].map((column) =>
    h("th", { scope: "col", class: header[column] === "expanded" && "work" }, header[column]),
  );
  return h(
    "div",
    { class: "scroller", tabindex: 0, role: "group", "aria-label": "Methods compared" },
    h("table", { class: "sheet" }, h("thead", {}, h("tr", {}, ...titles)), h("tbody", {}, ...rows.map(row))),
  );
}

/** @param {Comparison["figures"][0]} figure */
function figure({ title, about, charts }) {
  const plots = charts.flatMap((chart) => [
    new Plot(charts.length > 1 ? 150 : 320).show(chart).element,
    legend(chart.series.map((own) => ({ ...own, name: titled(own.name) }))),
  ]);
  return h("div", {}, h("h2", {}, title), h("p", { class: "about" }, about), ...plots);
}

export class ComparePanel {
  #findings = h("div");
  #subject;
  #forms;
  #task;

  /** @param {Subject} subject @param {() => MethodForm[]} forms @param {unknown} saved @param {() => void} changed */
  constructor(subject, forms, saved, changed) {
    this.#subject = subject;
    this.#forms = forms;
    this.state = restore(saved, { random: true, usual: true });
    /** @param {Partial<typeof this.state>} fields */
    const update = (fields) => {
      Object.assign(this.state, fields);
      this.wake();
      changed();
    };
    this.element = h(
      "div",
      { class: "panel" },
      h(
        "div",
        { class: "row" },
        choice(
          "Run on",
          [
            ["many", "Many like it"],
            ["one", "This problem"],
          ],
          this.state.random ? "many" : "one",
          (value) => update({ random: value === "many" }),
        ),
        checkBox("Add the usual methods", this.state.usual, (usual) => update({ usual })),
      ),
      h("p", { class: "waiting" }, "Running every method…"),
      this.#findings,
    );
    this.#task = new Task(
      (refusal) => refusal && fill(this.#findings, h("p", { class: "fault" }, sentence(refusal.message))),
      this.element,
    );
  }

  wake() {
    this.#task.run(async (signal) => {
      const methods = this.#forms().map((form) => form.read().method);
      const { random, usual } = this.state;
      const limits = { time_limit: SECONDS_FOR_A_RUN[random ? "many" : "one"] };
      const comparison = await ask(
        "page/charts",
        { problem: this.#subject.problem(), methods, random, usual, limits },
        signal,
      );
      fill(
        this.#findings,
        h("p", { class: "about" }, sentence(`${comparison.title}, whatever the limits above`)),
        table(comparison),
        h("p", { class: "about" }, comparison.notes.join(" ")),
        h("div", { class: "charts" }, ...comparison.figures.map(figure)),
      );
    }, 200);
  }

  rest() {
    this.#task.stop();
  }
}
