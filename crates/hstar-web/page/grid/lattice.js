// Where the cells of a map lie in the plane, as squares or as hexagons. Neighbours are 1 apart.

import { clamp } from "../ui/dom.js";

/** @import { Pair } from "../types.js" */

export const HEX_LAYOUTS = ["odd-r", "even-r", "odd-q", "even-q", "axial"];
export const ANY_ANGLE_ENDS = ["centres", "corners"];
/** From one line of hexagons to the next, and from the middle of one to a corner. */
const PITCH = Math.sqrt(3) / 2;
const RADIUS = 1 / Math.sqrt(3);
const HEXAGON = [0, 1, 2, 3, 4, 5].map((at) => [Math.sin, Math.cos].map((part) => RADIUS * part((at * Math.PI) / 3)));

export class Lattice {
  #width;
  #height;
  #layout;
  #hasFlatTops;

  /** @param {{ width: number, height: number }} map @param {string} movement */
  constructor({ width, height }, movement) {
    this.#width = width;
    this.#height = height;
    this.#layout = movement;
    this.#hasFlatTops = movement.endsWith("q");
    this.isHex = HEX_LAYOUTS.includes(movement);
    /** Whether paths run at any angle. The states of a search are then points, numbered by halves of a cell. */
    this.isPlane = ANY_ANGLE_ENDS.includes(movement);
    /** How far into its cell a path ends. */
    this.inset = movement === "corners" ? 0 : 0.5;
    const [length, lines] = this.#turned([width, height]);
    const overhang = movement === "axial" ? this.#shift(lines - 1) : 0.5;
    /** @type {Pair} */
    this.size = this.isHex ? this.#turned([length + overhang, (lines - 1) * PITCH + 2 * RADIUS]) : [width, height];
  }

  /** Between x and y, and the way along a line of hexagons and across. @param {number[]} pair @returns {Pair} */
  #turned([a, b]) {
    return this.#hasFlatTops ? [b, a] : [a, b];
  }

  /** @param {number} line */
  #shift(line) {
    return (this.#layout === "axial" ? line : (line + Number(this.#layout.startsWith("even"))) % 2) / 2;
  }

  /** @param {number} cell @returns {Pair} */
  centre(cell) {
    const point = [cell % this.#width, Math.floor(cell / this.#width)];
    if (!this.isHex) return [point[0] + 0.5, point[1] + 0.5];
    const [along, line] = this.#turned(point);
    return this.#turned([along + this.#shift(line) + 0.5, line * PITCH + RADIUS]);
  }

  /** Where a state of a search lies. @param {number} state @returns {Pair} */
  place(state, scale = 1) {
    const stride = 2 * this.#width + 1;
    const [x, y] = this.isPlane ? [(state % stride) / 2, Math.floor(state / stride) / 2] : this.centre(state);
    return [x * scale, y * scale];
  }

  /** The cell at a point, or the nearest one. @param {Pair} point */
  cellAt(point) {
    /** @param {Pair} pair */
    const within = ([x, y]) =>
      clamp(Math.floor(y), 0, this.#height - 1) * this.#width + clamp(Math.floor(x), 0, this.#width - 1);
    if (!this.isHex) return within(point);
    const [along, across] = this.#turned(point);
    const [a, b] = [0, 1].map((next) => {
      const line = Math.max(0, Math.floor((across - RADIUS) / PITCH) + next);
      return within(this.#turned([along - this.#shift(line), line]));
    });
    /** @param {number} cell */
    const gap = (cell) => Math.hypot(...this.centre(cell).map((part, at) => part - point[at]));
    return gap(a) <= gap(b) ? a : b;
  }

  /** Row by row. @param {number[]} bounds the left, top, right and bottom */
  cellsWithin([left, top, right, bottom]) {
    const margin = this.isHex ? 1 : 0;
    const corners = [this.cellAt([left - margin, top - margin]), this.cellAt([right + margin, bottom + margin])];
    const [first, last] = corners.map((cell) => Math.floor(cell / this.#width));
    const cells = /** @type {number[]} */ ([]);
    for (let y = first; y <= last; y++) {
      const shift = this.#layout === "axial" ? this.#shift(y) : 0;
      const pitch = this.#hasFlatTops ? PITCH : 1;
      const end = Math.min(this.#width, (right - shift) / pitch + margin);
      for (let x = Math.max(0, Math.floor((left - shift) / pitch) - margin); x < end; x++)
        cells.push(y * this.#width + x);
    }
    return cells;
  }

  /** Adds a cell's outline, shrunk to `share`. @param {CanvasPath} path @param {number} cell @param {number} scale */
  trace(path, cell, scale, share = 1) {
    const [x, y] = this.centre(cell).map((part) => part * scale);
    const side = share * scale;
    if (!this.isHex) return path.rect(x - side / 2, y - side / 2, side, side);
    [...HEXAGON, HEXAGON[0]].forEach((corner, at) => {
      const [across, down] = this.#turned(corner);
      path[at === 0 ? "moveTo" : "lineTo"](x + across * side, y + down * side);
    });
  }

  /** Draws an image with a pixel for each cell. Hexagons lose their shape. @param {CanvasRenderingContext2D} pen @param {OffscreenCanvas} sheet @param {number} scale */
  stretch(pen, sheet, scale) {
    const [across, down] = this.isHex ? this.#turned([1, PITCH]) : [1, 1];
    pen.save();
    pen.transform(across * scale, 0, this.#layout === "axial" ? scale / 2 : 0, down * scale, 0, 0);
    pen.drawImage(sheet, 0, 0);
    pen.restore();
  }
}
