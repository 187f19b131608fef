// The field that opens in a cell, with the list of the column's values below it.

import { element } from "../../web/dom.js";

const LIST_HEIGHT = 240;

export class Editor {
  // The cell that is being edited, or null.
  cell = null;
  #values = [];
  #shown = [];
  #chosen = -1;
  #waiting = [];

  // `onInput` is told of each change to the text, and `onLeave` of a pick or a loss of focus.
  constructor(root, { onInput, onLeave }) {
    const id = `${root.id}-values`;
    this.list = element("ul", { role: "listbox", id, class: "grid-values", popover: "manual", "aria-label": "Values" });
    this.field = element("textarea", { class: "grid-field", rows: 1, spellcheck: "false", autocapitalize: "off", "aria-controls": id });
    root.after(this.list);
    root.addEventListener("scroll", () => this.cell && this.#place());
    this.field.addEventListener("input", () => {
      this.#filter();
      onInput();
    });
    this.field.addEventListener("blur", onLeave);
    this.list.addEventListener("mousedown", (event) => event.preventDefault());
    this.list.addEventListener("click", ({ target }) => {
      if (!target.matches("li")) return;
      this.#choose([...this.list.children].indexOf(target));
      onLeave();
    });
  }

  get typed() {
    return this.field.value;
  }

  // What the cell gets if the edit ends now.
  get text() {
    return this.#shown[this.#chosen] ?? this.typed;
  }

  get hasList() {
    return this.#shown.length > 0;
  }

  open(cell, node, { text, values, label }) {
    this.cell = cell;
    this.#values = values;
    Object.assign(this.field, { value: text, ariaLabel: label, ariaAutoComplete: values.length ? "list" : null });
    node.append(this.field);
    this.field.focus({ preventScroll: true });
    // A value is replaced by what is typed next, and free text is added to.
    this.field.setSelectionRange(values.length ? 0 : text.length, text.length);
    const all = values.length ? [...values, ""] : [];
    this.#show(all, text ? all.indexOf(text) : -1);
  }

  // `next` takes the focus, if the field still has it.
  close(next) {
    this.cell = null;
    if (document.activeElement === this.field) next.focus({ preventScroll: true });
    this.field.remove();
    this.#show([], -1);
    this.#waiting.splice(0).forEach((resolve) => resolve());
  }

  // Resolves once no cell is being edited.
  async closed() {
    while (this.cell) await new Promise((resolve) => this.#waiting.push(resolve));
  }

  step(by) {
    const count = this.#shown.length;
    this.#choose(this.#chosen < 0 && by < 0 ? count - 1 : (this.#chosen + by + count) % count);
  }

  #filter() {
    const typed = this.typed.trim().toLowerCase();
    if (!typed) return this.#show(this.#values, -1);
    const tests = [
      (value) => value === this.typed,
      (value) => value.toLowerCase() === typed,
      (value) => value.toLowerCase().startsWith(typed),
      (value) => value.toLowerCase().includes(typed),
    ];
    const [same, alike, starting, holding] = tests.map((test) => this.#values.filter(test));
    // The start of a word stands for the word, but 1 does not stand for 10.
    const completes = alike.length || (starting.length && !/^[-+]?[\d.,]*$/.test(typed));
    this.#show([...new Set([...same, ...alike, ...starting, ...holding])], completes ? 0 : -1);
  }

  #show(values, chosen) {
    this.#shown = values;
    const option = (value, i) =>
      element("li", { role: "option", id: `${this.list.id}-${i}`, class: value ? null : "any" }, value || "any value");
    this.list.replaceChildren(...values.map(option));
    this.list.togglePopover(this.hasList);
    if (this.hasList) this.#place();
    this.#choose(chosen);
  }

  #choose(index) {
    this.list.querySelector("[aria-selected]")?.removeAttribute("aria-selected");
    this.field.removeAttribute("aria-activedescendant");
    this.#chosen = index;
    const option = this.list.children[index];
    if (!option) return;
    option.ariaSelected = true;
    option.scrollIntoView({ block: "nearest" });
    this.field.setAttribute("aria-activedescendant", option.id);
  }

  #place() {
    const { left, top, bottom, width } = this.field.getBoundingClientRect();
    const { style } = this.list;
    style.minWidth = `${width}px`;
    style.maxHeight = `${LIST_HEIGHT}px`;
    const { offsetWidth, offsetHeight } = this.list;
    style.left = `${Math.min(left, innerWidth - offsetWidth)}px`;
    style.top = `${bottom + offsetHeight + 8 < innerHeight ? bottom + 2 : top - offsetHeight - 2}px`;
  }
}
