// What the check of the estimates found, in words.

import { h } from "../ui/dom.js";
import { exact, listed } from "../ui/words.js";

/** @import { Network } from "./model.js" */

const MOST_NAMED = 3;

/** @template T @param {string} claim @param {string} sound @param {T[]} faults @param {(fault: T) => string} describe */
function line(claim, sound, faults, describe) {
  const [mark, title] = faults.length > 0 ? ["bad", `estimates not ${claim}`] : ["good", `estimates ${claim}`];
  const detail = faults.length > 0 ? `${listed(faults.slice(0, MOST_NAMED).map(describe), faults.length)}.` : sound;
  return h("p", {}, h("span", { class: `badge ${mark}` }, title), ` ${detail}`);
}

/** @param {Network} network */
export function describeFaults(network) {
  const estimate = (/** @type {number} */ node) => exact(network.graph.nodes[node].estimate);
  const falls = network.graph.edges.flatMap((edge) => {
    const ends = network.fall(edge);
    return ends ? [{ from: ends[0], to: ends[1], cost: edge.cost }] : [];
  });
  return [
    line(
      "admissible",
      "h ≤ true cost",
      [...network.overestimates],
      (node) => `${network.name(node)} (${estimate(node)} > ${exact(network.distances[node])})`,
    ),
    line(
      "consistent",
      "h ≤ cost + next h",
      falls,
      ({ from, to, cost }) =>
        `${network.name(from)} to ${network.name(to)} (${estimate(from)} > ${exact(cost)} + ${estimate(to)})`,
    ),
  ];
}
