// The map on screen, and what the pointer and the keys do to it.

import { searchKeys } from "../search/story.js";
import { ARROWS, clamp, h, set, write } from "../ui/dom.js";
import { hasModifier, keyName } from "../ui/keys.js";
import { Viewport, follow } from "../ui/viewport.js";
import { amount } from "../ui/words.js";
import { WALL } from "./map.js";
import { Painter } from "./painter.js";

/** @import { Replay } from "../search/replay.js" */
/** @import { Part } from "../store.js" */
/** @import { Pair } from "../types.js" */
/** @import { Camera } from "../ui/viewport.js" */
/** @import { Field } from "./field.js" */
/** @import { Lattice } from "./lattice.js" */
/** @import { GridMap } from "./map.js" */
/** @import { Moment } from "./walk.js" */
/**
 * @typedef {object} Editor
 * @property {() => GridMap} map
 * @property {() => Lattice} lattice
 * @property {() => Float64Array | null} inflated the costs that a unit with a size meets
 * @property {{ isOn: boolean, field: Field | null }} overlay
 * @property {() => Moment | null} [moment] of a walk
 * @property {Part<Camera>} camera
 * @property {() => number | undefined} brush the cost that a stroke paints; none if it pans
 * @property {(cells: number[], cost: number, gesture?: PointerEvent) => void} paint
 * @property {(end: "start" | "goal", cell: number, gesture?: PointerEvent) => void} place
 */

const KEYS = "Arrows move, Space draws, Shift with an arrow draws a line, S and G put the ends here, + and − zoom.";
/** An end is easy to take hold of even where cells are tiny. */
const GRIP_PIXELS = 11;

export class GridScene {
  #readout = h("p", { class: "readout", "aria-live": "polite" });
  /** @type {[Replay | null, number]} */
  #shown = [null, 0];
  #cursor = -1;
  /** The cell whose path is read from a field. */
  #probe = -1;
  #legend;
  #scale = h("li", { class: "scale" });
  /** The cell last clicked, where the keys go on from. */
  #clicked = -1;
  /** Where the pointer rests on the map. @type {PointerEvent | null} */
  #pointer = null;
  #editor;
  #viewport;
  #painter;

  /** @param {Editor} editor @param {HTMLElement[]} [keys] of its legend, if it shows no search */
  constructor(editor, keys) {
    this.#editor = editor;
    this.#viewport = new Viewport(
      {
        camera: editor.camera,
        size: () => editor.lattice().size,
        focus: () => this.#focus(),
        closest: 130,
      },
      () => this.#paint(),
    );
    this.#painter = new Painter(this.#viewport);
    set(this.#viewport.canvas, {
      "aria-label": `Map. ${KEYS}`,
      pointerdown: (event) => this.#press(event),
      pointermove: (event) => this.#hover(event),
      pointerleave: () => this.#hover(null),
      contextmenu: (event) => event.preventDefault(),
      keydown: (event) => this.#key(event),
      focus: () => this.#viewport.canvas.matches(":focus-visible") && this.#point(this.#map.start, KEYS),
      blur: () => this.#point(-1, ""),
    });
    const numbers = h(
      "li",
      { class: "of-cells" },
      h("span", { class: "key numbers", "aria-hidden": true }, h("i", {}, "g"), h("i", {}, "h"), h("b", {}, "f")),
      "when zoomed in",
    );
    this.#legend = h("ul", { class: "legend" }, ...(keys ?? [...searchKeys(), numbers, this.#scale]));
    this.element = h(
      "div",
      {},
      this.#viewport.canvas,
      h("div", { class: "caption" }, this.#legend, this.#readout, this.#viewport.buttons),
    );
  }

  /** @param {Replay | null} replay @param {number} frame */
  show(replay, frame) {
    const { isOn, field } = this.#editor.overlay;
    this.#shown = [isOn ? null : replay, frame];
    this.#legend.classList.toggle("of-field", isOn);
    this.#legend.classList.toggle("of-plane", this.#editor.lattice().isPlane);
    const ramp = h("span", { class: "key ramp", "aria-hidden": true });
    this.#scale.replaceChildren(...(field ? [`cost ${amount(field.least)}`, ramp, amount(field.most)] : []));
    this.#cursor = Math.min(this.#cursor, this.#map.costs.length - 1);
    this.#paint();
    if (this.#readout.textContent !== KEYS) this.#hover(this.#pointer);
  }

  get #map() {
    return this.#editor.map();
  }

  #paint() {
    const { lattice, inflated, overlay, moment } = this.#editor;
    const layers = {
      lattice: lattice(),
      inflated: inflated(),
      field: overlay.field,
      moment: moment?.() ?? null,
      probe: this.#probe,
    };
    this.#painter.paint(this.#map, ...this.#shown, this.#cursor, layers);
  }

  /** @param {PointerEvent | null} pointer */
  #hover(pointer) {
    this.#pointer = pointer;
    const cell = pointer ? this.#cellAt(pointer) : this.#cursor;
    write(this.#readout, cell < 0 ? "" : this.#describe(cell));
    const hasMoved = cell !== this.#probe;
    this.#probe = cell;
    if (hasMoved && this.#editor.overlay.field) this.#paint();
  }

  /** The cursor, or else the start, and then wherever the view has been moved. @returns {Pair} */
  #focus() {
    const { zoom, x, y } = this.#editor.camera.value;
    const centre = this.#editor.lattice().centre(this.#cursor >= 0 ? this.#cursor : this.#map.start);
    return this.#cursor < 0 && zoom > 1 ? [x, y] : centre;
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
    return this.#editor.lattice().cellAt(this.#viewport.pointAt(event));
  }

  /** @param {number} cell */
  #describe(cell) {
    const [replay, frame] = this.#shown;
    const node = this.#painter.nodeAt[cell];
    const cost = this.#map.costToEnter(cell);
    const parts = [
      cell === this.#map.start && "start",
      cell === this.#map.goal && "goal",
      cost === Infinity ? "wall" : `cost ${amount(cost)}`,
    ];
    const inField = this.#editor.overlay.field?.answer.costs[cell];
    if (cost !== Infinity && this.#editor.inflated()?.[cell] === WALL) parts.push("too near a wall");
    if (cost !== Infinity && inField !== undefined)
      parts.push(inField === null ? "not reached" : `field ${amount(inField)}`);
    if (replay && node >= 0 && cost !== Infinity) {
      const numbers = Object.entries(replay.numbers(node)).filter(([, number]) => number !== null);
      parts.push(replay.status(node, frame), ...numbers.map(([name, number]) => `${name} ${amount(number)}`));
    }
    return `(${this.#map.point(cell)}): ${parts.filter(Boolean).join(", ")}`;
  }

  /** @param {PointerEvent} press */
  #press(press) {
    const editor = this.#editor;
    const map = this.#map;
    const [x, y] = this.#viewport.pointAt(press);
    const lattice = editor.lattice();
    const isOnMap = x >= 0 && y >= 0 && x < lattice.size[0] && y < lattice.size[1];
    const reach = Math.max(0.75 - lattice.inset / 2, GRIP_PIXELS / this.#viewport.scale);
    const end = /** @type {const} */ (["start", "goal"]).find((own) => {
      const [across, down] = lattice.centre(map[own]).map((part) => part + (lattice.inset - 0.5) / 2);
      return Math.max(Math.abs(across - x), Math.abs(down - y)) <= reach;
    });
    let cell = (this.#clicked = this.#cellAt(press));
    const cost = editor.brush();
    const pinch = () => editor.camera.store.cancel(press);
    if (this.#viewport.isPinched) return;
    if (end && press.button === 0) {
      follow(press, (event) => editor.place(end, this.#cellAt(event), press), { pinch });
    } else if (cost === undefined || press.button !== 0 || !isOnMap) {
      this.#viewport.dragView(press);
    } else {
      const stroke = (/** @type {PointerEvent} */ event) =>
        editor.paint(map.stroke(cell, (cell = this.#cellAt(event))), cost, press);
      follow(press, stroke, { click: () => this.#toggle(cell, cost), pinch });
    }
  }

  /** A stroke only ever paints, but a click on what it would paint takes that away. @param {number} cell @param {number} cost */
  #toggle(cell, cost) {
    this.#editor.paint([cell], this.#map.costs[cell] === cost ? 1 : cost);
  }

  /** Moves the cursor, and keeps it in sight. @param {number} cell @param {string} [text] */
  #point(cell, text) {
    this.#cursor = this.#probe = cell;
    this.#pointer = null;
    write(this.#readout, text ?? this.#describe(cell));
    const [x, y] = this.#editor
      .lattice()
      .centre(cell)
      .map((part) => part - 0.5);
    const [left, top, right, bottom] = this.#viewport.bounds;
    if (cell >= 0) this.#viewport.pan(x - clamp(x, left, right - 1), y - clamp(y, top, bottom - 1));
    this.#paint();
  }

  /** @param {KeyboardEvent} event */
  #key(event) {
    const editor = this.#editor;
    const map = this.#map;
    const step = ARROWS[event.key];
    const pressed = keyName(event);
    if (hasModifier(event) || !(step || ["s", "g", " ", "Enter"].includes(pressed))) return;
    event.preventDefault();
    const [x, y] = map.point([this.#cursor, this.#clicked, map.start].find((cell) => cell >= 0) ?? 0);
    const cell = this.#nearest([x + (step?.[0] ?? 0), y + (step?.[1] ?? 0)]);
    const cost = editor.brush();
    if (pressed === "s" || pressed === "g") editor.place(pressed === "s" ? "start" : "goal", cell);
    else if (cost !== undefined && !step) this.#toggle(cell, cost);
    else if (cost !== undefined && event.shiftKey) editor.paint([cell], cost);
    this.#point(cell);
  }
}
