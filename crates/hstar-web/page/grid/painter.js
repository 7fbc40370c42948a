// Draws a map and a search on it. Cells are pixels of one image; details are added only where they can be seen.

import { channels, colour } from "../ui/theme.js";
import { Lattice } from "./lattice.js";
import { GridMap, WALL } from "./map.js";
import { drawTree } from "./tree.js";

/** @import { Replay } from "../search/replay.js" */
/** @import { Viewport } from "../ui/viewport.js" */
/** @import { Pair } from "../types.js" */
/** @import { Field } from "./field.js" */
/** @import { Moment } from "./walk.js" */
/**
 * @typedef {object} Layers
 * @property {Lattice} lattice
 * @property {Float64Array | null} inflated
 * @property {Field | null} field
 * @property {Moment | null} moment of a walk
 * @property {number} probe the cell whose path is read from the field, or -1
 */

/** Pixels to a cell, from which each detail is drawn. */
const FROM = { outlines: 9, costs: 20, numbers: 34 };
const SHADES = 32;
/** How grey a cell of a walk is: in sight, seen before, and never seen. */
const FOG_SHARES = [0, 0.2, 0.6];
/** More hexagons than this are drawn as pixels. */
const MOST_HEXAGONS = 20_000;
/** Pixels from one arrow of a field to the next, at the least. */
const ARROW_SPACING = 18;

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
  /** The map last drawn. */
  #map = new GridMap({ width: 1, height: 1, runs: [], start: [0, 0], goal: [0, 0] });
  /** @type {Layers} */
  #layers = { lattice: new Lattice(this.#map, ""), inflated: null, field: null, moment: null, probe: -1 };
  /** Those that `#roughness` is for. @type {Float64Array | null} */
  #costs = null;
  #sheet = new OffscreenCanvas(1, 1);
  #image = new ImageData(1, 1);
  /** For each cell: 0 for the cheapest ground, up to 3 for the dearest. */
  #roughness = new Uint8Array(1);
  /** Each cell's node in the frame last drawn, or -1. */
  nodeAt = Int32Array.of(-1);

  /** @param {Viewport} viewport */
  constructor(viewport) {
    this.#viewport = viewport;
  }

  /** @param {GridMap} map */
  #take(map) {
    const { width, height } = map;
    const costs = this.#layers.inflated ?? map.costs;
    if (width !== this.#map.width || height !== this.#map.height) {
      this.#sheet = new OffscreenCanvas(width, height);
      this.#image = new ImageData(width, height);
      this.#roughness = new Uint8Array(costs.length);
      this.nodeAt = new Int32Array(costs.length).fill(-1);
    }
    if (costs !== this.#costs) {
      this.#costs = costs;
      const least = costs.reduce((a, b) => (b > 0 && b < a ? b : a), 1);
      const most = costs.reduce((a, b) => Math.max(a, b), 9 * least);
      const level = (/** @type {number} */ cost) => Math.ceil((3 * Math.log(cost / least)) / Math.log(most / least));
      costs.forEach((cost, cell) => (this.#roughness[cell] = cost > least ? level(cost) : 0));
    }
    this.#map = map;
  }

  /** @param {GridMap} map @param {Replay | null} replay @param {number} frame @param {number} cursor a cell to frame, or -1 @param {Layers} layers */
  paint(map, replay, frame, cursor, layers) {
    this.#layers = layers;
    this.#take(map);
    if (!this.#viewport.begin()) return;
    const { pen, scale } = this.#viewport;
    const { lattice, field, moment, probe } = layers;
    if (replay && !lattice.isPlane) replay.locate(frame, this.nodeAt);
    else this.nodeAt.fill(-1);
    this.#fillCells(replay, frame);
    const cells = scale >= FROM.outlines ? this.#cellsInSight() : [];
    this.#outline(cells, replay, frame);
    Object.assign(pen, { lineCap: "round", lineJoin: "round", textAlign: "center", textBaseline: "middle" });
    if (field) this.#arrows(field);
    if (replay && lattice.isPlane) drawTree(this.#viewport, lattice, replay, frame);
    const route = replay?.route(frame);
    if (route) this.#route(lattice.isPlane ? null : replay, route);
    if (field && probe >= 0) this.#route(null, { states: field.trail(probe), isSolution: true });
    if (moment) this.#route(null, { states: moment.trail, isSolution: true }, "start");
    if (moment) this.#route(null, { states: moment.plan, isSolution: false });
    if (scale >= FROM.costs) {
      const onRoute = new Set(lattice.isPlane ? [] : route?.states);
      Object.assign(pen, { strokeStyle: colour("floor"), lineWidth: 3 });
      cells.forEach((cell) => this.#label(cell, replay, onRoute.has(cell)));
    }
    if (replay && frame < replay.last && replay.current(frame) >= 0)
      this.#frame(lattice.place(replay.nodes.state[replay.current(frame)], scale), "path", lattice.isPlane ? 0.4 : 1);
    this.#end(map.start, "S", "start");
    this.#end(map.goal, "G", "goal");
    if (moment) this.#end(moment.trail[moment.trail.length - 1], "A", "path");
    if (cursor >= 0) this.#frame(this.#at(cursor), "ink");
  }

  /** @param {Replay | null} replay @param {number} frame */
  #fillCells(replay, frame) {
    const { costs } = this.#map;
    const { nodeAt } = this;
    const roughness = this.#roughness;
    // Closed cells shade from the first expanded to the last. Where outlines cannot be seen, open ones stand out by lightness.
    const closed = Array.from({ length: SHADES }, (_, at) =>
      mix(channels("closed-early"), channels("closed"), at / (SHADES - 1)),
    );
    const tints = [
      ...closed,
      channels("floor"),
      channels(this.#viewport.scale < FROM.outlines ? "open-line" : "open"),
      channels("dropped"),
    ];
    const palette = Uint32Array.from(
      tints.flatMap((tint) => [0, 0.25, 0.42, 0.6].map((share) => pixel(mix(tint, channels("rough"), share)))),
    );
    const pixels = new Uint32Array(this.#image.data.buffer);
    const wall = pixel(channels("wall"));
    const expanded = replay?.nodes.expanded ?? [];
    const dropped = replay?.nodes.dropped ?? [];
    const pace = (SHADES - 1) / (replay?.last || 1);
    for (let cell = 0; cell < pixels.length; cell++) {
      const node = nodeAt[cell];
      let tint = SHADES;
      if (node >= 0 && expanded[node] >= 0 && expanded[node] <= frame) tint = (expanded[node] * pace) | 0;
      else if (node >= 0) tint += dropped[node] >= 0 && dropped[node] <= frame ? 2 : 1;
      pixels[cell] = costs[cell] === WALL ? wall : palette[4 * tint + roughness[cell]];
    }
    const { moment } = this.#layers;
    for (const cell of moment?.expanded ?? replay?.recording.looked ?? [])
      if (costs[cell] !== WALL) pixels[cell] = palette[4 * (SHADES - 1) + roughness[cell]];
    this.#overlay(pixels);
    if (moment) this.#dim(moment.fog);
    this.#putCells(pixels);
  }

  /** The field's colours, and the cells that are closed to a unit for its size. @param {Uint32Array} pixels */
  #overlay(pixels) {
    const { field, inflated } = this.#layers;
    if (!field && !inflated) return;
    const closed = pixel(mix(channels("floor"), channels("wall"), 0.35));
    const [near, middle, far] = ["near", "middle", "far"].map((name) => channels(`field-${name}`));
    const ramp = Array.from({ length: SHADES + 1 }, (_, at) =>
      pixel(2 * at < SHADES ? mix(near, middle, (2 * at) / SHADES) : mix(middle, far, (2 * at) / SHADES - 1)),
    );
    this.#map.costs.forEach((cost, cell) => {
      const share = field?.share(cell) ?? null;
      if (share !== null) pixels[cell] = ramp[Math.round(Math.max(0, share) * SHADES)];
      else if (cost !== WALL && inflated?.[cell] === WALL) pixels[cell] = closed;
    });
  }

  /** @param {Uint8Array} fog */
  #dim(fog) {
    const { data } = this.#image;
    const grey = channels("edge");
    for (let at = 0; at < data.length; at++)
      if (at % 4 < 3) data[at] += (grey[at % 4] - data[at]) * FOG_SHARES[fog[at >> 2]];
  }

  /** @param {Uint32Array} pixels */
  #putCells(pixels) {
    const { pen, scale } = this.#viewport;
    const { lattice } = this.#layers;
    const hexagons = lattice.isHex && scale >= 3 ? this.#cellsInSight() : [];
    if (hexagons.length > 0 && hexagons.length <= MOST_HEXAGONS) {
      /** @type {Map<number, Path2D>} */
      const shapes = new Map();
      for (const cell of hexagons) {
        const shape = shapes.get(pixels[cell]) ?? new Path2D();
        shapes.set(pixels[cell], shape);
        lattice.trace(shape, cell, scale);
      }
      for (const [own, shape] of shapes) {
        pen.fillStyle = `rgb(${new Uint8Array(Uint32Array.of(own).buffer, 0, 3).join(" ")})`;
        pen.fill(shape);
      }
      return;
    }
    this.#sheet.getContext("2d")?.putImageData(this.#image, 0, 0);
    pen.imageSmoothingEnabled = scale < 1.5;
    lattice.stretch(pen, this.#sheet, scale);
    pen.strokeStyle = colour("edge");
    pen.strokeRect(0, 0, lattice.size[0] * scale, lattice.size[1] * scale);
  }

  #cellsInSight() {
    return this.#layers.lattice.cellsWithin(this.#viewport.bounds);
  }

  /** Where cells are small, only some get one. @param {Field} field */
  #arrows(field) {
    const { pen, scale } = this.#viewport;
    const every = Math.ceil(ARROW_SPACING / scale);
    const hasNumbers = scale >= FROM.numbers;
    const reach = (hasNumbers ? 0.17 : 0.28) * every * scale;
    const { width } = this.#map;
    pen.beginPath();
    for (const cell of this.#cellsInSight()) {
      if ((cell % width) % every !== 0 || Math.floor(cell / width) % every !== 0 || field.next(cell) < 0) continue;
      const [fromX, fromY] = this.#at(cell);
      const [toX, toY] = this.#at(field.next(cell));
      const angle = Math.atan2(toY - fromY, toX - fromX);
      const [x, y] = this.#at(cell, 0.5, hasNumbers ? 0.58 : 0.5);
      /** @param {number} turn @param {number} length @returns {[number, number]} */
      const toward = (turn, length) => [x + length * Math.cos(angle + turn), y + length * Math.sin(angle + turn)];
      for (const tail of [toward(0, -reach), toward(1, 0.55 * reach), toward(-1, 0.55 * reach)]) {
        pen.moveTo(...tail);
        pen.lineTo(...toward(0, reach));
      }
    }
    Object.assign(pen, { strokeStyle: colour("ink", 0.7), lineWidth: 1.25 });
    pen.stroke();
  }

  /** A point within a cell, in pixels. @param {number} cell */
  #at(cell, across = 0.5, down = across) {
    const { lattice } = this.#layers;
    const [x, y] = lattice.centre(cell);
    const { scale } = this.#viewport;
    // The corners of a square would stick out of a hexagon.
    const room = lattice.isHex ? 0.85 : 1;
    return /** @type {const} */ ([(x + (across - 0.5) * room) * scale, (y + (down - 0.5) * room) * scale]);
  }

  /** Rules between cells, a box in each open one, and from each reached one a stub toward its parent. @param {number[]} cells @param {Replay | null} replay @param {number} frame */
  #outline(cells, replay, frame) {
    if (cells.length === 0) return;
    const { pen, scale } = this.#viewport;
    const rules = new Path2D();
    const boxes = new Path2D();
    const stubs = new Path2D();
    const { lattice } = this.#layers;
    const [left, top] = this.#at(cells[0], 0);
    const [right, bottom] = this.#at(cells[cells.length - 1], 1);
    if (lattice.isHex) cells.forEach((cell) => lattice.trace(rules, cell, scale));
    else {
      for (let x = left; x <= right + 1; x += scale) rules.rect(x - 0.5, top, 1, bottom - top);
      for (let y = top; y <= bottom + 1; y += scale) rules.rect(left, y - 0.5, right - left, 1);
    }
    for (const cell of replay ? cells : []) {
      const node = this.nodeAt[cell];
      if (!replay || node < 0 || this.#map.costs[cell] === WALL) continue;
      const status = replay.status(node, frame);
      if (status === "open") lattice.trace(boxes, cell, scale, 0.88);
      if (status === "dropped" || replay.nodes.parent[node] < 0) continue;
      const [x, y] = this.#at(cell);
      const [toX, toY] = this.#at(replay.nodes.state[replay.nodes.parent[node]]);
      const isJump = Math.hypot(toX - x, toY - y) > 1.5 * scale;
      const [from, to] = scale >= FROM.numbers && !isJump ? [0.42, 0.58] : [0, 1];
      stubs.moveTo(x + (toX - x) * from, y + (toY - y) * from);
      stubs.lineTo(x + (toX - x) * to, y + (toY - y) * to);
    }
    Object.assign(pen, { fillStyle: colour("rule", 0.55), strokeStyle: colour("rule"), lineWidth: 1 });
    pen[lattice.isHex ? "stroke" : "fill"](rules);
    Object.assign(pen, { strokeStyle: colour("closed-line", 0.55), lineWidth: scale >= FROM.numbers ? 1.5 : 1 });
    pen.stroke(stubs);
    Object.assign(pen, { strokeStyle: colour("open-line"), lineWidth: 1.5 });
    pen.setLineDash(scale >= FROM.costs ? [4, 3] : []);
    pen.stroke(boxes);
    pen.setLineDash([]);
  }

  /** @param {Replay | null} replay @param {{ states: number[], isSolution: boolean }} route */
  #route(replay, { states, isSolution }, tint = "path") {
    const { pen, scale } = this.#viewport;
    const width = Math.max(3, Math.min(7, scale / 4)) * (isSolution ? 1 : 0.65);
    pen.beginPath();
    states.forEach((state) => pen.lineTo(...this.#layers.lattice.place(state, scale)));
    Object.assign(pen, { strokeStyle: colour("floor", 0.8), lineWidth: width + 2.5 });
    pen.stroke();
    Object.assign(pen, { strokeStyle: colour(tint), lineWidth: width });
    pen.setLineDash(isSolution || scale < FROM.outlines ? [] : [width, 2 * width]);
    pen.stroke();
    pen.setLineDash([]);
    if (!replay || scale < FROM.numbers) return;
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
    const { pen, scale } = this.#viewport;
    const cost = this.#map.costToEnter(cell);
    const node = this.nodeAt[cell];
    /** @param {string} text @param {number} size @param {number} across @param {number} down @param {number} room */
    const write = (text, size, across, down, room) => {
      pen.font = `${size > 0.25 ? 600 : 400} ${Math.round(size * scale)}px system-ui, sans-serif`;
      if (isOnRoute) pen.strokeText(text, ...this.#at(cell, across, down), room * scale);
      pen.fillText(text, ...this.#at(cell, across, down), room * scale);
    };
    if (cost === Infinity) return;
    pen.fillStyle = colour("ink");
    const inField = this.#layers.field?.answer.costs[cell] ?? null;
    if (inField !== null) return scale < FROM.numbers || write(brief(inField), 0.26, 0.5, 0.2, 0.8);
    if (scale < FROM.numbers) return cost === 1 || write(brief(cost), 0.45, 0.5, 0.52, 0.9);
    if (cost !== 1) write(`×${brief(cost)}`, 0.2, 0.5, 0.84, 0.8);
    if (!replay || node < 0) return;
    const { g, h: estimate, f } = replay.numbers(node, (replay.nodes.f[node] ?? 0) < 99.95 ? 1 : 0);
    if ((f ?? g) !== null) write(brief(f ?? g ?? 0), 0.27, 0.5, 0.54, 0.66);
    pen.fillStyle = colour("ink", 0.75);
    if (g !== null && estimate !== null) {
      write(brief(g), 0.21, 0.28, 0.21, 0.38);
      write(brief(estimate), 0.21, 0.72, 0.21, 0.38);
    }
  }

  /** @param {Readonly<Pair>} middle in pixels @param {string} tint */
  #frame([x, y], tint, share = 1) {
    const { pen, scale } = this.#viewport;
    const side = Math.max(share * scale, 8);
    Object.assign(pen, { strokeStyle: colour(tint), lineWidth: 3 });
    pen.strokeRect(x - side / 2, y - side / 2, side, side);
  }

  /** @param {number} cell @param {string} letter @param {string} tint */
  #end(cell, letter, tint) {
    const { pen, scale } = this.#viewport;
    // Where a cell has numbers, the letter moves to the corner that they leave free.
    const { lattice, moment } = this.#layers;
    const hasNumbers = scale >= FROM.numbers && !lattice.isPlane && !moment;
    const [x, y] = hasNumbers ? this.#at(cell, 0.08, 0.92) : this.#at(cell, lattice.inset);
    const radius = Math.max(9, (hasNumbers || lattice.isPlane ? 0.2 : 0.42) * scale);
    if (hasNumbers) this.#frame(this.#at(cell), tint);
    Object.assign(pen, {
      fillStyle: colour(tint),
      strokeStyle: colour("floor"),
      lineWidth: 2,
      font: `700 ${1.15 * radius}px system-ui, sans-serif`,
    });
    pen.beginPath();
    pen.roundRect(x - radius, y - radius, 2 * radius, 2 * radius, letter === "G" ? radius / 3 : radius);
    pen.fill();
    pen.stroke();
    pen.fillStyle = colour("floor");
    pen.fillText(letter, x, y + 1);
  }
}
