// One search: its form, its picture and its lists.

import { ask } from "../engine.js";
import { button, changeDetector, h, hold, release, write } from "../ui/dom.js";
import { Query } from "../ui/query.js";
import { ALGORITHMS } from "./glossary.js";
import { MOST_ROWS, USUAL_ROWS, lists, transcripts } from "./lists.js";
import { Replay } from "./replay.js";
import { narrate, verdict } from "./story.js";
import { Tree } from "./tree.js";

/** @import { Store } from "../store.js" */
/** @import { Limits, Search } from "../types.js" */
/** @import { Scene, Subject } from "../view.js" */
/** @import { MethodForm } from "./method-form.js" */

/** While it plays, text changes no more often than it could be glanced at. */
const MILLISECONDS_BETWEEN_TEXTS = 120;
const TYPING_PAUSE = 250;
/** During a drag the last search stays for this long, or the picture would flicker at each cell. */
const MILLISECONDS_OF_LINGERING = 100;

export class Lane {
  /** @type {Replay | null} */
  replay = null;
  #title = h("h2", { class: "which" });
  #verdict = h("div", { class: "verdict", role: "status" });
  #story = h("p", { class: "story" });
  #lists = h("div", { class: "lists" });
  #transcripts = h("div", { class: "transcripts" });
  #writtenAt = 0;
  #isNewText = changeDetector();
  #isNewOutcome = changeDetector();
  #lingering = 0;
  #isStopped = false;
  #showsAll = false;
  #subject;
  #scene;
  #query;
  #changed;

  /** @param {string} label @param {MethodForm} form @param {Subject} subject @param {Scene | undefined} scene @param {() => void} changed */
  constructor(label, form, subject, scene, changed) {
    this.form = form;
    this.tree = new Tree(subject);
    this.#subject = subject;
    this.#scene = scene;
    this.#changed = changed;
    const waiting = h(
      "p",
      { class: "waiting" },
      "Searching…",
      button("Stop", () => this.#setStopped(true)),
    );
    this.element = h(
      "section",
      { class: "lane card", "aria-label": label },
      form.element,
      h("div", { class: "stage" }, this.#title, (scene ?? this.tree).element, waiting),
      this.#story,
      h("div", { class: "side" }, this.#verdict, h("div", { class: "records" }, this.#lists, this.#transcripts)),
    );
    /** @type {(search: Search & { limits: Limits }, signal: AbortSignal) => Promise<Replay>} */
    const record = async (search, signal) =>
      new Replay(await (subject.sketch?.(search, signal) ?? ask("page/recording", search, signal)), search.limits);
    this.#query = new Query(record, () => this.#settle(), this.element);
  }

  /** Follows the view's value. @param {Store} store */
  update(store) {
    const query = this.#query;
    const before = query.question;
    this.form.update();
    write(this.#title, ALGORITHMS[this.form.typed.algorithm][0]);
    const pose = () => {
      const problem = this.#subject.problem();
      return problem && { problem, ...this.form.read(), entries: this.#subject.listedRows?.() };
    };
    query.ask(pose, store.isTyping ? TYPING_PAUSE : 0);
    if (query.question !== before) this.#isStopped = this.#showsAll = false;
    if (store.isDragging && this.replay && query.question && !query.answer)
      this.#lingering ||= setTimeout(() => this.#settle(), MILLISECONDS_OF_LINGERING);
    else this.#adopt();
  }

  rest() {
    this.#query.rest();
  }

  /** @param {boolean} isStopped */
  #setStopped(isStopped) {
    this.#isStopped = isStopped;
    if (isStopped) this.#query.stop();
    else this.#query.retry();
    this.#settle();
  }

  #settle() {
    this.#adopt();
    this.#changed();
  }

  #adopt() {
    const { answer, refusal, question } = this.#query;
    clearTimeout(this.#lingering);
    this.#lingering = 0;
    this.replay = answer;
    if (!this.#isNewOutcome(answer, refusal?.field, refusal?.message, this.#isStopped, question === null)) return;
    this.form.show(refusal);
    const again = button("Run again", () => this.#setStopped(false));
    if (answer) release(this.#verdict, ...verdict(answer));
    else if (this.#isStopped) release(this.#verdict, h("p", { class: "note" }, "Stopped. ", again));
    else hold(this.#verdict);
    if (this.#subject.domain !== "graph") return;
    if (answer) release(this.#transcripts, ...transcripts(this.#subject, answer));
    else hold(this.#transcripts);
  }

  /** @param {number} wanted @param {boolean} isPlaying @param {boolean} showsPaths */
  show(wanted, isPlaying, showsPaths) {
    const { replay } = this;
    const now = performance.now();
    const frame = Math.min(wanted, replay?.last ?? 0);
    this.#scene?.show(replay, frame);
    if (replay && isPlaying && now - this.#writtenAt < MILLISECONDS_BETWEEN_TEXTS) return;
    const rows = this.#showsAll && !isPlaying ? MOST_ROWS : (this.#subject.listedRows?.() ?? USUAL_ROWS);
    if (
      !this.#isNewText(
        replay,
        frame,
        isPlaying,
        rows,
        showsPaths,
        this.element.clientWidth,
        this.tree.element.isConnected,
      )
    )
      return;
    this.#writtenAt = now;
    this.#story.ariaLive = isPlaying ? "off" : "polite";
    write(this.#story, replay ? narrate(this.#subject, replay, frame) : "");
    const showAll = () => {
      this.#showsAll = true;
      this.#changed();
    };
    if (replay) release(this.#lists, ...lists(this.#subject, replay, frame, { rows, showsPaths, showAll }));
    else hold(this.#lists);
    this.tree.show(replay, frame);
  }
}
