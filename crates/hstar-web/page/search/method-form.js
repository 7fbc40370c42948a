// The algorithm, its heuristic and its options, kept as they were typed.

import { Refusal } from "../engine.js";
import { changeDetector, h } from "../ui/dom.js";
import { Fields, drawer, offer, select, textBox } from "../ui/fields.js";
import { blanks, optionControl, readOptions } from "../ui/options.js";
import { ALGORITHMS, CHOICES, GRID_ALGORITHMS } from "./glossary.js";

/** @import { Part } from "../store.js" */
/** @import { Catalogue, Limits, Method, OptionInfo } from "../types.js" */
/** @import { Subject } from "../view.js" */
/** @import { Options } from "../ui/fields.js" */

const ORDERS = { graph: "name or file", grid: "as NESW", tiles: "as ULDR", plan: "name or file" };

export class MethodForm {
  fields = new Fields();
  #about = h("p", { class: "about" });
  /** @type {Map<string, HTMLElement>} */
  #rows = new Map();
  #subject;
  #catalogue;
  /** Those in the drawer. */
  #options;
  #menu;
  #algorithms;
  #algorithmMenu;
  #time;
  #state;
  #hasChanged = changeDetector();

  /**
   * @param {Subject} subject @param {Catalogue} catalogue
   * @param {(defaults: Record<string, string>) => Part<Record<string, string>>} section gives its part of the view
   * @param {string} algorithm the default
   */
  constructor(subject, catalogue, section, algorithm) {
    this.#subject = subject;
    this.#catalogue = catalogue;
    const algorithms = Object.keys(ALGORITHMS).filter(
      (name) => !GRID_ALGORITHMS.includes(name) || subject.domain === "grid",
    );
    this.#options = [...catalogue.options, ...catalogue.limits].filter(
      ({ name }) => name !== "algorithm" && name !== "heuristic",
    );
    const state = (this.#state = section({ ...blanks(this.#options), algorithm, heuristic: "", formula: "" }));
    if (!algorithms.includes(this.typed.algorithm)) state.amend({ algorithm });

    /** @param {OptionInfo} option */
    const control = (option) => {
      const { name, kind } = option;
      const usual = name === "order" ? ORDERS[subject.domain] : option.usual;
      if (kind !== "switch") return optionControl({ ...option, usual }, state.part(name), CHOICES[name]);
      return select(
        [
          ["", "as usual"],
          ["yes", name.startsWith("no_") ? "never" : "yes"],
        ],
        state.part(name),
      );
    };
    for (const option of this.#options)
      this.#rows.set(option.name, this.fields.add(option.name, option.label, control(option), option.kind));
    this.#time = /** @type {HTMLInputElement} */ (this.#rows.get("time_limit")?.querySelector("input"));
    const options = drawer("Options", ...this.#rows.values());
    options.open([...this.#rows].some(([name]) => this.typed[name] !== ""));

    this.#menu = h("select", {
      change: () => {
        const heuristic = this.#menu.value;
        state.merge({ heuristic, formula: this.typed.formula || (heuristic === "formula" ? this.heuristic : "") });
      },
    });
    this.#rows.set("heuristic", this.fields.add("heuristic", "Heuristic", this.#menu));
    this.#rows.set("formula", this.fields.add("formula", "Formula for h", textBox(state.part("formula")), "formula"));
    this.#algorithms = algorithms;
    this.#algorithmMenu = h("select", { change: () => state.merge({ algorithm: this.#algorithmMenu.value }) });
    this.element = h(
      "div",
      { class: "method" },
      h(
        "div",
        { class: "row" },
        this.fields.add("algorithm", "Algorithm", this.#algorithmMenu),
        this.#rows.get("heuristic"),
        this.#rows.get("formula"),
        options.toggle,
        this.#about,
      ),
      options.panel,
      this.fields.general,
    );
  }

  /** An empty heuristic is the usual one. */
  get typed() {
    return this.#state.value;
  }

  /** The heuristic that the search uses, if it uses one. */
  get usedHeuristic() {
    const score = this.takes("score") ? this.typed.score.trim() : "";
    return this.takes("heuristic") && (!score || /\bh\b/i.test(score)) ? this.heuristic : null;
  }

  /** The heuristic that is chosen, whether or not the algorithm uses it. */
  get heuristic() {
    return this.typed.heuristic === "formula"
      ? this.typed.formula
      : this.typed.heuristic || this.#subject.usualHeuristic();
  }

  /** @param {string} option */
  takes(option) {
    return this.#isLimit(option) || this.#catalogue.algorithms[this.typed.algorithm].includes(option);
  }

  /** @param {string} option */
  #isLimit(option) {
    return this.#catalogue.limits.some(({ name }) => name === option);
  }

  /** Shows only what the algorithm takes. */
  update() {
    const { typed } = this;
    const usual = this.#subject.usualHeuristic();
    if (!this.#hasChanged(typed, usual, this.#usualSeconds)) return;
    const offered = this.#algorithms.filter(
      (name) => name === typed.algorithm || (this.#subject.offers?.(name) ?? true),
    );
    offer(
      this.#algorithmMenu,
      offered.map((name) => [name, ALGORITHMS[name][0]]),
      typed.algorithm,
    );
    const names = this.#catalogue.heuristics[this.#subject.domain];
    /** @type {Options} */
    const options = names.map((name) => [name === usual && typed.heuristic !== name ? "" : name, name]);
    offer(this.#menu, [...options, ["formula", "your own formula…"]], typed.heuristic);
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
    const taken = (/** @type {boolean} */ areLimits) =>
      readOptions(
        this.#options.filter(({ name }) => this.takes(name) && this.#isLimit(name) === areLimits),
        this.typed,
      );
    /** @type {Method} */
    const method = { algorithm: this.typed.algorithm, ...taken(false) };
    /** @type {Limits} */
    const limits = { time_limit: this.#usualSeconds, ...taken(true) };
    if (this.usedHeuristic !== null) method.heuristic = this.usedHeuristic;
    return { method, limits };
  }

  /** As a part of the last change. @param {Method} method as a request has it, with no numbers */
  adopt({ heuristic = "", ...method }) {
    const isName = this.#catalogue.heuristics[this.#subject.domain].includes(String(heuristic));
    const guide = { heuristic: isName || !heuristic ? heuristic : "formula", formula: isName ? "" : heuristic };
    this.#state.amend(/** @type {Record<string, string>} */ ({ ...blanks(this.#options), ...method, ...guide }));
  }

  /** @param {Refusal | null} refusal */
  show(refusal) {
    const isOfFormula = refusal?.field === "heuristic" && this.typed.heuristic === "formula";
    this.fields.show(isOfFormula ? new Refusal("formula", refusal.message) : refusal);
  }
}
