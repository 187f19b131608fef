// A row that reads as a sentence, and opens into pickers: a constraint, a group or a rule.

import { element, emit, viewOnly } from "../web/dom.js";
import { button, tool } from "./controls.js";
import { Inset } from "./insets.js";
import { perform, undo } from "./model.js";
import { refuse, say } from "./notice.js";
import { Row, Rows } from "./rows.js";

// A `kind` has a `noun`, the `words` of an item, the operation that `removes` one, and an `inset` of
// one, or of a new one. That has `fields`, and `read`, which takes the key of the item to replace.
export class Sentence extends Row {
  constructor(kind) {
    super();
    this.kind = kind;
    this.words = button({ class: "sentence", "data-stop": "sentence" }, () => this.open());
    this.tools = element(
      "span",
      { class: "tools" },
      tool("trash", `Delete this ${kind.noun}`, () => this.remove()),
    );
    this.element.append(element("div", { class: "summary" }, this.words, this.tools), this.problems);
    this.words.addEventListener("keydown", ({ key }) => key === "Delete" && this.remove());
  }

  draw(item) {
    this.words.replaceChildren(...(item.is_readable ? this.kind.words(item) : [element("code", {}, item.text)]));
  }

  open() {
    if (!this.item.is_readable) return emit("model:show-text", this.item.lines[0]);
    const { fields, read } = this.kind.inset(this.item);
    this.edit({
      label: `Edit the ${this.kind.noun}`,
      fields,
      read: () => read(this.isSavedAsNew ? null : this.item.key),
    });
  }

  strand() {
    super.strand();
    this.inset.done.textContent = "Add as new";
    this.inset.done.onclick = () => (this.isSavedAsNew = true);
  }

  remove() {
    if (viewOnly) return;
    const { item, kind } = this;
    perform(() => kind.removes(item)).then(() => say(`The ${kind.noun} is deleted.`, { Undo: undo }), refuse);
  }
}

// The rows of one kind in `node`, and insets of new ones, which `adder` opens above itself.
export function sentencesIn(node, adder, kind, create = () => new Sentence(kind)) {
  const place = element("div", { class: "new-inset" });
  node.after(place);
  let inset = null;
  adder.addEventListener("click", () => {
    if (inset) return inset.element.focus();
    const { fields, read } = kind.inset(null);
    const onClose = (hadFocus) => {
      inset = null;
      if (hadFocus) adder.focus();
    };
    inset = new Inset({ label: `New ${kind.noun}`, fields, read: () => read(null), onClose }).showIn(place);
  });
  return Object.assign(new Rows(node, { create, adder }), { hasInset: () => Boolean(inset?.isEdited) });
}
