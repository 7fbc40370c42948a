// OPEN and CLOSED, or what stands for them in a search that keeps neither.

import { h } from "../ui/dom.js";
import { amount, grouped } from "../ui/words.js";
import { values } from "./story.js";

/** @import { Replay } from "./replay.js" */
/** @import { Subject } from "../view.js" */

const ROWS = 8;

/** @param {Subject} subject @param {Replay} replay @param {number} frame */
export function lists(subject, replay, frame) {
  const { nodes, frames, recording } = replay;
  const columns = /** @type {const} */ (["g", "h", "f"]).filter((column) => (nodes[column][0] ?? null) !== null);
  /** @param {number} node */
  const kind = (node) =>
    `${replay.status(node, frame)}${nodes.born[node] === frame || node === replay.current(frame) ? " new" : ""}`;
  /** @param {number} node */
  const row = (node) =>
    h(
      "tr",
      { class: kind(node) },
      h("th", { scope: "row" }, replay.backward.has(node) ? "← " : "", subject.name(replay, nodes.state[node])),
      ...columns.map((column) => h("td", {}, amount(nodes[column][node]))),
    );
  /** @param {number} node */
  const card = (node) => h("li", { class: kind(node) }, subject.picture?.(replay, node), values(replay, node));

  /** @param {string} title @param {string} order @param {string} mark @param {number[]} some @param {number} count */
  const list = (title, order, mark, some, count) =>
    h(
      "div",
      { class: "list", role: "group", "aria-label": title },
      h("h2", {}, h("i", { class: `key ${mark}` }), title, h("b", {}, grouped(count)), h("small", {}, order)),
      subject.picture
        ? h("ol", { class: "cards" }, ...some.map(card))
        : some.length > 0 &&
            h(
              "table",
              {},
              h("thead", {}, h("tr", {}, ...["node", ...columns].map((column) => h("th", { scope: "col" }, column)))),
              h("tbody", {}, ...some.map(row)),
            ),
    );

  if (!recording.style) return [];
  if (recording.style === "deepening" || recording.style === "climbing") {
    const [born, line, bound] = [replay.newborn(frame), replay.lineage(replay.current(frame)), frames.bound[frame]];
    return [
      list("Successors", bound === null ? "" : `bound ${amount(bound)}`, "open", born.slice(0, ROWS), born.length),
      list("Path so far", "newest first", "closed", line.slice(-ROWS).reverse(), line.length),
    ];
  }
  return [
    list("OPEN", "next first", "open", frames.open[frame] ?? [], frames.open_count[frame] ?? 0),
    list("CLOSED", "newest first", "closed", replay.closed(frame, ROWS), frames.closed_count[frame] ?? 0),
  ];
}
