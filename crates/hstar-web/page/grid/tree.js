// Draws the tree of a search at any angle, whose nodes are corners of walls and not cells.

import { colour } from "../ui/theme.js";

/** @import { Replay } from "../search/replay.js" */
/** @import { Viewport } from "../ui/viewport.js" */
/** @import { Lattice } from "./lattice.js" */

/** A line from each node to its parent, and a dot. @param {Viewport} viewport @param {Lattice} lattice @param {Replay} replay @param {number} frame */
export function drawTree({ pen, scale }, lattice, replay, frame) {
  const { state, parent } = replay.nodes;
  const at = (/** @type {number} */ node) => lattice.place(state[node], scale);
  const radius = Math.max(1.5, Math.min(5, scale / 7));
  const shapes = { open: [new Path2D(), new Path2D()], closed: [new Path2D(), new Path2D()] };
  const [first, count] = replay.span(frame);
  for (let node = first; node < count; node++) {
    const status = replay.status(node, frame);
    if (status === "dropped" || parent[node] < 0) continue;
    const [lines, dots] = shapes[status];
    const [x, y] = at(node);
    lines.moveTo(...at(parent[node]));
    lines.lineTo(x, y);
    dots.moveTo(x + radius, y);
    dots.arc(x, y, radius, 0, 2 * Math.PI);
  }
  for (const [status, [lines, dots]] of Object.entries(shapes)) {
    const line = `${status}-line`;
    Object.assign(pen, { strokeStyle: colour(line, status === "open" ? 0.55 : 0.9), lineWidth: scale < 9 ? 1 : 1.5 });
    pen.stroke(lines);
    Object.assign(pen, { fillStyle: colour(status === "open" ? "open" : line), strokeStyle: colour(line) });
    pen.fill(dots);
    pen.stroke(dots);
  }
}
