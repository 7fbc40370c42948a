// The map on screen, and what the pointer and the keys do to it.

import { searchKeys } from "../search/story.js";
import { ARROWS, clamp, h, set } from "../ui/dom.js";
import { Viewport, follow } from "../ui/viewport.js";
import { amount } from "../ui/words.js";
import { WALL } from "./map.js";
import { Painter } from "./painter.js";

/** @import { Replay } from "../search/replay.js" */
/** @import { Pair } from "../types.js" */
/** @import { Camera } from "../ui/viewport.js" */
/** @import { GridMap } from "./map.js" */
/**
 * @typedef {object} Editor
 * @property {GridMap} map
 * @property {Camera} camera
 * @property {(cell: number) => number | undefined} brush the cost that a stroke from here paints; none if it pans
 * @property {() => void} begin before a stroke, so that it can be undone
 * @property {() => void} edited
 * @property {() => void} moved
 */

const KEYS = "Arrows move, Space draws, Shift with an arrow draws a line, S and G put the ends here, + and − zoom.";
/** An end is easy to take hold of even where cells are tiny. */
const GRIP_PIXELS = 11;

export class GridScene {
  #readout = h("p", { class: "readout", "aria-live": "polite" });
  /** @type {[Replay | null, number]} */
  #shown = [null, 0];
  #cursor = -1;
  #editor;
  #viewport;
  #painter;
  #map;

  /** @param {Editor} editor */
  constructor(editor) {
    this.#editor = editor;
    this.#map = editor.map;
    this.#viewport = new Viewport(
      {
        camera: editor.camera,
        size: () => [this.#map.width, this.#map.height],
        focus: () => this.#focus(),
        closest: 130,
        moved: editor.moved,
      },
      () => this.#paint(),
    );
    this.#painter = new Painter(this.#viewport, this.#map);
    set(this.#viewport.canvas, {
      "aria-label": `Map. ${KEYS}`,
      pointerdown: (event) => this.#press(event),
      pointermove: (event) => this.#describe(this.#cellAt(event)),
      pointerleave: () => this.#readout.replaceChildren(),
      contextmenu: (event) => event.preventDefault(),
      keydown: (event) => this.#key(event),
      focus: () => this.#viewport.canvas.matches(":focus-visible") && this.#point(this.#map.start, KEYS),
      blur: () => this.#point(-1, ""),
    });
    const numbers = h(
      "li",
      {},
      h("span", { class: "key numbers", "aria-hidden": true }, h("i", {}, "g"), h("i", {}, "h"), h("b", {}, "f")),
      "when zoomed in",
    );
    const legend = h("ul", { class: "legend" }, ...searchKeys(), numbers);
    this.element = h(
      "div",
      {},
      this.#viewport.canvas,
      h("div", { class: "caption" }, legend, this.#readout, this.#viewport.buttons),
    );
  }

  /** @param {Replay | null} replay @param {number} frame */
  show(replay, frame) {
    this.#shown = [replay, frame];
    if (this.#map !== this.#editor.map) {
      this.#map = this.#editor.map;
      this.#painter = new Painter(this.#viewport, this.#map);
      this.#cursor = Math.min(this.#cursor, this.#map.costs.length - 1);
    }
    this.#paint();
  }

  #paint() {
    this.#painter.paint(...this.#shown, this.#cursor);
  }

  /** The cursor, or else the start, and then wherever the view has been moved. @returns {Pair} */
  #focus() {
    const { zoom, x, y } = this.#editor.camera;
    const [column, row] = this.#map.point(this.#cursor >= 0 ? this.#cursor : this.#map.start);
    return this.#cursor < 0 && zoom > 1 ? [x, y] : [column + 0.5, row + 0.5];
  }

  /** @param {Pair} point */
  #nearest([x, y]) {
    return this.#map.cell([
      clamp(Math.floor(x), 0, this.#map.width - 1),
      clamp(Math.floor(y), 0, this.#map.height - 1),
    ]);
  }

  /** @param {PointerEvent} event */
  #cellAt(event) {
    return this.#nearest(this.#viewport.pointAt(event));
  }

  /** @param {number} cell */
  #describe(cell) {
    const [[replay, frame], node, cost] = [this.#shown, this.#painter.nodeAt[cell], this.#map.costs[cell]];
    const parts = [
      cell === this.#map.start && "start",
      cell === this.#map.goal && "goal",
      cost === WALL ? "wall" : `cost ${amount(cost)}`,
    ];
    if (replay && node >= 0 && cost !== WALL) {
      const names = /** @type {const} */ (["g", "h", "f"]).filter((name) => replay.nodes[name][node] !== null);
      parts.push(replay.status(node, frame), ...names.map((name) => `${name} ${amount(replay.nodes[name][node])}`));
    }
    this.#readout.textContent = `(${this.#map.point(cell)}): ${parts.filter(Boolean).join(", ")}`;
  }

  /** @param {PointerEvent} press */
  #press(press) {
    const [editor, map, [x, y]] = [this.#editor, this.#map, this.#viewport.pointAt(press)];
    const reach = Math.max(0.5, GRIP_PIXELS / this.#viewport.scale);
    const end = /** @type {const} */ (["start", "goal"]).find((own) => {
      const [column, row] = map.point(map[own]);
      return Math.max(Math.abs(column + 0.5 - x), Math.abs(row + 0.5 - y)) <= reach;
    });
    let cell = this.#cellAt(press);
    const [cost, isOutside] = [editor.brush(cell), x < 0 || y < 0 || x >= map.width || y >= map.height];
    if (end && press.button === 0) {
      editor.begin();
      follow(press, (event) => map.place(end, this.#cellAt(event)) && editor.edited());
    } else if (cost === undefined || press.button !== 0 || isOutside) {
      this.#viewport.dragView(press);
    } else {
      editor.begin();
      if (map.paint(cell, cost)) editor.edited();
      follow(press, (event) => {
        const stroke = map.stroke(cell, (cell = this.#cellAt(event)));
        if (stroke.filter((own) => map.paint(own, cost)).length > 0) editor.edited();
      });
    }
  }

  /** Moves the cursor, and keeps it in sight. @param {number} cell @param {string} [text] */
  #point(cell, text) {
    this.#cursor = cell;
    if (text === undefined) this.#describe(cell);
    else this.#readout.textContent = text;
    const [[x, y], [left, top, right, bottom]] = [this.#map.point(cell), this.#viewport.bounds];
    if (cell >= 0) this.#viewport.pan(x - clamp(x, left, right - 1), y - clamp(y, top, bottom - 1));
    else this.#paint();
  }

  /** @param {KeyboardEvent} event */
  #key(event) {
    const [editor, map, step, pressed] = [this.#editor, this.#map, ARROWS[event.key], event.key.toLowerCase()];
    if (event.ctrlKey || event.metaKey || event.altKey || !(step || ["s", "g", " ", "enter"].includes(pressed))) return;
    event.preventDefault();
    const [x, y] = map.point(this.#cursor < 0 ? map.start : this.#cursor);
    const cell = this.#nearest([x + (step?.[0] ?? 0), y + (step?.[1] ?? 0)]);
    if (!step || event.shiftKey) {
      const cost = editor.brush(step ? -1 : cell);
      editor.begin();
      const isEnd = pressed === "s" || pressed === "g";
      if (isEnd ? map.place(pressed === "s" ? "start" : "goal", cell) : cost !== undefined && map.paint(cell, cost))
        editor.edited();
    }
    this.#point(cell);
  }
}
