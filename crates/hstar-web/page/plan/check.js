// Replays a plan of the user's own.

import { Refusal, ask } from "../engine.js";
import { answerPanel } from "../search/panel.js";
import { h } from "../ui/dom.js";
import { Fields, textArea } from "../ui/fields.js";
import { amount, counted, sentence } from "../ui/words.js";

/** @import { Part } from "../store.js" */
/** @import { PlanProblem } from "../types.js" */

/** @param {Part<string>} plan @param {() => PlanProblem} task @param {(refusal: Refusal) => void} refused */
export function checkPanel(plan, task, refused) {
  /** @param {unknown} error @returns {never} */
  const place = (error) => {
    if (!(error instanceof Refusal) || !["domain", "problem"].includes(error.field ?? "")) throw error;
    refused(error);
    throw new Refusal("plan", `the ${error.field} above has a fault`);
  };
  const panel = answerPanel(
    "Replaying…",
    () => (plan.value.trim() ? { task: task(), plan: plan.value } : null),
    async (question, signal) => {
      const { valid, reason, applied, cost } = await ask("plan/verify", question, signal).catch(place);
      const text = reason ?? `it is valid: ${counted(applied, "step")} to the goal, at a cost of ${amount(cost)}`;
      return [h("p", { class: `judged ${valid ? "right" : "wrong"}`, role: "status" }, sentence(text))];
    },
  );
  panel.element.classList.add("card");
  panel.element.prepend(
    new Fields().add("plan", "Your plan, with an action on each line", textArea(plan, { rows: 8 })),
  );
  return panel;
}
