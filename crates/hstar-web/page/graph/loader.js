// Takes the user's own graph, with its estimates and positions.

import { Refusal, ask, packFile } from "../engine.js";
import { button, h } from "../ui/dom.js";
import { Fields, checkBox, drawer, textBox } from "../ui/fields.js";
import { Task } from "../ui/task.js";

/** @import { Actions } from "../types.js" */

/** @param {(reading: Actions["page/graph/read"][1]) => void} adopt */
export function graphLoader(adopt) {
  const fields = new Fields();
  const loading = new Task((refusal) =>
    fields.show(usesText && refusal?.field === "file" ? new Refusal("pasted", refusal.message) : refusal),
  );
  let [undirected, usesText] = [false, false];

  /** Any change reads the files again. Undo brings back what was typed over them. */
  function load(delay = 0) {
    const graph = usesText ? new Blob([pasted.value]) : file.files?.[0];
    if (!graph) return;
    loading.run(async (signal) => {
      /** @param {HTMLInputElement} picker @param {string} field */
      const pack = async (picker, field) => picker.files?.[0] && packFile(picker.files[0], field);
      const files = {
        file: await packFile(graph, "file"),
        estimates: await pack(estimates, "estimates"),
        coordinates: await pack(coordinates, "coordinates"),
      };
      adopt(await ask("page/graph/read", { ...files, cost: cost.value.trim() || undefined, undirected }, signal));
    }, delay);
  }

  /** @param {boolean} isText */
  function loadNew(isText) {
    usesText = isText;
    load();
  }

  function dropTables() {
    estimates.value = coordinates.value = "";
    load();
  }

  const file = h("input", { type: "file", change: () => loadNew(false) });
  const [estimates, coordinates] = [0, 1].map(() => h("input", { type: "file", change: () => load() }));
  const cost = textBox("", () => load(400), { placeholder: "the only one" });
  const pasted = h("textarea", { rows: 3, spellcheck: "false", placeholder: "from,to,cost\nA,B,2\nB,C,3" });
  return drawer(
    "Load a graph",
    fields.add("file", "Edges: CSV, DIMACS, GraphML or DOT", file, "wide"),
    fields.add("estimates", "Estimates: CSV, optional", estimates, "wide"),
    fields.add("coordinates", "Coordinates: CSV or DIMACS, optional", coordinates, "wide"),
    button("Drop these two", dropTables),
    fields.add("cost", "Cost column", cost),
    checkBox("Undirected", undirected, (checked) => {
      undirected = checked;
      load();
    }),
    fields.add("pasted", "Or paste the edges", pasted, "wide"),
    button("Use these edges", () => loadNew(true)),
    fields.general,
  );
}
