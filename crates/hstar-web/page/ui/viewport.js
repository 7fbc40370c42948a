// A canvas that looks at part of a world, with zooming and panning.

import { button, clamp, h, styled } from "./dom.js";

/** @import { Pair } from "../types.js" */
/**
 * What two views of one world share. `zoom` is 1 where all of it fits, and `x` and `y` are the point in the middle.
 * @typedef {{ zoom: number, x: number, y: number }} Camera
 * @typedef {object} World
 * @property {Camera} camera
 * @property {() => Pair} size
 * @property {() => Pair} focus what the zoom buttons go toward
 * @property {number} closest the most pixels to a unit
 * @property {() => void} moved
 */

export class Viewport {
  canvas = h("canvas", { class: "viewport", tabindex: 0, role: "application" });
  #world;

  /** @param {World} world @param {() => void} paint */
  constructor(world, paint) {
    this.#world = world;
    this.pen = /** @type {CanvasRenderingContext2D} */ (this.canvas.getContext("2d"));
    this.buttons = h(
      "div",
      { class: "zoom" },
      button("+", () => this.#zoomTo(2, world.focus()), { "aria-label": "Zoom in" }),
      button("−", () => this.#zoomTo(0.5, [world.camera.x, world.camera.y]), { "aria-label": "Zoom out" }),
      button("Fit", () => this.#zoomTo(0, world.focus()), { "aria-label": "Fit all" }),
    );
    new ResizeObserver(paint).observe(this.canvas);
    addEventListener("themechange", paint);
    this.canvas.addEventListener("wheel", (event) => this.#wheel(event), { passive: false });
    this.canvas.addEventListener("keydown", (event) => {
      const factor = { "+": 2, "=": 2, "-": 0.5, 0: 0 }[event.key];
      if (factor !== undefined && !event.ctrlKey && !event.metaKey) this.#zoomTo(factor, world.focus());
    });
  }

  get #fit() {
    const [width, height] = this.#world.size();
    return Math.min(this.canvas.clientWidth / width, this.canvas.clientHeight / height);
  }

  /** Pixels to a unit. */
  get scale() {
    return this.#fit * this.#world.camera.zoom;
  }

  /** The left, top, right and bottom of what is in sight. */
  get bounds() {
    const [{ x, y }, [width, height]] = [this.#world.camera, this.#world.size()];
    const [across, down] = [this.canvas.clientWidth / this.scale, this.canvas.clientHeight / this.scale];
    /** @param {number} middle @param {number} seen @param {number} whole */
    const edge = (middle, seen, whole) =>
      seen >= whole ? (whole - seen) / 2 : clamp(middle - seen / 2, 0, whole - seen);
    const [left, top] = [edge(x, across, width), edge(y, down, height)];
    return [left, top, left + across, top + down];
  }

  /** Clears the canvas, and makes the pen draw in pixels from the world's corner. False if it is not on screen. */
  begin() {
    const [width, height] = this.#world.size();
    styled(this.canvas, { shape: clamp(width / height, 0.8, 3) });
    const [across, down] = [this.canvas.clientWidth, this.canvas.clientHeight].map((side) =>
      Math.round(side * devicePixelRatio),
    );
    if (across === 0) return false;
    if (this.canvas.width !== across || this.canvas.height !== down)
      Object.assign(this.canvas, { width: across, height: down });
    const [left, top] = this.bounds;
    this.pen.reset();
    this.pen.scale(devicePixelRatio, devicePixelRatio);
    this.pen.translate(-left * this.scale, -top * this.scale);
    return true;
  }

  /** @param {MouseEvent} event @returns {Pair} */
  pointAt(event) {
    const [box, [left, top]] = [this.canvas.getBoundingClientRect(), this.bounds];
    return [left + (event.clientX - box.left) / this.scale, top + (event.clientY - box.top) / this.scale];
  }

  /** @param {number} across @param {number} down in units */
  pan(across, down) {
    const [left, top, right, bottom] = this.bounds;
    Object.assign(this.#world.camera, { x: (left + right) / 2 + across, y: (top + bottom) / 2 + down });
    this.#world.moved();
  }

  /** Keeps the point that `press` took hold of under the pointer. @param {PointerEvent} press */
  dragView(press) {
    const [x, y] = this.pointAt(press);
    follow(press, (event) => this.pan(x - this.pointAt(event)[0], y - this.pointAt(event)[1]));
  }

  /** @param {number} factor @param {Pair} point */
  #zoomTo(factor, [x, y]) {
    const { camera, closest } = this.#world;
    Object.assign(camera, { x, y, zoom: clamp(camera.zoom * factor, 1, closest / this.#fit) });
    this.#world.moved();
  }

  /** A bare wheel scrolls the page. With Ctrl, as from a pinch, it zooms. @param {WheelEvent} event */
  #wheel(event) {
    if (!event.ctrlKey && !event.metaKey) return;
    event.preventDefault();
    const [x, y] = this.pointAt(event);
    this.#zoomTo(2 ** (-clamp(event.deltaY, -50, 50) / 100), [x, y]);
    this.pan(x - this.pointAt(event)[0], y - this.pointAt(event)[1]);
  }
}

/** Passes on a pointer's moves until it is lifted. @param {PointerEvent} press @param {(event: PointerEvent) => void} move */
export function follow(press, move) {
  const [target, ended] = [/** @type {HTMLElement} */ (press.currentTarget), new AbortController()];
  target.setPointerCapture(press.pointerId);
  target.addEventListener("pointermove", (event) => event.pointerId === press.pointerId && move(event), ended);
  for (const end of ["pointerup", "pointercancel"]) target.addEventListener(end, () => ended.abort(), ended);
}
