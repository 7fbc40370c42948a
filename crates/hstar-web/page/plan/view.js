// Planning: an editor for a domain and a problem in PDDL, the plan that solves them, and a workbench.

import { ask, readFile } from "../engine.js";
import { restore } from "../link.js";
import { Workbench } from "../search/workbench.js";
import { Part } from "../store.js";
import { h } from "../ui/dom.js";
import { Fields, filePicker, select, textArea } from "../ui/fields.js";
import { historyButtons } from "../ui/history.js";
import { Tabs } from "../ui/tabs.js";
import { checkPanel } from "./check.js";
import { Solution } from "./solution.js";

/** @import { Refusal } from "../engine.js" */
/** @import { Catalogue, PlanExample } from "../types.js" */
/** @import { Subject, View } from "../view.js" */
/** @typedef {typeof DEFAULTS} PlanState */

const DEFAULTS = {
  domain: "",
  problem: "",
  algorithm: "auto",
  /** After how many steps of the plan the state is explained. */
  step: 0,
  /** A plan of the user's own, to check. */
  plan: "",
  tab: "",
  bench: {},
};

/** Puts the caret at the line and column that `fault` names. @param {HTMLTextAreaElement} text @param {string} fault */
function goTo(text, fault) {
  const [line = 1, column = 1] = /(\d+), column (\d+)/.exec(fault)?.slice(1).map(Number) ?? [];
  const before = text.value.split("\n").slice(0, line);
  const own = [...(before.pop() ?? "")].slice(0, column - 1).join("");
  const place = [...before, own].join("\n").length;
  text.setSelectionRange(place, place);
  text.focus();
}

/** @param {Part<PlanState>} state @param {PlanExample[]} examples @param {Fields} fields */
function editor(state, examples, fields) {
  const exampleOf = (/** @type {PlanState} */ { domain, problem }) =>
    examples.find((own) => own.domain === domain && own.problem === problem)?.name ?? "";
  const menu = select(
    [...examples.map(({ name }) => /** @type {[string, string]} */ ([name, name])), ["", "Your own"]],
    {
      value: exampleOf(state.value),
      watch: (listener) => state.watch((value) => listener(exampleOf(value))),
      set(name) {
        const { domain, problem } = examples.find((own) => own.name === name) ?? state.value;
        state.merge({ domain, problem, step: 0 });
      },
    },
  );
  /** @param {"domain" | "problem"} name @param {string} label */
  const side = (name, label) => {
    const open = (/** @type {File[]} */ [file]) =>
      readFile(file, `${name} file`).then(
        (text) => state.merge({ [name]: text, step: 0 }),
        (/** @type {Refusal} */ refusal) => fields.show(refusal),
      );
    const text = textArea(state.part(name), { rows: 18, wrap: "off" });
    const field = fields.add(name, label, text);
    const goToFault = () => goTo(text, field.querySelector(".fault")?.textContent ?? "");
    return h(
      "div",
      { class: "source" },
      field,
      h("button", { type: "button", class: "to-fault", click: goToFault }, `Go to that place in the ${name}`),
      fields.add(`${name} file`, `Or open the ${name}'s file`, filePicker(open)),
    );
  };
  return h(
    "div",
    { class: "card panel" },
    h("div", { class: "row" }, fields.add("example", "Example", menu), historyButtons(state.store)),
    h("div", { class: "pair" }, side("domain", "Domain"), side("problem", "Problem")),
    fields.general,
  );
}

/** @param {unknown} saved @param {Catalogue} catalogue @returns {Promise<View>} */
export async function planView(saved, catalogue) {
  const examples = await ask("page/plan/examples", null);
  const state = Part.of(restore(saved, { ...DEFAULTS, domain: examples[0].domain, problem: examples[0].problem }));
  // One text may hold both.
  const task = () => ({
    domain: state.value.domain,
    problem: state.value.problem.trim() ? state.value.problem : state.value.domain,
  });
  const fields = new Fields();

  /** @type {Subject} */
  const subject = {
    domain: "plan",
    problem: () => ({ plan: task() }),
    usualHeuristic: () => "lmcut",
    offers: (algorithm) => algorithm !== "bidirectional",
    name: ({ recording }, number) => recording.names[number],
  };
  const panels = {
    Plan: new Solution(state, task, (refusal) => fields.show(refusal)),
    "Check a plan": checkPanel(state.part("plan"), task, (refusal) => fields.show(refusal)),
    "Watch a search": new Workbench(subject, state, catalogue),
  };
  const tabs = new Tabs("Ways to use the task", panels, state.look("tab"));
  let isAwake = false;
  state.store.watch(() => {
    fields.show(null);
    if (isAwake) tabs.wake();
  });
  return {
    element: h("div", { class: "view planning" }, editor(state, examples, fields), tabs.element),
    store: state.store,
    linked: () => state.value,
    wake() {
      isAwake = true;
      tabs.wake();
    },
    rest() {
      isAwake = false;
      tabs.rest();
    },
  };
}
