// Takes the user's own map, from a file or pasted.

import { Refusal, ask, packFile } from "../engine.js";
import { button, h } from "../ui/dom.js";
import { Fields, drawer, readNumber, textBox } from "../ui/fields.js";
import { Task } from "../ui/task.js";

/** @import { Actions } from "../types.js" */

/** @param {Blob} file @param {AbortSignal} [signal] @param {number} [wall] */
export async function readMap(file, signal, wall) {
  return ask("page/grid/read", { file: await packFile(file, "file"), wall }, signal);
}

/** @param {(map: Actions["page/grid/read"][1]) => void} adopt */
export function mapLoader(adopt) {
  const fields = new Fields();
  let usesText = false;
  const loading = new Task((refusal) =>
    fields.show(usesText && refusal?.field === "file" ? new Refusal("pasted", refusal.message) : refusal),
  );

  /** @param {boolean} isText */
  function load(isText, delay = 0) {
    usesText = isText;
    const source = isText ? new Blob([pasted.value]) : file.files?.[0];
    if (source)
      loading.run(
        async (signal) => adopt(await readMap(source, signal, readNumber(wall.value, "wall", { least: -1e9 }))),
        delay,
      );
  }

  const file = h("input", { type: "file", change: () => load(false) });
  const wall = textBox("", () => load(usesText, 400), { placeholder: "none" });
  const pasted = h("textarea", { rows: 3, spellcheck: "false", placeholder: "S..#....\n.#.#.55.\n.#...#.G" });
  return drawer(
    "Load a map",
    fields.add("file", "Moving AI map, drawing, CSV of costs, PNG or PGM", file, "wide"),
    fields.add("wall", "Wall number", wall, "amount"),
    fields.add("pasted", "Or paste one", pasted, "wide"),
    button("Use this map", () => load(true)),
    fields.general,
  );
}
