// A row that goes by a name which is typed in place: a parameter or an expected result.

import { element, viewOnly } from "../web/dom.js";
import { link, onEntered, tidy, tool } from "./controls.js";
import { description, perform } from "./model.js";
import { refuse, sayNotes } from "./notice.js";
import { remove } from "./removing.js";
import { noteRename } from "./renames.js";
import { Row, Rows } from "./rows.js";

export class NamedRow extends Row {
  // As the model has it. The field may be ahead.
  name = "";
  #asked = "";

  // `subject` ends the names of its operations.
  constructor(noun, subject) {
    super();
    Object.assign(this, { noun, subject });
    // Unlike an input, it wraps a long name.
    this.nameField = element("textarea", {
      class: "name-field",
      "aria-label": `Name of the ${noun}`,
      rows: 1,
      spellcheck: "false",
      "data-stop": "name",
      readonly: viewOnly ? "" : null,
    });
    this.remover = tool("trash", `Delete this ${noun}`, () =>
      remove(this.name, () => ({ do: `Remove${subject}`, name: this.name }), this.seeds?.()),
    );
    this.stranded = element(
      "p",
      { class: "error-text if-stranded" },
      `This ${noun} was renamed or deleted while you were typing. `,
      link("Dismiss", () => this.dismiss()),
    );
    onEntered(this.nameField, (byKey) => this.#rename(byKey));
    this.nameField.addEventListener("keydown", ({ key }) => key === "Escape" && this.setName(this.name));
  }

  get isBusy() {
    return super.isBusy || this.nameField.value !== this.name;
  }

  setName(name) {
    this.name = this.#asked = this.nameField.value = this.nameField.defaultValue = this.nameField.title = name;
  }

  draw({ name, key }) {
    if (name !== this.name) this.setName(name);
    // An edit goes by the name, so for the second of two that share one it would hit the first.
    this.nameField.disabled = this.remover.hidden = key !== name;
    this.element.ariaLabel = name;
  }

  dismiss() {
    this.list.rekey(this, null);
    this.list.rows.delete(null);
    this.inset?.close();
    this.list.draw();
  }

  async #rename(byKey) {
    const name = tidy(this.nameField.value);
    if (!name || name === this.name) return this.setName(this.name);
    if (name === this.#asked && !byKey) return;
    this.#asked = name;
    const applied = () => {
      noteRename(this.name, name);
      this.list.rekey(this, name);
      const typed = this.nameField.value;
      this.setName(name);
      if (tidy(typed) !== name) this.nameField.value = typed;
    };
    await perform(() => ({ do: `Rename${this.subject}`, old: this.name, new: name }), applied).then(sayNotes, refuse);
  }
}

// `adder` is the field for a new name. Its row is there at once, so that typing can go on in it.
// `takesOver` may deal with what was typed in another way, and then says so.
export function namedRowsIn(node, adder, { create, adds, takesOver }) {
  const list = new Rows(node, { create, adder });

  async function add(goesOn) {
    const name = tidy(adder.value);
    if (!name || takesOver?.(name)) return;
    if (list.rows.has(name) || [...description.parameters, ...description.results].some((item) => item.name === name)) {
      return refuse(new Error(`There is already something called “${name}”. Choose another name.`));
    }
    const row = list.rowFor(name);
    row.setName(name);
    adder.value = "";
    list.draw();
    if (goesOn) row.begin();
    try {
      await perform(() => adds(name));
    } catch (error) {
      row.dismiss();
      adder.value ||= name;
      refuse(error);
    }
  }

  adder.addEventListener("keydown", (event) => {
    if (event.key !== "Tab" || event.shiftKey || !tidy(adder.value)) return;
    event.preventDefault();
    add(true);
  });
  onEntered(adder, add);
  return list;
}
