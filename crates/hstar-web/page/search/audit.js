// Holds each search's heuristic against the true distances.

import { ask } from "../engine.js";
import { Plot, legend } from "../ui/chart.js";
import { fill, h } from "../ui/dom.js";
import { Task } from "../ui/task.js";
import { amount, counted, exact, grouped, sentence } from "../ui/words.js";

/** @import { Audit, Pair, Series, Witness } from "../types.js" */
/** @import { Subject } from "../view.js" */
/** @import { MethodForm } from "./method-form.js" */

/** @param {Witness} witness */
function truth({ state, estimate, distance }) {
  return `h(${state}) = ${exact(estimate)}, but its true distance is ${exact(distance)}.`;
}

/** A sample can refute a claim, but never grant it. @param {string} claim @param {boolean | null} holds @param {string} detail */
function finding(claim, holds, detail) {
  const [mark, answer] = holds === null ? ["doubt", "not refuted"] : holds ? ["good", "yes"] : ["bad", "no"];
  return h("li", {}, h("b", {}, claim), " ", h("span", { class: `badge ${mark}` }, answer), h("p", {}, detail));
}

/** @param {Audit["against"][0]} rival */
function dominance({ heuristic, dominates, higher, equal, lower }) {
  const never = dominates === null ? "is never lower in the sample" : higher > 0 ? "dominates" : "is the same";
  const relation =
    dominates === false ? (higher > 0 ? "is sometimes higher, sometimes lower" : "is never higher") : never;
  return `Against ${heuristic}, it ${relation}: higher on ${grouped(higher)}, equal on ${grouped(equal)}, lower on ${grouped(lower)}.`;
}

/** @param {Audit} audit */
function profile({ profile: bands }) {
  /** @param {"min" | "mean" | "max" | "distance"} value @returns {Pair[]} */
  const line = (value) => bands.map((band) => [band.distance, band[value]]);
  /** @type {Series[]} */
  const series = [
    {
      name: "mean estimate, and its range",
      look: 0,
      line: line("mean"),
      band: [...line("min"), ...line("max").reverse()],
    },
    { name: "a perfect estimate; above it is too high", look: 1, line: line("distance") },
  ];
  const plot = new Plot(290).show({
    across: { title: "true distance to the goal" },
    up: { title: "estimate" },
    series,
  });
  return h("div", {}, plot.element, legend(series));
}

/** @param {Audit} audit */
function report(audit) {
  const { overestimate, inconsistent_edge: edge, nonzero_goal: goal } = audit.witnesses;
  const among = audit.exhaustive ? "" : " in the sample";
  const scope = audit.exhaustive
    ? `All ${counted(audit.states, "state")} are checked.`
    : `A sample of ${counted(audit.states, "state")}, which leans toward the goal and can prove nothing.`;
  return h(
    "div",
    { class: "audit" },
    h(
      "div",
      {},
      h("h2", {}, "h = ", h("code", {}, audit.heuristic)),
      h("p", { class: "about" }, scope),
      h(
        "ul",
        { class: "findings" },
        finding(
          "Admissible",
          audit.admissible,
          overestimate
            ? `It overestimates on ${counted(audit.overestimates, "state")}. ${truth(overestimate)}`
            : `No estimate${among} exceeds the true distance.`,
        ),
        finding(
          "Consistent",
          audit.consistent,
          edge
            ? `It falls by more than the cost on ${counted(audit.inconsistent_edges, "step")}. From ${edge.from.state} to ${edge.to.state}: ${exact(edge.from.estimate)} > ${exact(edge.cost)} + ${exact(edge.to.estimate)}.`
            : `No step${among} lowers the estimate by more than it costs.`,
        ),
        finding("Zero at the goal", audit.zero_at_goal, goal ? truth(goal) : ""),
      ),
      h(
        "p",
        {},
        `Its mean is ${amount(audit.mean)}, against a true ${amount(audit.mean_distance)}. It is exact on ${counted(audit.exact, "state")}, and strict hill climbing would stall on ${grouped(audit.local_minima + audit.plateaus + audit.shoulders)}.`,
      ),
      ...audit.against.map((rival) => h("p", {}, dominance(rival))),
    ),
    profile(audit),
  );
}

export class AuditPanel {
  #reports = h("div", { class: "pair" });
  element = h("div", { class: "panel" }, h("p", { class: "waiting" }, "Working out true distances…"), this.#reports);
  #task = new Task(
    (refusal) => refusal && fill(this.#reports, h("p", { class: "fault" }, sentence(refusal.message))),
    this.element,
  );
  #subject;
  #forms;

  /** @param {Subject} subject @param {() => MethodForm[]} forms */
  constructor(subject, forms) {
    this.#subject = subject;
    this.#forms = forms;
  }

  wake() {
    this.#task.run(async (signal) => {
      const [problem, all] = [this.#subject.problem(), [...new Set(this.#forms().map((form) => form.heuristic))]];
      const audits = all.map((heuristic) => {
        const against = all.filter((other) => other !== heuristic);
        return ask("audit", { problem, heuristic, against, limits: { time_limit: 3 } }, signal);
      });
      fill(this.#reports, ...(await Promise.all(audits)).map(report));
    }, 200);
  }

  rest() {
    this.#task.stop();
  }
}
