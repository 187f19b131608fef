// The table of parameters.

import { counted, element, emit, icon, number, viewOnly } from "../web/dom.js";
import { conditionPicker, conditionWords } from "./conditions.js";
import { button, field, link, onEntered, pointerReleased } from "./controls.js";
import { perform, undo } from "./model.js";
import { NamedRow, namedRowsIn } from "./names.js";
import { refuse, say, sayNotes } from "./notice.js";
import { isBlock, parameterReadings, valueReadings } from "./pasting.js";
import { remove } from "./removing.js";
import { noteRename, seedsWith } from "./renames.js";
import { isMemberOf, rangeInset, rangeWords, valueInset, valueWords } from "./values.js";

const MOST_CHIPS = 30;
const adds = (name, values = []) => ({ do: "AddParameters", parameters: [{ name, values }] });
const newName = document.getElementById("new-parameter");

class Parameter extends NamedRow {
  #showsAll = false;

  constructor() {
    super("parameter", "Parameter");
    this.chips = element("span", { class: "chips" });
    this.adder = field("Add a value", "", { class: "add-value", placeholder: "Add a value", title: "Add a value" });
    this.kinds = element(
      "span",
      { class: "kinds" },
      "or ",
      link("true / false", () => perform(() => ({ do: "SetBoolean", parameter: this.name })).catch(refuse)),
      " or ",
      link("every number in a range", () => this.#editRange()),
    );
    this.when = button({ class: "when" }, () => this.#editWhen());
    this.always = button(
      { class: "always", title: "Choose when this parameter applies" },
      () => this.#editWhen(),
      "Always",
    );
    const values = element("div", { class: "values" }, this.chips, this.adder, this.kinds, this.when);
    const summary = element(
      "div",
      { class: "summary" },
      this.nameField,
      values,
      this.always,
      element("span", { class: "tools" }, this.remover),
    );
    this.when.hidden = true;
    this.element.classList.add("parameter");
    this.element.append(summary, this.stranded, this.problems);

    onEntered(this.adder, (byKey) => (this.adder.value.trim() ? this.#addTyped() : byKey && newName.focus()));
    this.adder.addEventListener("focus", () => this.#prompt());
    this.adder.addEventListener("blur", async () => {
      // Narrower, it may need no line of its own, and the rows below would move under the click.
      await pointerReleased();
      this.#prompt();
    });
    onPastedBlock(this.adder, (text) => this.#addValues(valueReadings(text)).catch(refuse));
    this.chips.addEventListener("keydown", (event) => {
      const next = {
        ArrowLeft: event.target.previousElementSibling,
        ArrowRight: event.target.nextElementSibling ?? this.adder,
      }[event.key];
      next?.focus();
    });
    this.adder.addEventListener("keydown", ({ key }) => {
      if (!this.adder.value && ["ArrowLeft", "Backspace"].includes(key)) this.chips.lastElementChild?.focus();
    });
  }

  get isBusy() {
    return super.isBusy || this.adder.value !== "";
  }

  seeds = () => seedsWith(this.name);

  begin() {
    this.adder.focus();
  }

  move(by) {
    perform(() => ({ do: "MoveParameter", name: this.name, by })).catch(refuse);
  }

  draw(item) {
    super.draw(item);
    const focusAt = [...this.chips.children].indexOf(document.activeElement);
    this.chips.replaceChildren(...this.#chipsOf(item));
    // The chips are one stop for Tab, however many there are.
    [...this.chips.children].forEach((chip, at) => (chip.tabIndex = at ? -1 : 0));
    const hadFocus = this.kinds.contains(document.activeElement);
    this.adder.hidden = ["range", "text"].includes(item.kind) && !this.adder.value;
    this.#prompt();
    this.kinds.hidden = item.kind !== "list" || item.values.length > 0;
    this.when.hidden = !item.when;
    this.when.replaceChildren("Only when ", ...(item.when ? conditionWords(item.when) : []));
    this.always.textContent = item.when ? "When…" : "Always";
    this.always.disabled = item.kind === "text";
    if (focusAt >= 0) (this.chips.children[focusAt] ?? this.adder).focus();
    else if (hadFocus && this.kinds.hidden) newName.focus();
  }

  #prompt() {
    this.adder.placeholder = this.chips.firstChild && document.activeElement !== this.adder ? "+" : "Add a value";
  }

  // That a new parameter has no values yet needs no second telling.
  showProblems(problems) {
    super.showProblems(this.kinds.hidden ? problems : []);
  }

  #chipsOf({ kind, values, range, text, lines }) {
    const chip = (onClick, onDelete, words, attributes = {}) => {
      const node = button({ class: "chip", ...attributes }, onClick, ...words);
      node.addEventListener("keydown", ({ key }) => key === "Delete" && !viewOnly && onDelete?.());
      return node;
    };
    const clear = () => remove(rangeWords(range), () => ({ do: "ClearValues", parameter: this.name }));
    if (kind === "text")
      return [
        chip(() => emit("model:show-text", this.item.lines[0]), null, [element("code", {}, text)], {
          title: `Mend this in the text, on line ${lines[0]}`,
        }),
      ];
    if (kind === "range") return [chip(() => this.#editRange(clear), clear, [rangeWords(range)])];
    const shown = this.#showsAll ? values : values.slice(0, MOST_CHIPS);
    const chips = shown.map((value) =>
      chip(
        () => this.#editValue(value),
        () => this.#removeValue(value),
        valueWords(value),
        { class: `chip${value.is_invalid ? " invalid" : ""}`, "data-value": value.name },
      ),
    );
    const showAll = () => {
      this.#showsAll = true;
      this.draw(this.item);
    };
    return values.length > shown.length
      ? [...chips, link(`${number(values.length - shown.length)} more`, showAll)]
      : chips;
  }

  async #addTyped() {
    const text = this.adder.value;
    this.adder.value = "";
    await this.#addValues(valueReadings(text)).catch((error) => {
      this.adder.value = [text, this.adder.value].filter(Boolean).join(", ");
      refuse(error);
    });
  }

  async #addValues([values, other]) {
    const answer = await perform(() => ({ do: "AddValues", parameter: this.name, values }));
    const instead = () => undo().then(() => this.#addValues([other]));
    if (answer.notes.length || !other) sayNotes(answer);
    else if (values.length > 1) say(`Added as ${counted(values.length, "value")}.`, { "Make it one value": instead });
    else say(`“${values[0]}” was added as one value.`, { "Split it at the commas": instead });
  }

  #removeValue({ name }) {
    remove(name, () => ({ do: "RemoveValue", parameter: this.name, value: name }), seedsWith(this.name, name));
  }

  #deleter(text, run) {
    const closeAndRun = () => {
      this.inset.close();
      run();
    };
    return button({ class: "button quiet apart" }, closeAndRun, icon("trash"), text);
  }

  #editValue(value) {
    const { fields, read } = valueInset(value);
    const at = this.item.values.findIndex(({ name }) => name === value.name);
    this.edit(
      {
        label: `Edit the value ${value.name}`,
        fields,
        extra: this.#deleter("Delete", () => this.#removeValue(value)),
        read: () => ({ do: "SetValue", parameter: this.name, ...read() }),
        onApplied: ({ name, stands_for: standsFor }) =>
          name !== value.name && !isMemberOf(value.name, standsFor) && noteRename(value.name, name),
      },
      () => (this.chips.children[at] ?? this.adder).focus(),
    );
  }

  #editRange(clear) {
    const { fields, read } = rangeInset(this.item?.range);
    const extra = clear ? this.#deleter("Delete", clear) : "";
    this.edit({
      label: "Edit the range",
      fields,
      extra,
      read: () => ({ do: "SetRange", parameter: this.name, ...read() }),
    });
  }

  #editWhen() {
    const was = this.item?.when;
    const picker = conditionPicker(was, {
      lead: "Only when",
      optional: true,
      offered: ({ name }) => name !== this.name,
    });
    const hint = element("p", { class: "muted small" }, "In any other test it is not asked, and its cell says N/A.");
    const setting = (condition) => ({ do: "SetWhen", parameter: this.name, condition, was: was?.text ?? "" });
    const always = () => {
      this.inset.close();
      perform(() => setting(null)).catch(refuse);
    };
    const extra = was ? button({ class: "button quiet apart" }, always, "Make it always apply") : "";
    this.edit(
      { label: `When ${this.name} applies`, fields: [picker.element, hint], extra, read: () => setting(picker.read()) },
      () => this.always.focus(),
    );
  }
}

export const parameters = namedRowsIn(document.getElementById("form-parameters"), newName, {
  create: () => new Parameter(),
  adds,
  takesOver: addWithValues,
});

// For "browser: Chrome, Edge".
function addWithValues(text) {
  const [parameter] = parameterReadings(text)[0]?.parameters ?? [];
  if (!parameter || parameter.values.length < 2) return false;
  newName.value = "";
  const instead = () => undo().then(() => perform(() => adds(text)));
  perform(() => adds(parameter.name, parameter.values)).then(
    () =>
      say(`Read as “${parameter.name}” with ${counted(parameter.values.length, "value")}.`, {
        "It is all one name": instead,
      }),
    (error) => {
      newName.value ||= text;
      refuse(error);
    },
  );
  return true;
}

function onPastedBlock(input, listener) {
  input.addEventListener("paste", (event) => {
    const text = event.clipboardData.getData("text/plain");
    if (!isBlock(text)) return;
    event.preventDefault();
    listener(text);
  });
}

async function addPasted([reading, other]) {
  const { notes } = await perform(() => ({ do: "AddParameters", parameters: reading.parameters }));
  const instead = () => undo().then(() => addPasted([other, reading]));
  const said = `Read as ${counted(reading.parameters.length, "parameter")}, with the names ${reading.layout}.`;
  say([said, ...notes].join(" "), { [`The names are ${other.layout}`]: instead });
}

onPastedBlock(newName, (text) => addPasted(parameterReadings(text)).catch(refuse));
