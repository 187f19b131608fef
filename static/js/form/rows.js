// A list of the model's statements. Only a row whose statement has changed is drawn again.

import { element, icon, number, viewOnly } from "../web/dom.js";
import { link } from "./controls.js";
import { Inset } from "./insets.js";

const PAGE = 250;
const GONE = "This was changed or deleted while you were editing it.";
const search = document.getElementById("form-search");

export class Row {
  item = null;
  inset = null;
  element = element("li", { class: "row" });
  problems = element("div", { class: "row-problems" });
  #drawn = "";

  // Whether it holds something typed that is not in the model yet.
  get isBusy() {
    return Boolean(this.inset?.isEdited);
  }

  show(item) {
    this.item = item;
    const signature = JSON.stringify({ ...item, lines: null });
    if (signature !== this.#drawn) this.draw(item);
    this.#drawn = signature;
  }

  focus() {
    this.element.querySelector("[data-stop]")?.focus();
  }

  // `options` are those of an `Inset`. `refocus` says where the focus goes from it.
  edit(options, refocus = () => this.focus()) {
    if (viewOnly) return;
    if (this.inset?.isEdited) return this.inset.element.focus();
    this.inset?.close();
    const onClose = (hadFocus) => {
      this.inset = null;
      if (hadFocus) refocus();
      queueMicrotask(() => this.list.draw());
    };
    this.inset = new Inset({ ...options, onClose }).showIn(this.element);
  }

  // What is being typed stays, in a row that is no longer in the model.
  strand() {
    this.inset?.tell(GONE);
  }

  showProblems(problems) {
    const line = ({ severity, message }) => element("p", { class: severity }, icon(severity), message);
    this.problems.replaceChildren(...problems.map(line));
  }
}

export class Rows {
  rows = new Map();
  items = [];
  #shown = PAGE;

  // `adder` is the control that adds to the list. It takes the focus from a last row that goes.
  constructor(node, { create, adder }) {
    Object.assign(this, { node, create, adder });
    this.more = element(
      "li",
      { class: "more" },
      link("", () => this.reveal(this.#shown + PAGE)),
    );
  }

  rowFor(key) {
    if (!this.rows.has(key)) this.rows.set(key, Object.assign(this.create(), { list: this }));
    return this.rows.get(key);
  }

  rekey(row, key) {
    for (const [old, other] of this.rows) if (other === row) this.rows.delete(old);
    this.rows.set(key, row);
  }

  reveal(count) {
    this.#shown = Math.max(this.#shown, count);
    this.draw();
  }

  // Shows an item that may be far down, and returns its row.
  rowOf(item) {
    if (!matches(item)) search.value = "";
    this.reveal(this.items.indexOf(item) + 1);
    return this.rows.get(item.key);
  }

  draw(items = this.items) {
    this.items = items;
    const focused = document.activeElement;
    const before = [...this.node.children];
    const isInUse = (row) => row && (row.isBusy || row.element.contains(focused));
    const found = items.filter((item) => matches(item) || isInUse(this.rows.get(item.key)));
    const shown = found.filter((item, at) => at < this.#shown || isInUse(this.rows.get(item.key)));
    const live = shown.map((item) => {
      const row = this.rowFor(item.key);
      row.show(item);
      row.element.classList.remove("stranded");
      return row;
    });
    const nodes = live.map((row) => row.element);
    const kept = new Set(live);
    const focusAt = before.findIndex((node) => node.contains(focused));
    for (const [key, row] of this.rows) {
      if (kept.has(row)) continue;
      if (row.isBusy || !row.item) {
        nodes.splice(
          before.includes(row.element) && row.item ? before.indexOf(row.element) : nodes.length,
          0,
          row.element,
        );
        row.element.classList.toggle("stranded", Boolean(row.item));
        if (row.item) row.strand();
      } else {
        this.rows.delete(key);
        row.inset?.close();
      }
    }
    this.more.firstChild.textContent = `Show more of the other ${number(found.length - shown.length)}`;
    arrange(this.node, found.length > shown.length ? [...nodes, this.more] : nodes, focused);
    if (focusAt < 0 || this.node.contains(document.activeElement)) return;
    (live[focusAt] ?? live.at(-1) ?? this.adder).focus();
  }
}

const matches = ({ text }) => text.toLowerCase().includes(search.value.trim().toLowerCase());

// The child that has the focus is never moved, since that would take the focus from it.
function arrange(parent, nodes, focused) {
  const wanted = new Set(nodes);
  for (const child of [...parent.children]) if (!wanted.has(child)) child.remove();
  const fixed = nodes.find((node) => node.contains(focused));
  let next = null;
  for (const node of nodes.toReversed()) {
    if (node !== fixed && (node.parentNode !== parent || node.nextSibling !== next)) parent.insertBefore(node, next);
    next = node;
  }
}
