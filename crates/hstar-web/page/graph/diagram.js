// A small graph, with every cost and estimate in a box of its own.

import { searchKeys, values } from "../search/story.js";
import { clamp, h, set, styled, svg } from "../ui/dom.js";
import { follow } from "../ui/viewport.js";
import { amount } from "../ui/words.js";
import { SHEET } from "./layout.js";

/** @import { Replay } from "../search/replay.js" */
/** @import { GraphEdge } from "../types.js" */
/** @import { Network } from "./model.js" */

/** How far an edge bows when another joins the same nodes. */
const BOW = 44;

export class Diagram {
  #network;
  #nodes;
  #edges;
  #sheet;

  /** @param {Network} network @param {() => void} moved */
  constructor(network, moved) {
    this.#network = network;
    const { nodes, edges } = network.graph;
    this.#nodes = nodes.map(({ name }, node) => {
      const [box, sum, role] = [network.estimateBox(node), h("span", { class: "sum" }), h("span", { class: "role" })];
      const pointerdown = (/** @type {PointerEvent} */ press) => this.#drag(node, press, moved);
      return {
        box,
        sum,
        role,
        element: h("div", {}, role, h("b", { title: name, pointerdown }, name), box.element, sum),
      };
    });
    this.#edges = edges.map((edge) => {
      const box = network.costBox(edge);
      const twins = edges.filter(
        ({ from, to }) =>
          Math.min(from, to) === Math.min(edge.from, edge.to) && Math.max(from, to) === Math.max(edge.from, edge.to),
      );
      const bow = BOW * (2 * twins.indexOf(edge) - twins.length + 1) * (edge.from < edge.to ? 1 : -1);
      return {
        edge,
        box,
        bow,
        line: svg("path"),
        arrow: svg("path", { class: "arrow" }),
        label: h("div", {}, box.element),
      };
    });
    const lines = svg(
      "svg",
      { viewBox: `0 0 ${SHEET.join(" ")}`, "aria-hidden": true },
      ...this.#edges.flatMap((own) => [own.line, own.arrow]),
    );
    const isRoomy = nodes.length <= 24 && nodes.every((node) => node.name.length <= 4);
    this.#sheet = h(
      "div",
      { class: isRoomy ? "diagram roomy" : "diagram" },
      lines,
      ...this.#nodes.map((own) => own.element),
      ...this.#edges.map((own) => own.label),
    );
    this.element = h(
      "div",
      {},
      h("div", { class: "scroller" }, h("div", { class: "diagram-frame" }, this.#sheet)),
      h(
        "div",
        { class: "caption" },
        h("ul", { class: "legend" }, ...searchKeys()),
        h("p", { class: "about" }, "Type over any number, here or in the table below. Drag a name to move it."),
      ),
    );
  }

  /** @param {number} node @param {PointerEvent} press @param {() => void} moved */
  #drag(node, press, moved) {
    const [[x, y], scale] = [this.#network.places[node], SHEET[0] / this.#sheet.clientWidth];
    follow(press, (event) => {
      const place = [x + (event.clientX - press.clientX) * scale, y + (event.clientY - press.clientY) * scale];
      this.#network.places[node] = [
        Math.round(clamp(place[0], 30, SHEET[0] - 30)),
        Math.round(clamp(place[1], 20, SHEET[1] - 20)),
      ];
      moved();
    });
  }

  /** @param {Replay | null} replay @param {number} frame */
  show(replay, frame) {
    const [network, { start, goal }] = [this.#network, this.#network.graph];
    const [nodeAt, route] = [replay?.locate(frame, new Int32Array(this.#nodes.length)), replay?.route(frame)];
    const states = route?.states ?? [];
    this.#nodes.forEach(({ box, sum, role, element }, state) => {
      const [node, [x, y], isOver] = [nodeAt?.[state] ?? -1, network.places[state], network.overestimates.has(state)];
      const status = replay && node >= 0 ? replay.status(node, frame) : "";
      box.update();
      sum.textContent = replay && status ? values(replay, node) : "";
      role.textContent = [
        state === start && "start",
        state === goal && "goal",
        isOver && `! true cost ${amount(network.distances[state])}`,
      ]
        .filter(Boolean)
        .join(" · ");
      styled(
        set(element, { class: `place ${status}${states.includes(state) ? " lit" : ""}${isOver ? " faulty" : ""}` }),
        { x, y },
      );
    });
    const steps = new Set(states.slice(1).map((state, at) => `${states[at]},${state}`));
    const isBackward = replay?.backward.has(replay.current(frame)) && frame < replay.last;
    for (const { edge, box, bow, line, arrow, label } of this.#edges) {
      const isLit =
        ((edge.two_way || !isBackward) && steps.has(`${edge.from},${edge.to}`)) ||
        ((edge.two_way || isBackward) && steps.has(`${edge.to},${edge.from}`));
      const kind = `${isLit ? (route?.isSolution ? " lit solution" : " lit") : ""}${network.fall(edge) ? " faulty" : ""}`;
      const { d, at } = this.#curve(edge, bow);
      const [[x, y], [tipX, tipY], [tailX, tailY]] = [at(edge.two_way ? 0.5 : 0.44), at(0.7), at(0.68)];
      box.update();
      set(line, { d, class: `road${kind}` });
      set(arrow, {
        d: edge.two_way || edge.from === edge.to ? "" : "M7 0L-5 5.5V-5.5z",
        transform: `translate(${tipX} ${tipY}) rotate(${(Math.atan2(tipY - tailY, tipX - tailX) * 180) / Math.PI})`,
      });
      styled(set(label, { class: `toll${kind}` }), { x, y });
    }
  }

  /** An edge's outline, and the point at any share of the way along it. @param {GraphEdge} edge @param {number} bow */
  #curve({ from, to }, bow) {
    const [a, b] = [this.#network.places[from], this.#network.places[to]];
    const length = Math.hypot(b[0] - a[0], b[1] - a[1]);
    if (length === 0) return { d: `M${a}c-50 85 50 85 0 0`, at: () => [a[0], a[1] + 62] };
    const bend = [
      (a[0] + b[0]) / 2 + (bow * (a[1] - b[1])) / length,
      (a[1] + b[1]) / 2 + (bow * (b[0] - a[0])) / length,
    ];
    /** @param {number} t */
    const at = (t) => [0, 1].map((axis) => (1 - t) ** 2 * a[axis] + 2 * t * (1 - t) * bend[axis] + t ** 2 * b[axis]);
    return { d: `M${a}Q${bend} ${b}`, at };
  }
}
