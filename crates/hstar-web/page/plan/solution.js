// The plan, and what the heuristics make of the state after any of its steps.

import { ask } from "../engine.js";
import { answerPanel } from "../search/panel.js";
import { changeDetector, h, hold, release, write } from "../ui/dom.js";
import { choice } from "../ui/fields.js";
import { Query } from "../ui/query.js";
import { amount, counted, grouped, sentence, sentences } from "../ui/words.js";

/** @import { Refusal } from "../engine.js" */
/** @import { Part } from "../store.js" */
/** @import { PlanExplanation, PlanProblem, Report, Search } from "../types.js" */
/** @import { PlanState } from "./view.js" */

const LIMITS = { time_limit: 10 };
const TYPING_PAUSE = 400;
const MOST_ALTERNATIVES_SHOWN = 4;

/** @param {Report} report */
function verdict({ status, reason, cost, optimal, lower_bound: bound, expanded, plan, algorithm }) {
  if (status === "unsolvable") return sentence(`there is no plan: ${reason}`);
  if (!plan) {
    const least = bound ? `; a plan costs at least ${amount(bound)}` : "";
    const advice = algorithm === "astar" ? "“Any plan, quickly” reaches larger tasks" : "the command has no such limit";
    return sentences([`not solved: ${reason}${least}`, `the page allows ${LIMITS.time_limit} s; ${advice}`]);
  }
  const proof = optimal ? "proved cheapest" : "not proved cheapest";
  return `${counted(plan.length, "step")} at a cost of ${amount(cost)}, ${proof}; ${grouped(expanded)} expanded.`;
}

/** Each stays on one line if it can. @param {string[]} names @param {string} between */
function atoms(names, between) {
  return names.flatMap((name) => [between, h("code", { class: "atom" }, name)]).slice(1);
}

/** @param {PlanExplanation} found */
function explanation({ facts, estimates, dead_end: deadEnd, relaxed_plan: relaxed, preferred, landmarks }) {
  /** @param {string} title @param {string} about @param {HTMLElement[]} items */
  const section = (title, about, items) =>
    items.length > 0 ? [h("h3", {}, title), h("p", { class: "about" }, about), h("ol", {}, ...items)] : [];
  const alternatives = (/** @type {string[]} */ actions) => {
    const more = actions.length - MOST_ALTERNATIVES_SHOWN;
    return [...atoms(actions.slice(0, MOST_ALTERNATIVES_SHOWN), " or "), more > 0 && ` or ${grouped(more)} more`];
  };
  const estimate = (/** @type {PlanExplanation["estimates"][0]} */ { heuristic, value, admissible }) =>
    h("li", {}, h("code", {}, heuristic), h("b", {}, amount(value)), !admissible && h("small", {}, "may be too high"));
  return [
    h("p", {}, ...atoms(facts, " ")),
    h("ul", { class: "estimates" }, ...estimates.map(estimate)),
    ...(deadEnd ? [h("p", {}, sentence(`it is a dead end: ${deadEnd}`))] : []),
    ...section(
      "The relaxed plan behind hff",
      "It works if no action deletes anything.",
      relaxed.map((action) => h("li", {}, h("code", {}, action), preferred.includes(action) && " applies now")),
    ),
    ...section(
      "The landmarks behind lmcut",
      "Each plan has an action of each line, and pays this share of its cost there.",
      landmarks.map(({ actions, share }) => h("li", {}, ...alternatives(actions), ` pays ${amount(share)}`)),
    ),
  ];
}

export class Solution {
  #verdict = h("p", { class: "prompt", role: "status" });
  #steps = h("ol", { class: "steps", start: 0 });
  #title = h("h2", {});
  #isNewAnswer = changeDetector();
  #state;
  #task;
  #refused;
  #query;
  #explaining;

  /** @param {Part<PlanState>} state @param {() => PlanProblem} task @param {(refusal: Refusal | null) => void} refused */
  constructor(state, task, refused) {
    this.#state = state;
    this.#task = task;
    this.#refused = refused;
    state.look("step");
    const wanted = choice(
      "Find",
      [
        ["auto", "A cheapest plan"],
        ["greedy", "Any plan, quickly"],
      ],
      state.part("algorithm"),
    );
    const waiting = h("p", { class: "waiting" }, "Planning…");
    const plan = h(
      "section",
      { class: "card panel", "aria-label": "The plan" },
      wanted,
      waiting,
      this.#verdict,
      h("p", { class: "about" }, "Choose a step to see what the heuristics make of the state after it."),
      this.#steps,
    );
    this.#query = new Query(
      (/** @type {Search} */ search, signal) => ask("solve", search, signal),
      () => this.wake(),
      plan,
    );
    this.#explaining = answerPanel(
      "Estimating…",
      () => this.#query.answer && { task: task(), plan: this.#actions.slice(0, this.#step).join("\n"), limits: LIMITS },
      async (question, signal) => explanation(await ask("plan/explain", question, signal)),
    );
    const explained = h(
      "section",
      { class: "card panel", "aria-label": "The state" },
      this.#title,
      this.#explaining.element,
    );
    this.element = h("div", { class: "pair" }, plan, explained);
  }

  get #actions() {
    return this.#query.answer?.plan ?? [];
  }

  get #step() {
    return Math.min(this.#state.value.step, this.#actions.length);
  }

  wake() {
    const { store, value } = this.#state;
    const pose = () => ({ problem: { plan: this.#task() }, method: { algorithm: value.algorithm }, limits: LIMITS });
    this.#query.ask(pose, store.isTyping ? TYPING_PAUSE : 0);
    const { answer, refusal } = this.#query;
    this.#refused(refusal);
    if (this.#isNewAnswer(answer)) this.#show(answer);
    this.#steps.querySelectorAll("button").forEach((own, step) => (own.ariaPressed = String(step === this.#step)));
    write(this.#title, `What the heuristics see ${this.#step ? `after step ${this.#step}` : "at the start"}`);
    this.#explaining.wake();
  }

  rest() {
    this.#query.rest();
    this.#explaining.rest();
  }

  /** @param {Report | null} report */
  #show(report) {
    if (!report) return [this.#verdict, this.#steps].forEach(hold);
    const item = (/** @type {string} */ text, /** @type {number} */ step) =>
      h("li", {}, h("button", { type: "button", click: () => this.#state.part("step").set(step) }, text));
    release(this.#verdict, `${verdict(report)} ${sentences(report.notes ?? [])}`.trim());
    release(this.#steps, ...(report.plan ? ["start", ...report.plan].map(item) : []));
  }
}
