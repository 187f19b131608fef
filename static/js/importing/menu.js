// The menu of one row or column: what it may be instead.

import { element, icon } from "../web/dom.js";
import { axisOfNames } from "./choices.js";

const MEANINGS = {
  parameter: "Something that varies from test to test",
  note: "Stays with each test, like an ID or an expected result",
  names: "Says which parameter each row is about",
  values: "Holds the parameters’ values",
  "left-out": "Is not read",
};
const MARGIN = 8;

export class LineMenu {
  // `setPart` gets { axis, number, part, name }, and `choose` other changes of the choices.
  constructor(menu, { setPart, choose }) {
    Object.assign(this, { menu, setPart, choose });
    menu.addEventListener("keydown", (event) => this.#move(event));
  }

  open(button, axis, line, preview, words) {
    const { menu } = this;
    this.button = button;
    const groups = [...this.#parts(axis, line, preview, words), axis === "rows" ? this.#bounds(line, preview.choices) : []];
    const items = groups.filter((group) => group.length).flatMap((group) => [element("hr"), ...group]);
    menu.ariaLabel = button.ariaLabel;
    menu.replaceChildren(element("p", {}, `${button.title}.`), ...items);
    menu.showPopover();
    const { left, bottom } = button.getBoundingClientRect();
    menu.style.left = `${Math.max(MARGIN, Math.min(left, innerWidth - menu.offsetWidth - MARGIN))}px`;
    menu.style.top = `${Math.min(bottom, innerHeight - menu.offsetHeight - MARGIN)}px`;
    (menu.querySelector("[aria-checked='true']") ?? menu.querySelector("button"))?.focus();
  }

  #parts(axis, line, { parameters, missing = [], choices }, words) {
    const set = (part, name) => this.setPart({ axis, number: line.number, part, name });
    const plain = (part) => this.#item(words[part], MEANINGS[part], () => set(part), line.part === part);
    const others = line.options.filter((part) => part !== "parameter").map(plain);
    if (axis !== axisOfNames(choices) || !line.options.includes("parameter")) return [others];
    if (!parameters) return [[plain("parameter"), this.#nameField(line, set), ...others]];
    // Those that no column holds are the likeliest.
    const named = [...new Set([...missing, ...parameters])].map((name) =>
      this.#item(name, null, () => set("parameter", name), line.part === "parameter" && line.name === name),
    );
    return [others, [element("p", {}, "Or one of the model’s parameters:"), ...named]];
  }

  #bounds({ number, part }, { header_row: header, last_row: last }) {
    const items = [];
    if (header !== undefined && number !== header) {
      items.push(this.#item("Make this row the header", null, () => this.choose({ header_row: number, band: false })));
    }
    if (part === "header") {
      items.push(this.#item("There is no header", "The table starts with its first test or value", () => this.choose({ header_row: 0, band: false })));
    } else if (number > (header ?? 0) && number !== last) {
      items.push(this.#item("End the table with this row", null, () => this.choose({ last_row: number })));
    }
    return items;
  }

  #nameField(line, set) {
    const field = element("input", { type: "text", value: line.name, autocomplete: "off" });
    // A name that was typed counts, however the field is left. Escape takes it back.
    field.addEventListener("change", () => field.value.trim() && set("parameter", field.value.trim()));
    field.addEventListener("keydown", (event) => {
      if (event.key === "Escape") field.value = line.name;
      if (event.key !== "Enter") return;
      event.preventDefault();
      this.#close();
    });
    return element("label", {}, "Its name", field);
  }

  #item(text, meaning, act, checked) {
    const role = checked === undefined ? "menuitem" : "menuitemradio";
    const item = element("button", { type: "button", role, "aria-checked": checked }, icon("check"), element("span", {}, text));
    if (meaning) item.append(element("small", {}, meaning));
    item.addEventListener("click", () => {
      this.#close();
      act();
    });
    return item;
  }

  #close() {
    this.button.focus();
    this.menu.hidePopover();
  }

  #move(event) {
    const { key, target } = event;
    const items = [...this.menu.querySelectorAll("button, input")];
    const at = items.indexOf(target);
    let next = { ArrowDown: items[(at + 1) % items.length], ArrowUp: items.at(at - 1) }[key];
    if (target.matches("button") && /^\S$/.test(key) && !event.ctrlKey) {
      next = [...items.slice(at + 1), ...items].find((item) => item.textContent.toLowerCase().startsWith(key.toLowerCase()));
    }
    if (key === "Tab") this.#close();
    if (!next) return;
    event.preventDefault();
    next.focus();
  }
}
