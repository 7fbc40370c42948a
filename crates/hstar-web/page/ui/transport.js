// Play, pause and step, through frames that are numbered from 0.

import { clamp, fill, h, isTyping, set, svg } from "./dom.js";
import { select } from "./fields.js";
import { grouped } from "./words.js";

const ICONS = {
  first: "M5 4h2v12H5zM16 4v12l-8-6z",
  back: "M12.5 3.5L14 5l-5 5 5 5-1.5 1.5L6 10z",
  play: "M6 3.5v13L17 10z",
  pause: "M5 4h3.5v12H5zM11.5 4H15v12h-3.5z",
  forward: "M7.5 3.5L6 5l5 5-5 5 1.5 1.5L14 10z",
  last: "M13 4h2v12h-2zM4 4v12l8-6z",
};

/** The least frames a second, and the most seconds for the whole. @type {Record<string, [number, number]>} */
const SPEEDS = { slow: [0.8, 120], normal: [2.5, 12], fast: [12, 3] };

/** Steps to take, or 0 to play and pause. The second set is what a presenter's clicker sends. */
const PAGE_KEYS = { ",": -1, ".": 1, p: 0 };
const BUTTON_KEYS = { ArrowLeft: -1, ArrowRight: 1, PageUp: -1, PageDown: 1 };

/** @param {keyof typeof ICONS} name */
function icon(name) {
  return svg("svg", { viewBox: "0 0 20 20", "aria-hidden": true }, svg("path", { d: ICONS[name] }));
}

export class Transport {
  /** The frame that is wanted, or -1 for the last, whichever that comes to be. */
  position = -1;
  last = 0;
  #animation = 0;
  #show;
  #noun;
  #toggle = h("button", {
    type: "button",
    class: "primary icon",
    click: () => (this.isPlaying ? this.pause() : this.play()),
  });
  #slider = h("input", { type: "range", min: 0, input: () => this.seek(this.#slider.valueAsNumber) });
  #count = h("span", { class: "count" });
  #speed = select(
    [
      ["slow", "Slow"],
      ["normal", "Normal"],
      ["fast", "Fast"],
    ],
    "normal",
    () => this.#show(),
  );

  /** @param {string} noun what a frame is called @param {() => void} show */
  constructor(noun, show) {
    this.#noun = noun;
    this.#show = show;
    /** @param {keyof typeof ICONS} name @param {string} label @param {() => number} frame */
    const jump = (name, label, frame) =>
      h(
        "button",
        { type: "button", class: "icon", "aria-label": label, title: label, click: () => this.seek(frame()) },
        icon(name),
      );
    this.element = h(
      "div",
      {
        class: "transport",
        role: "group",
        "aria-label": "Playback",
        keydown: (event) => event.target instanceof HTMLButtonElement && this.#key(event, BUTTON_KEYS),
      },
      jump("first", "To the start", () => 0),
      jump("back", "Step back", () => this.frame - 1),
      this.#toggle,
      jump("forward", "Step forward", () => this.frame + 1),
      jump("last", "To the end", () => this.last),
      set(this.#slider, { "aria-label": noun }),
      this.#count,
      set(this.#speed, { "aria-label": "Speed" }),
    );
    this.#label();
    addEventListener(
      "keydown",
      (event) => this.element.checkVisibility() && !isTyping(event) && this.#key(event, PAGE_KEYS),
    );
  }

  get speed() {
    return this.#speed.value;
  }

  set speed(name) {
    if (Object.hasOwn(SPEEDS, name)) this.#speed.value = name;
  }

  /** @param {KeyboardEvent} event @param {Record<string, number | undefined>} keys */
  #key(event, keys) {
    const step = keys[event.key];
    if (step === undefined || event.ctrlKey || event.metaKey || event.altKey) return;
    event.preventDefault();
    if (step === 0) this.#toggle.click();
    else this.seek(this.frame + step);
  }

  get frame() {
    return this.position < 0 ? this.last : Math.min(Math.floor(this.position), this.last);
  }

  get isPlaying() {
    return this.#animation !== 0;
  }

  /** @param {number} last */
  setLast(last) {
    this.last = last;
    this.#update();
  }

  /** @param {number} frame */
  seek(frame) {
    this.stop();
    this.position = frame >= this.last ? -1 : clamp(frame, 0, this.last);
    this.#update();
  }

  play() {
    this.position = this.frame === this.last ? 0 : this.frame;
    let before = performance.now();
    /** @param {number} now */
    const tick = (now) => {
      const [[least, seconds], shown] = [SPEEDS[this.#speed.value], this.frame];
      // A tab that was hidden goes on from where it was.
      this.position += (Math.max(least, this.last / seconds) * clamp(now - before, 0, 200)) / 1000;
      before = now;
      if (this.position >= this.last) return this.seek(this.last);
      this.#animation = requestAnimationFrame(tick);
      if (this.frame !== shown) this.#update();
    };
    cancelAnimationFrame(this.#animation);
    this.#animation = requestAnimationFrame(tick);
    this.#label();
    this.#update();
  }

  pause() {
    this.seek(this.frame);
  }

  /** Pauses without showing anything anew. */
  stop() {
    cancelAnimationFrame(this.#animation);
    this.#animation = 0;
    this.#label();
  }

  #label() {
    const label = this.isPlaying ? "Pause" : "Play";
    if (this.#toggle.ariaLabel !== label)
      fill(
        set(this.#toggle, { "aria-label": label, title: `${label} (P). Comma and full stop step.` }),
        icon(this.isPlaying ? "pause" : "play"),
      );
  }

  #update() {
    this.#slider.max = String(this.last);
    this.#slider.valueAsNumber = this.frame;
    this.#count.textContent = `${this.#noun} ${grouped(this.frame)} of ${grouped(this.last)}`;
    this.#show();
  }
}
