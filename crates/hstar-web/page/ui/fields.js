// Labelled controls that can show a fault beside themselves.

import { Refusal } from "../engine.js";
import { h, set, uniqueId } from "./dom.js";
import { sentence } from "./words.js";

/** @import { Attributes } from "./dom.js" */
/** @typedef {HTMLInputElement | HTMLSelectElement | HTMLTextAreaElement} Control */
/** @typedef {[value: string, text: string][]} Options */

/** The fields of one form, by the names that the engine knows them by. */
export class Fields {
  /** @type {Map<string, { control: Control, fault: HTMLElement }>} */
  #named = new Map();
  /** Shows the faults that belong to no field. */
  general = h("p", { class: "fault", role: "alert" });

  /** @param {string} name @param {string} label @param {Control} control @param {string} [kind] a class */
  add(name, label, control, kind = "") {
    const fault = h("p", { class: "fault", role: "alert", id: uniqueId() });
    set(control, { id: uniqueId(), "aria-describedby": fault.id });
    this.#named.set(name, { control, fault });
    return h("div", { class: `field ${kind}` }, h("label", { for: control.id }, label), control, fault);
  }

  /** @param {Refusal | null} refusal */
  show(refusal) {
    const named = this.#named.get(refusal?.field ?? "");
    const guilty = named?.control.closest(".field[hidden]") ? undefined : named;
    for (const field of this.#named.values()) {
      field.control.ariaInvalid = field === guilty ? "true" : null;
      field.fault.textContent = refusal && field === guilty ? sentence(refusal.message) : "";
    }
    guilty?.control.closest("[data-drawer]")?.dispatchEvent(new Event("reveal"));
    this.general.textContent = refusal && !guilty ? sentence(refusal.message) : "";
  }
}

/** @param {HTMLSelectElement} control @param {Options} options @param {string} value */
export function offer(control, options, value) {
  control.replaceChildren(...options.map(([own, text]) => h("option", { value: own }, text)));
  control.value = options.some((option) => option[0] === value) ? value : options[0][0];
  return control;
}

/** @param {Options} options @param {string} value @param {(value: string) => void} change */
export function select(options, value, change) {
  const control = offer(h("select"), options, value);
  return set(control, { change: () => change(control.value) });
}

/** @param {string} value @param {(value: string) => void} change @param {Attributes} [attributes] */
export function textBox(value, change, attributes = {}) {
  const control = h("input", {
    type: "text",
    autocomplete: "off",
    autocapitalize: "off",
    spellcheck: "false",
    ...attributes,
  });
  control.value = value;
  return set(control, { input: () => change(control.value) });
}

/** @param {string} label @param {boolean} checked @param {(checked: boolean) => void} change */
export function checkBox(label, checked, change) {
  const control = h("input", { type: "checkbox", checked, change: () => change(control.checked) });
  return h("label", { class: "check" }, control, label);
}

/** Radio buttons that look like one switch. @param {string} label @param {Options} options @param {string} value @param {(value: string) => void} change */
export function choice(label, options, value, change) {
  const [name, title] = [uniqueId(), uniqueId()];
  const radios = options.map(([own, text]) =>
    h("label", {}, h("input", { type: "radio", name, checked: own === value, change: () => change(own) }), text),
  );
  const group = h("div", { class: "switch", role: "radiogroup", "aria-labelledby": title }, ...radios);
  return h("div", { class: "field" }, h("span", { id: title }, label), group);
}

/** A button, and the panel that it opens. @param {string} label @param {HTMLElement[]} children */
export function drawer(label, ...children) {
  const panel = h("div", { class: "drawer row", id: uniqueId(), hidden: true, "data-drawer": true }, ...children);
  const toggle = h(
    "button",
    { type: "button", class: "opener", "aria-expanded": false, "aria-controls": panel.id },
    label,
  );
  /** @param {boolean} isOpen */
  const open = (isOpen) => {
    panel.hidden = !isOpen;
    toggle.ariaExpanded = String(isOpen);
  };
  toggle.addEventListener("click", () => open(Boolean(panel.hidden)));
  panel.addEventListener("reveal", () => open(true));
  return { toggle, panel, open };
}

/**
 * Reads a number that is not negative. An empty field gives undefined.
 * @param {string} text @param {string} field @param {{ whole?: boolean, least?: number, most?: number }} [rules]
 */
export function readNumber(text, field, { whole = false, least = 0, most = whole ? 1e15 : 1e100 } = {}) {
  const typed = text.trim();
  if (typed === "") return undefined;
  if (/^[1-9]\d{0,2}(,\d{3})+$/.test(typed))
    throw new Refusal(field, "that comma could mean two things; use a point, or leave it out");
  const number = /^-?[\d.,]+(e[-+]?\d+)?$/i.test(typed) ? Number(typed.replace(",", ".")) : NaN;
  if (Number.isNaN(number)) throw new Refusal(field, `"${typed.slice(0, 20)}" is not a number`);
  if (whole && !Number.isInteger(number)) throw new Refusal(field, "give a whole number");
  if (number < least) throw new Refusal(field, `give at least ${least}`);
  if (number > most) throw new Refusal(field, `give at most ${most}`);
  return number;
}
