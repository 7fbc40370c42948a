// Line and scatter charts. Colour is never the only sign: each series has its own marker and dashes.

import { fill, h, set, svg } from "./dom.js";
import { amount, grouped } from "./words.js";

/** @import { Axis, Chart, Pair, Series } from "../types.js" */

const DASHES = ["none", "9 4", "2 4"];
const MARKERS = ["m-4 0a4 4 0 1 0 8 0a4 4 0 1 0-8 0", "m-3.5-3.5h7v7h-7z", "m0-5l4.5 8h-9z", "m0-5l5 5l-5 5l-5-5z"];
const CROSS = "m-4-4l8 8m0-8l-8 8";
const LOOKS = 10;

/** From 0, or from 1 if it is logarithmic, to a round number. @param {Axis} axis @param {number[]} values @param {number} room for so many ticks */
function scale(axis, values, room) {
  const first = axis.logarithmic ? 1 : 0;
  const most = values.reduce((a, b) => Math.max(a, b), axis.reach ?? 0);
  const span = most > first ? most - first : 1;
  const unit = 10 ** Math.floor(Math.log10(span / room));
  const step = unit * ([1, 2, 5].find((factor) => span / (unit * factor) <= room) ?? 10);
  const factor = 10 ** Math.ceil(Math.log10(most) / room);
  const ticks = [first];
  /** Where there is room, 2 and 5 stand between the powers of ten. @param {number} at */
  const power = (at) => (3 * Math.log10(most) < room ? [1, 2, 5][at % 3] * 10 ** Math.floor(at / 3) : factor ** at);
  while (ticks.length < 2 || ticks[ticks.length - 1] < most) {
    ticks.push(axis.logarithmic && most >= 5 ? power(ticks.length) : first + step * ticks.length);
  }
  const last = ticks[ticks.length - 1];
  /** @param {number} value */
  const share = (value) => (axis.logarithmic ? Math.log(Math.max(value, 1)) / Math.log(last) : value / last);
  return { ticks, share };
}

/** @param {number} tick */
function label(tick) {
  return tick >= 1e6 ? `${amount(tick / 1e6)}M` : tick >= 1000 ? grouped(tick) : amount(tick);
}

/** @param {Series} series @param {(point: Pair) => string} place */
function marks({ look, line, points = [], crosses = [], band = [] }, place) {
  /** @param {Pair[]} all @param {string} shape */
  const stamps = (all, shape) => all.map((point) => `M${place(point)}${shape}`).join("");
  return svg(
    "g",
    { class: `look${look % LOOKS}` },
    svg("polygon", { class: "band", points: band.map(place).join(" ") }),
    svg("path", { class: points.length > 1 ? "points many" : "points", d: stamps(points, MARKERS[look % 4]) }),
    svg("path", { class: "crosses", d: stamps(crosses, CROSS) }),
    svg("polyline", { "stroke-dasharray": DASHES[look % 3], points: line.map(place).join(" ") }),
  );
}

/** @param {Series[]} all */
export function legend(all) {
  /** @param {Series} series */
  const key = ({ name, look, points }) => {
    const sample = marks(
      {
        name,
        look,
        line: [
          [0, 6],
          [36, 6],
        ],
        points: points && [[18, 6]],
      },
      (point) => point.join(" "),
    );
    return h("li", {}, svg("svg", { viewBox: "0 0 36 12", "aria-hidden": true }, sample), name);
  };
  return h("ul", { class: "legend" }, ...all.map(key));
}

/** It is drawn at the width that it is given, so that its text keeps its size. */
export class Plot {
  #picture = svg("svg", { role: "img" });
  element = h("div", { class: "plot" }, this.#picture);
  #height;
  /** @type {Chart | null} */
  #chart = null;

  /** @param {number} height */
  constructor(height) {
    this.#height = height;
    set(this.#picture, { height });
    new ResizeObserver(() => this.#draw()).observe(this.element);
  }

  /** @param {Chart} chart */
  show(chart) {
    this.#chart = chart;
    set(this.#picture, { "aria-label": `${chart.up.title} against ${chart.across.title}` });
    this.#draw();
    return this;
  }

  #draw() {
    const width = this.element.clientWidth;
    if (!this.#chart || width === 0) return;
    const { across, up, series } = this.#chart;
    const all = series.flatMap((own) => [own.line, own.points ?? [], own.crosses ?? [], own.band ?? []].flat());
    const ys = scale(
      up,
      all.map((point) => point[1]),
      Math.max(3, this.#height / 50),
    );
    const left = 30 + 7 * Math.max(...ys.ticks.map((tick) => label(tick).length));
    const [right, top, bottom] = [width - 16, 10, this.#height - 42];
    const xs = scale(
      across,
      all.map((point) => point[0]),
      Math.max(3, width / 80),
    );
    const x = (/** @type {number} */ value) => (left + (right - left) * xs.share(value)).toFixed(1);
    const y = (/** @type {number} */ value) => (bottom - (bottom - top) * ys.share(value)).toFixed(1);
    fill(
      this.#picture,
      svg("path", { class: "rule", d: ys.ticks.map((tick) => `M${left} ${y(tick)}H${right}`).join("") }),
      ...xs.ticks.map((tick) => svg("text", { x: x(tick), y: bottom + 18, "text-anchor": "middle" }, label(tick))),
      ...ys.ticks.map((tick) => svg("text", { x: left - 8, y: y(tick), dy: 4, "text-anchor": "end" }, label(tick))),
      svg("text", { class: "axis", x: (left + right) / 2, y: bottom + 37 }, across.title),
      svg("text", { class: "axis", transform: `translate(12 ${(top + bottom) / 2}) rotate(-90)` }, up.title),
      ...series.map((own) => marks(own, (point) => `${x(point[0])} ${y(point[1])}`)),
    );
  }
}
