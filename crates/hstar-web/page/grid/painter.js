// Draws a map and a search on it. Cells are pixels of one image; details are added only where they can be seen.

import { channels, colour } from "../ui/theme.js";
import { WALL } from "./map.js";

/** @import { Replay } from "../search/replay.js" */
/** @import { Viewport } from "../ui/viewport.js" */
/** @import { GridMap } from "./map.js" */

/** Pixels to a cell, from which each detail is drawn. */
const FROM = { outlines: 9, costs: 20, numbers: 34 };
const SHADES = 32;

/** @param {number[]} a @param {number[]} b @param {number} share */
function mix(a, b, share) {
  return a.map((value, at) => Math.round(value + (b[at] - value) * share));
}

/** As it lies in the memory of an image. @param {number[]} rgb */
function pixel(rgb) {
  return new Uint32Array(Uint8Array.of(...rgb, 255).buffer)[0];
}

/** So that it fits in a corner of a cell. @param {number} number */
function brief(number) {
  return number >= 1e5 ? number.toExponential(0) : String(Number(number.toFixed(number < 100 ? 1 : 0)));
}

export class Painter {
  #viewport;
  #map;
  #sheet;
  #image;
  /** For each cell: 0 for the cheapest ground, up to 3 for the dearest. */
  #roughness;
  #version = -1;

  /** @param {Viewport} viewport @param {GridMap} map */
  constructor(viewport, map) {
    this.#viewport = viewport;
    this.#map = map;
    this.#sheet = new OffscreenCanvas(map.width, map.height);
    this.#image = new ImageData(map.width, map.height);
    this.#roughness = new Uint8Array(map.costs.length);
    /** Each cell's node in the frame last drawn, or -1. */
    this.nodeAt = new Int32Array(map.costs.length).fill(-1);
  }

  /** @param {Replay | null} replay @param {number} frame @param {number} cursor a cell to frame, or -1 */
  paint(replay, frame, cursor) {
    if (!this.#viewport.begin()) return;
    const [{ pen, scale }, map] = [this.#viewport, this.#map];
    if (replay) replay.locate(frame, this.nodeAt);
    else this.nodeAt.fill(-1);
    this.#fillCells(replay, frame);
    const cells = scale >= FROM.outlines ? this.#cellsInSight() : [];
    this.#outline(cells, replay, frame);
    Object.assign(pen, { lineCap: "round", lineJoin: "round", textAlign: "center", textBaseline: "middle" });
    const route = replay?.route(frame);
    if (replay && route) this.#route(replay, route);
    if (scale >= FROM.costs) {
      const onRoute = new Set(route?.states);
      Object.assign(pen, { strokeStyle: colour("floor"), lineWidth: 3 });
      cells.forEach((cell) => this.#label(cell, replay, onRoute.has(cell)));
    }
    if (replay && frame < replay.last && replay.current(frame) >= 0)
      this.#frame(replay.nodes.state[replay.current(frame)], "path");
    this.#end(map.start, "S", "start");
    this.#end(map.goal, "G", "goal");
    if (cursor >= 0) this.#frame(cursor, "ink");
  }

  /** @param {Replay | null} replay @param {number} frame */
  #fillCells(replay, frame) {
    const [{ costs, version, width, height }, { pen, scale }, { nodeAt }, roughness] = [
      this.#map,
      this.#viewport,
      this,
      this.#roughness,
    ];
    if (version !== this.#version) {
      const least = costs.reduce((a, b) => (b > 0 && b < a ? b : a), 1);
      const most = costs.reduce((a, b) => Math.max(a, b), 9 * least);
      costs.forEach(
        (cost, cell) =>
          (roughness[cell] = cost > least ? Math.ceil((3 * Math.log(cost / least)) / Math.log(most / least)) : 0),
      );
      this.#version = version;
    }
    // Closed cells shade from the first expanded to the last. Where outlines cannot be seen, open ones stand out by lightness.
    const closed = Array.from({ length: SHADES }, (_, at) =>
      mix(channels("closed-early"), channels("closed"), at / (SHADES - 1)),
    );
    const tints = [
      ...closed,
      channels("floor"),
      channels(scale < FROM.outlines ? "open-line" : "open"),
      channels("dropped"),
    ];
    const palette = Uint32Array.from(
      tints.flatMap((tint) => [0, 0.25, 0.42, 0.6].map((share) => pixel(mix(tint, channels("rough"), share)))),
    );
    const [pixels, wall] = [new Uint32Array(this.#image.data.buffer), pixel(channels("wall"))];
    const [expanded, dropped, pace] = [
      replay?.nodes.expanded ?? [],
      replay?.nodes.dropped ?? [],
      (SHADES - 1) / (replay?.last || 1),
    ];
    for (let cell = 0; cell < pixels.length; cell++) {
      const node = nodeAt[cell];
      let tint = SHADES;
      if (node >= 0 && expanded[node] >= 0 && expanded[node] <= frame) tint = (expanded[node] * pace) | 0;
      else if (node >= 0) tint += dropped[node] >= 0 && dropped[node] <= frame ? 2 : 1;
      pixels[cell] = costs[cell] === WALL ? wall : palette[4 * tint + roughness[cell]];
    }
    this.#sheet.getContext("2d")?.putImageData(this.#image, 0, 0);
    pen.imageSmoothingEnabled = scale < 1.5;
    pen.drawImage(this.#sheet, 0, 0, width * scale, height * scale);
    pen.strokeStyle = colour("edge");
    pen.strokeRect(0, 0, width * scale, height * scale);
  }

  #cellsInSight() {
    const [[left, top, right, bottom], map, cells] = [this.#viewport.bounds, this.#map, /** @type {number[]} */ ([])];
    for (let y = Math.max(0, Math.floor(top)); y < Math.min(map.height, bottom); y++) {
      for (let x = Math.max(0, Math.floor(left)); x < Math.min(map.width, right); x++) cells.push(y * map.width + x);
    }
    return cells;
  }

  /** A point within a cell, in pixels. @param {number} cell */
  #at(cell, across = 0.5, down = across) {
    const [[x, y], { scale }] = [this.#map.point(cell), this.#viewport];
    return /** @type {const} */ ([(x + across) * scale, (y + down) * scale]);
  }

  /** Rules between cells, a box in each open one, and from each reached one a stub toward its parent. @param {number[]} cells @param {Replay | null} replay @param {number} frame */
  #outline(cells, replay, frame) {
    if (cells.length === 0) return;
    const [{ pen, scale }, rules, boxes, stubs] = [this.#viewport, new Path2D(), new Path2D(), new Path2D()];
    const [[left, top], [right, bottom]] = [this.#at(cells[0], 0), this.#at(cells[cells.length - 1], 1)];
    for (let x = left; x <= right + 1; x += scale) rules.rect(x - 0.5, top, 1, bottom - top);
    for (let y = top; y <= bottom + 1; y += scale) rules.rect(left, y - 0.5, right - left, 1);
    for (const cell of replay ? cells : []) {
      const node = this.nodeAt[cell];
      if (!replay || node < 0 || this.#map.costs[cell] === WALL) continue;
      const status = replay.status(node, frame);
      if (status === "open") boxes.rect(...this.#at(cell, 0.06), 0.88 * scale, 0.88 * scale);
      if (status === "dropped" || replay.nodes.parent[node] < 0) continue;
      const [[x, y], [toX, toY]] = [this.#at(cell), this.#at(replay.nodes.state[replay.nodes.parent[node]])];
      const [from, to] = scale >= FROM.numbers ? [0.42, 0.58] : [0, 1];
      stubs.moveTo(x + (toX - x) * from, y + (toY - y) * from);
      stubs.lineTo(x + (toX - x) * to, y + (toY - y) * to);
    }
    pen.fillStyle = colour("rule", 0.55);
    pen.fill(rules);
    Object.assign(pen, { strokeStyle: colour("closed-line", 0.55), lineWidth: scale >= FROM.numbers ? 1.5 : 1 });
    pen.stroke(stubs);
    Object.assign(pen, { strokeStyle: colour("open-line"), lineWidth: 1.5 });
    pen.setLineDash(scale >= FROM.costs ? [4, 3] : []);
    pen.stroke(boxes);
    pen.setLineDash([]);
  }

  /** @param {Replay} replay @param {ReturnType<Replay["route"]>} route */
  #route(replay, { states, isSolution }) {
    const { pen, scale } = this.#viewport;
    const width = Math.max(3, Math.min(7, scale / 4)) * (isSolution ? 1 : 0.65);
    pen.beginPath();
    states.forEach((cell) => pen.lineTo(...this.#at(cell)));
    Object.assign(pen, { strokeStyle: colour("floor", 0.8), lineWidth: width + 2.5 });
    pen.stroke();
    Object.assign(pen, { strokeStyle: colour("path"), lineWidth: width });
    pen.setLineDash(isSolution || scale < FROM.outlines ? [] : [width, 2 * width]);
    pen.stroke();
    pen.setLineDash([]);
    if (scale < FROM.numbers) return;
    // Beads keep the numbers on the path readable.
    Object.assign(pen, { fillStyle: colour("floor"), lineWidth: 2 });
    for (const cell of states.filter((state) => typeof replay.nodes.g[this.nodeAt[state]] === "number")) {
      pen.beginPath();
      pen.roundRect(...this.#at(cell, 0.13, 0.34), 0.74 * scale, 0.38 * scale, scale);
      pen.fill();
      pen.stroke();
    }
  }

  /** g and h in the top corners, f in the middle, and the cost below. @param {number} cell @param {Replay | null} replay @param {boolean} isOnRoute */
  #label(cell, replay, isOnRoute) {
    const [{ pen, scale }, cost, node] = [this.#viewport, this.#map.costs[cell], this.nodeAt[cell]];
    /** @param {string} text @param {number} size @param {number} across @param {number} down @param {number} room */
    const write = (text, size, across, down, room) => {
      pen.font = `${size > 0.25 ? 600 : 400} ${Math.round(size * scale)}px system-ui, sans-serif`;
      if (isOnRoute) pen.strokeText(text, ...this.#at(cell, across, down), room * scale);
      pen.fillText(text, ...this.#at(cell, across, down), room * scale);
    };
    if (cost === WALL) return;
    pen.fillStyle = colour("ink");
    if (scale < FROM.numbers) return cost === 1 || write(brief(cost), 0.45, 0.5, 0.52, 0.9);
    if (cost !== 1) write(`×${brief(cost)}`, 0.2, 0.5, 0.84, 0.8);
    if (!replay || node < 0) return;
    const [g, estimate, f] = [replay.nodes.g[node], replay.nodes.h[node], replay.nodes.f[node]];
    if ((f ?? g) !== null) write(brief(f ?? g ?? 0), 0.27, 0.5, 0.54, 0.66);
    pen.fillStyle = colour("ink", 0.75);
    if (g !== null && estimate !== null) {
      write(brief(g), 0.21, 0.28, 0.21, 0.38);
      write(brief(estimate), 0.21, 0.72, 0.21, 0.38);
    }
  }

  /** @param {number} cell @param {string} tint */
  #frame(cell, tint) {
    const [{ pen, scale }, [x, y]] = [this.#viewport, this.#at(cell)];
    const side = Math.max(scale, 8);
    Object.assign(pen, { strokeStyle: colour(tint), lineWidth: 3 });
    pen.strokeRect(x - side / 2, y - side / 2, side, side);
  }

  /** @param {number} cell @param {string} letter @param {string} tint */
  #end(cell, letter, tint) {
    const [{ pen, scale }, [x, y]] = [this.#viewport, this.#at(cell)];
    const radius = Math.max(9, 0.42 * scale);
    Object.assign(pen, {
      fillStyle: colour(tint),
      strokeStyle: colour("floor"),
      lineWidth: 2,
      font: `700 ${1.15 * radius}px system-ui, sans-serif`,
    });
    pen.beginPath();
    pen.roundRect(x - radius, y - radius, 2 * radius, 2 * radius, letter === "S" ? radius : radius / 3);
    pen.fill();
    pen.stroke();
    pen.fillStyle = colour("floor");
    pen.fillText(letter, x, y + 1);
  }
}
