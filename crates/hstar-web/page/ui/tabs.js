import { ARROWS, h, set, uniqueId } from "./dom.js";

/** @typedef {{ element: HTMLElement, wake(): void, rest(): void }} Panel */

/** Panels of which one is shown. Only that one is awake. */
export class Tabs {
  #panels;
  #tabs;
  #body = h("div", { role: "tabpanel", id: uniqueId() });

  /** @param {string} label @param {Record<string, Panel>} panels by title @param {string} title @param {() => void} changed */
  constructor(label, panels, title, changed) {
    const titles = Object.keys(panels);
    this.#panels = panels;
    this.title = titles.includes(title) ? title : titles[0];
    /** @param {string} own */
    const choose = (own) => {
      this.rest();
      this.title = own;
      this.#mark();
      this.wake();
      changed();
    };
    this.#tabs = titles.map((own, at) => {
      const keydown = (/** @type {KeyboardEvent} */ event) => {
        const step = ARROWS[event.key]?.[0];
        if (!step) return;
        const next = (at + step + titles.length) % titles.length;
        choose(titles[next]);
        this.#tabs[next].focus();
      };
      return h(
        "button",
        {
          type: "button",
          role: "tab",
          id: uniqueId(),
          "aria-controls": this.#body.id,
          click: () => choose(own),
          keydown,
        },
        own,
      );
    });
    this.element = h(
      "div",
      { class: "tabs" },
      h("div", { role: "tablist", "aria-label": label }, ...this.#tabs),
      this.#body,
    );
    this.#mark();
  }

  #mark() {
    for (const tab of this.#tabs) {
      const isShown = tab.textContent === this.title;
      set(tab, { "aria-selected": isShown, tabindex: isShown ? 0 : -1 });
      if (isShown) set(this.#body, { "aria-labelledby": tab.id });
    }
    this.#body.replaceChildren(this.#panels[this.title].element);
  }

  wake() {
    this.#panels[this.title].wake();
  }

  rest() {
    this.#panels[this.title].rest();
  }
}
