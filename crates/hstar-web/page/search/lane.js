// One search: its form, its picture and its lists.

import { ask } from "../engine.js";
import { button, fill, h } from "../ui/dom.js";
import { Task } from "../ui/task.js";
import { lists } from "./lists.js";
import { MethodForm } from "./method-form.js";
import { Replay } from "./replay.js";
import { narrate, verdict } from "./story.js";
import { Tree } from "./tree.js";

/** @import { Catalogue } from "../types.js" */
/** @import { Subject } from "../view.js" */

/** While it plays, text changes no more often than it could be glanced at. */
const MILLISECONDS_BETWEEN_TEXTS = 120;

export class Lane {
  /** @type {Replay | null} */
  replay = null;
  #verdict = h("div", { class: "verdict", role: "status" });
  #story = h("p", { class: "story" });
  #lists = h("div", { class: "lists" });
  #writtenAt = 0;
  /** @type {unknown[]} */
  #writtenAbout = [];
  #subject;
  #scene;
  #task;
  #recorded;

  /**
   * @param {{ label: string, algorithm: string, saved: unknown }} start
   * @param {Subject} subject @param {Catalogue} catalogue
   * @param {{ edited(): void, recorded(): void }} listeners
   */
  constructor({ label, algorithm, saved }, subject, catalogue, { edited, recorded }) {
    this.#subject = subject;
    this.#recorded = recorded;
    this.form = new MethodForm(subject, catalogue, saved, algorithm, (delay) => {
      this.run(delay);
      edited();
    });
    this.tree = new Tree(subject);
    this.#scene = subject.scene?.();
    const stop = () => {
      this.rest();
      this.forget();
      fill(
        this.#verdict,
        h(
          "p",
          { class: "note" },
          "Stopped. ",
          button("Run again", () => this.run()),
        ),
      );
    };
    this.element = h(
      "section",
      { class: "lane card", "aria-label": label },
      this.form.element,
      h(
        "div",
        { class: "stage" },
        (this.#scene ?? this.tree).element,
        h("p", { class: "waiting" }, "Searching…", button("Stop", stop)),
      ),
      this.#story,
      h("div", { class: "side" }, this.#verdict, this.#lists),
    );
    this.#task = new Task((refusal) => {
      this.form.show(refusal);
      if (refusal) this.forget();
    }, this.element);
  }

  /** The old recording stays on screen until the new one has come. @param {number} [delay] */
  run(delay = 0) {
    this.form.update();
    this.#task.run(async (signal) => {
      this.replay = new Replay(
        await ask("page/recording", { problem: this.#subject.problem(), ...this.form.read() }, signal),
      );
      fill(this.#verdict, ...verdict(this.replay));
      this.#recorded();
    }, delay);
  }

  forget() {
    this.replay = null;
    fill(this.#verdict);
    this.#recorded();
  }

  rest() {
    this.#task.stop();
  }

  /** @param {number} wanted @param {boolean} isPlaying */
  show(wanted, isPlaying) {
    const [{ replay }, now] = [this, performance.now()];
    const frame = Math.min(wanted, replay?.last ?? 0);
    this.#scene?.show(replay, frame);
    if (isPlaying && now - this.#writtenAt < MILLISECONDS_BETWEEN_TEXTS) return;
    const about = [replay, frame, isPlaying, this.element.clientWidth, this.tree.element.isConnected];
    if (about.every((part, at) => part === this.#writtenAbout[at])) return;
    [this.#writtenAt, this.#writtenAbout] = [now, about];
    this.#story.ariaLive = isPlaying ? "off" : "polite";
    const story = replay ? narrate(this.#subject, replay, frame) : "";
    if (story !== this.#story.textContent) this.#story.textContent = story;
    fill(this.#lists, ...(replay ? lists(this.#subject, replay, frame) : []));
    this.tree.show(replay, frame);
  }
}
