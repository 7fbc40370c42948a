// The algorithm, its heuristic and its options, kept as they were typed.

import { Refusal } from "../engine.js";
import { restore } from "../link.js";
import { h } from "../ui/dom.js";
import { Fields, drawer, offer, readNumber, select, textBox } from "../ui/fields.js";
import { ALGORITHMS, CHOICES, LIMITS, OPTIONS } from "./glossary.js";

/** @import { Catalogue, Limits, Method } from "../types.js" */
/** @import { Subject } from "../view.js" */
/** @import { Options } from "../ui/fields.js" */

const TYPING_PAUSE = 250;

export class MethodForm {
  fields = new Fields();
  #about = h("p", { class: "about" });
  /** @type {Map<string, HTMLElement>} */
  #rows = new Map();
  #subject;
  #catalogue;
  #menu;
  #formula;
  #time;

  /**
   * @param {Subject} subject @param {Catalogue} catalogue @param {unknown} saved @param {string} algorithm the default
   * @param {(delay: number) => void} changed
   */
  constructor(subject, catalogue, saved, algorithm, changed) {
    this.#subject = subject;
    this.#catalogue = catalogue;
    const algorithms = Object.keys(ALGORITHMS).filter((name) => name !== "jps" || subject.domain === "grid");
    const blanks = Object.fromEntries(Object.keys(OPTIONS).map((name) => [name, ""]));
    /** An empty heuristic is the usual one. @type {Record<string, string>} */
    this.typed = restore(saved, { ...blanks, algorithm, heuristic: "", formula: "" });
    const { typed } = this;
    if (!algorithms.includes(typed.algorithm)) typed.algorithm = algorithm;

    /** @param {string} name @param {number} delay */
    const store = (name, delay) => (/** @type {string} */ value) => {
      if (name === "heuristic" && value === "formula") typed.formula ||= this.heuristic;
      typed[name] = value;
      this.update();
      changed(delay);
    };
    /** @param {string} name */
    const control = (name) => {
      const { kind, hint } = OPTIONS[name];
      if (kind === "flag")
        return select(
          [
            ["", "as usual"],
            ["yes", "never"],
          ],
          typed[name],
          store(name, 0),
        );
      if (kind !== "choice") {
        return textBox(typed[name], store(name, TYPING_PAUSE), {
          placeholder: hint,
          inputmode: kind === "formula" ? null : "decimal",
        });
      }
      /** @type {Options} */
      const options = catalogue.choices[name].map((value, at) => [at === 0 ? "" : value, CHOICES[value] ?? value]);
      return select(options, typed[name], store(name, 0));
    };
    for (const [name, { label, kind }] of Object.entries(OPTIONS))
      this.#rows.set(name, this.fields.add(name, label, control(name), kind));
    this.#time = /** @type {HTMLInputElement} */ (this.#rows.get("time_limit")?.querySelector("input"));
    const options = drawer("Options", ...this.#rows.values());
    options.open([...this.#rows].some(([name]) => typed[name] !== ""));

    this.#menu = select([["", ""]], "", store("heuristic", 0));
    this.#formula = textBox(typed.formula, store("formula", TYPING_PAUSE));
    this.#rows.set("heuristic", this.fields.add("heuristic", "Heuristic", this.#menu));
    this.#rows.set("formula", this.fields.add("formula", "Formula for h", this.#formula, "formula"));
    const menu = select(
      algorithms.map((name) => [name, ALGORITHMS[name][0]]),
      typed.algorithm,
      store("algorithm", 0),
    );
    this.element = h(
      "div",
      { class: "method" },
      h(
        "div",
        { class: "row" },
        this.fields.add("algorithm", "Algorithm", menu),
        this.#rows.get("heuristic"),
        this.#rows.get("formula"),
        options.toggle,
        this.#about,
      ),
      options.panel,
      this.fields.general,
    );
    this.update();
  }

  /** The heuristic that is chosen, whether or not the algorithm uses it. */
  get heuristic() {
    return this.typed.heuristic === "formula"
      ? this.typed.formula
      : this.typed.heuristic || this.#subject.usualHeuristic();
  }

  /** @param {string} option */
  takes(option) {
    return LIMITS.includes(option) || this.#catalogue.algorithms[this.typed.algorithm].includes(option);
  }

  /** Shows only what the algorithm takes. */
  update() {
    const { typed } = this;
    const [usual, names] = [this.#subject.usualHeuristic(), this.#catalogue.heuristics[this.#subject.domain]];
    /** @type {Options} */
    const options = names.map((name) => [name === usual && typed.heuristic !== name ? "" : name, name]);
    if (this.#menu !== document.activeElement)
      offer(this.#menu, [...options, ["formula", "your own formula…"]], typed.heuristic);
    if (this.#formula.value !== typed.formula) this.#formula.value = typed.formula;
    for (const [name, row] of this.#rows) {
      row.hidden = name === "formula" ? !this.takes("heuristic") || typed.heuristic !== "formula" : !this.takes(name);
    }
    this.#about.textContent = this.#describe(names);
    this.#time.placeholder = String(this.#usualSeconds);
  }

  /** @param {string[]} names of the heuristics */
  #describe(names) {
    const { algorithm, heuristic, score, weight } = this.typed;
    if (heuristic === "formula" && this.takes("heuristic"))
      return `Use + − * / ^, min, max and the names ${names.join(", ")}.`;
    if (algorithm === "astar" && (score || weight))
      return `Expands the node of least f = ${score || `g + ${weight}·h`}.`;
    return ALGORITHMS[algorithm][1];
  }

  get #usualSeconds() {
    return this.#subject.usualSeconds?.() ?? 2;
  }

  /** Throws a Refusal for a field that cannot be read. */
  read() {
    /** @type {[Method, Limits]} */
    const [method, limits] = [{ algorithm: this.typed.algorithm }, { time_limit: this.#usualSeconds }];
    for (const [name, { kind }] of Object.entries(OPTIONS)) {
      const text = this.typed[name].trim();
      if (text === "" || !this.takes(name)) continue;
      const number =
        kind === "amount" || kind === "count" ? readNumber(text, name, { whole: kind === "count" }) : undefined;
      if (number !== undefined && LIMITS.includes(name)) limits[name] = number;
      else method[name] = number ?? (kind === "flag" || text);
    }
    if (this.takes("heuristic") && (!method.score || /\bh\b/i.test(String(method.score))))
      method.heuristic = this.heuristic;
    return { method, limits };
  }

  /** @param {Refusal | null} refusal */
  show(refusal) {
    const isOfFormula = refusal?.field === "heuristic" && this.typed.heuristic === "formula";
    this.fields.show(isOfFormula ? new Refusal("formula", refusal.message) : refusal);
  }
}
