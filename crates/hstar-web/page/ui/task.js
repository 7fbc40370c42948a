import { Refusal } from "../engine.js";

/** Work of which only the latest matters: starting again cancels what is under way. */
export class Task {
  #controller = new AbortController();
  #report;
  #element;

  /**
   * @param {(refusal: Refusal | null) => void} report is told how each run ends, unless it is cancelled
   * @param {HTMLElement} [element] is marked as busy meanwhile
   */
  constructor(report, element) {
    this.#report = report;
    this.#element = element;
  }

  /** @param {(signal: AbortSignal) => Promise<void>} work @param {number} [delay] milliseconds to wait for more typing */
  async run(work, delay = 0) {
    this.stop();
    const { signal } = (this.#controller = new AbortController());
    this.#mark(true);
    try {
      if (delay > 0) await new Promise((resolve) => setTimeout(resolve, delay));
      signal.throwIfAborted();
      await work(signal);
      if (!signal.aborted) this.#report(null);
    } catch (error) {
      if (signal.aborted) return;
      if (!(error instanceof Refusal)) throw error;
      this.#report(error);
    } finally {
      if (!signal.aborted) this.#mark(false);
    }
  }

  stop() {
    this.#controller.abort();
    this.#mark(false);
  }

  /** @param {boolean} isBusy */
  #mark(isBusy) {
    this.#element?.toggleAttribute("data-busy", isBusy);
  }
}
