import { button, isTyping } from "./dom.js";

const MOST = 40;

/** Earlier states, with the button and the key that go back to them. @template T */
export class Undo {
  /** @type {T[]} */
  #states = [];
  #take;

  /** @param {() => T} take @param {(state: T) => void} restore */
  constructor(take, restore) {
    this.#take = take;
    this.button = button("Undo", () => this.#states.splice(-1).forEach(restore));
    addEventListener("keydown", (event) => {
      if ((event.ctrlKey || event.metaKey) && event.key === "z" && this.button.isConnected && !isTyping(event))
        this.button.click();
    });
  }

  /** Call it before a change. */
  mark() {
    this.#states.splice(0, this.#states.push(this.#take()) - MOST);
  }
}
