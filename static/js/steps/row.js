// One step's row. It tells the list of each edit, and holds nothing that the text does not.

import { conditionWords } from "../form/conditions.js";
import { button, link, tool } from "../form/controls.js";
import { element, icon, viewOnly } from "../web/dom.js";
import { showError } from "../web/toast.js";
import { conditionDraft } from "./condition.js";
import { readSteps, tidied } from "./template.js";

const area = (label, placeholder) =>
  element("textarea", { "aria-label": label, placeholder, rows: 1, readonly: viewOnly ? "" : null });

const part = (label, control) => element("div", { class: "step-part" }, element("span", {}, label), control);

// `list` has the edits, each of which takes the row: change, add, paste, move and remove.
export class Row {
  constructor(list) {
    this.list = list;
    this.action = area("What to do", "What the tester does");
    this.expected = area("Expected result", "What should happen");
    this.sentence = button({ class: "sentence", title: "Change the condition", disabled: viewOnly ? "" : null }, () => this.pick());
    this.addExpected = link("+ Expected result", () => {
      this.expected.parentElement.hidden = false;
      this.expected.focus();
      this.addExpected.hidden = true;
    });
    this.addCondition = link("+ Only if…", () => this.pick());
    this.problems = element("div", { class: "step-problems" });
    const tools = [
      tool("raise-row", "Move up (Alt+Up)", () => list.move(this, -1)),
      tool("raise-row", "Move down (Alt+Down)", () => list.move(this, 1)),
      tool("trash", "Remove the step", () => list.remove(this)),
    ];
    tools[1].classList.add("down");
    this.element = element(
      "li",
      { class: "step" },
      this.action,
      element("div", { class: "step-tools editing" }, ...tools),
      part("Expected", this.expected),
      part("Only if", this.sentence),
      element("div", { class: "step-more editing" }, this.addExpected, this.addCondition),
      this.problems,
    );
    this.expected.parentElement.hidden = true;
    if (viewOnly) return;
    for (const name of ["action", "expected"]) {
      this[name].addEventListener("input", () => list.change(this, { [name]: this[name].value }, this[name]));
      this[name].addEventListener("keydown", (event) => this.onKey(event));
    }
    this.action.addEventListener("paste", (event) => this.onPaste(event));
  }

  onKey(event) {
    const by = event.altKey && { ArrowUp: -1, ArrowDown: 1 }[event.key];
    if (by) this.list.move(this, by);
    else if (event.key === "Enter" && !event.shiftKey && !event.isComposing) this.list.add(this);
    else return;
    event.preventDefault();
  }

  // A list that is pasted into an empty step becomes steps. A spreadsheet's second column is what to expect.
  onPaste(event) {
    const text = event.clipboardData.getData("text/plain").replace(/^([^\t\n]{5,})\t(?=\S)/gm, "$1\nexpect: ");
    const steps = readSteps(text.split(/\r\n|\r|\n/));
    if (this.action.value || this.step.expected || this.step.condition || !(steps.length > 1 || steps[0]?.expected)) return;
    event.preventDefault();
    this.list.paste(this, steps);
  }

  // `conditions` has what the pickers make of each condition's text.
  show(step, conditions) {
    this.step = step;
    for (const name of ["action", "expected"]) {
      const field = this[name];
      if (tidied(field.value) !== step[name]) {
        const caret = field.selectionStart;
        field.value = step[name];
        field.setSelectionRange(caret, caret);
      }
      // For browsers that cannot fit a field to its text.
      field.rows = field.value.split("\n").reduce((rows, line) => rows + Math.ceil(line.length / 50 || 1), 0);
    }
    this.expected.parentElement.hidden &&= !step.expected;
    this.addExpected.hidden = !this.expected.parentElement.hidden;
    this.condition = step.condition ? (conditions.get(step.condition) ?? { clauses: [], text: step.condition }) : null;
    this.sentence.replaceChildren(...(this.condition ? conditionWords(this.condition) : []));
    this.reflectDraft();
  }

  showProblems(problems) {
    this.problems.replaceChildren(...problems.map(({ message }) => element("p", {}, icon("warning"), message)));
  }

  reflectDraft() {
    this.sentence.parentElement.hidden = Boolean(this.draft) || !this.condition;
    this.addCondition.hidden = Boolean(this.draft || this.condition);
  }

  async pick() {
    const keep = (condition) => condition === this.step.condition || this.list.change(this, { condition }, this.draft);
    const close = () => {
      this.draft?.remove();
      this.draft = null;
      this.reflectDraft();
      (this.condition ? this.sentence : this.addCondition).focus();
    };
    const draft = await conditionDraft(this.condition, { keep, close }).catch(showError);
    if (!draft || this.draft) return;
    this.draft = draft;
    this.sentence.parentElement.after(draft);
    this.reflectDraft();
    draft.querySelector("select, textarea").focus();
  }
}
