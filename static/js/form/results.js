// Expected results: for each, a table of rules, of which the first that applies wins.

import { element, icon } from "../web/dom.js";
import { conditionPicker, conditionWords } from "./conditions.js";
import { button, field, labelled, link, required, tool } from "./controls.js";
import { perform } from "./model.js";
import { NamedRow, namedRowsIn } from "./names.js";
import { refuse } from "./notice.js";
import { Sentence, sentencesIn } from "./sentences.js";

let lists = 0;

class Rule extends Sentence {
  constructor(kind, result) {
    super(kind);
    this.result = result;
    const down = tool("raise-row", "Move down (Alt+↓)", () => this.move(1));
    down.classList.add("down");
    this.movers = [tool("raise-row", "Move up (Alt+↑)", () => this.move(-1)), down];
    this.tools.prepend(...this.movers);
  }

  draw(item) {
    super.draw(item);
    for (const mover of this.movers) mover.hidden = !item.condition;
  }

  move(by) {
    perform(() => ({ do: "MoveRule", result: this.result.name, key: this.item.key, by })).catch(refuse);
  }
}

class Result extends NamedRow {
  constructor() {
    super("result", "Result");
    const node = element("ol", { class: "rules" });
    const add = (text) => button({ class: "button quiet add" }, () => {}, icon("plus"), text);
    const [addRule, addOtherwise] = [add("Add a rule"), add("Add Otherwise")];
    const order = link("Put them in order", () =>
      perform(() => ({ do: "OrderRules", result: this.name })).catch(refuse),
    );
    this.unordered = element(
      "p",
      { class: "muted small unordered" },
      "Not all of these rules are in order: where two disagree, a test gets no result. ",
      order,
    );
    const head = element(
      "div",
      { class: "summary" },
      this.nameField,
      element("span", { class: "tools" }, this.remover),
    );
    this.element.classList.add("result");
    this.element.append(
      head,
      this.stranded,
      this.problems,
      node,
      this.unordered,
      element("div", { class: "actions adders" }, addRule, addOtherwise),
    );

    const kind = (hasCondition) => ({
      noun: "rule",
      words: ({ condition, value }) => [
        element("span", {}, ...(condition ? ["If ", ...conditionWords(condition)] : ["Otherwise"])),
        element("span", { class: "expected" }, value),
      ],
      removes: ({ key }) => ({ do: "RemoveRule", result: this.name, key }),
      inset: (item) => this.ruleInset(item, item ? Boolean(item.condition) : hasCondition),
    });
    this.otherwise = sentencesIn(node, addOtherwise, kind(false));
    this.rules = sentencesIn(node, addRule, kind(true), () => new Rule(kind(true), this));
    Object.assign(this, { addRule, addOtherwise });
  }

  get isBusy() {
    return (
      super.isBusy ||
      this.rules.hasInset() ||
      this.otherwise.hasInset() ||
      [...this.rules.rows.values()].some((row) => row.isBusy)
    );
  }

  show(item) {
    super.show(item);
    this.rules.draw(item.rules.map((rule) => ({ ...rule, text: rule.is_readable ? item.text : rule.text })));
  }

  draw(item) {
    super.draw(item);
    this.unordered.hidden = item.is_ordered;
    this.addOtherwise.hidden = item.rules.some(({ condition, is_readable: isReadable }) => isReadable && !condition);
  }

  // That a new result has no rules yet needs no second telling.
  showProblems(problems) {
    super.showProblems(this.item.rules.length ? problems : []);
  }

  // Once it is named, a result needs its first rule.
  begin() {
    this.addRule.click();
  }

  ruleInset(item, hasCondition) {
    const picker = hasCondition ? conditionPicker(item?.condition, { lead: "If", withInvalid: true }) : null;
    const used = new Set(this.item?.rules.map(({ value }) => value));
    const known = element(
      "datalist",
      { id: `expected-${++lists}` },
      ...[...used].map((value) => element("option", { value })),
    );
    const value = field("Expected result", item?.value, {
      list: known.id,
      placeholder: "What should happen, such as Refused",
    });
    return {
      fields: [picker?.element ?? "", labelled(hasCondition ? "expect" : "Otherwise", value, known)],
      read: (key) => ({
        do: "SetRule",
        result: this.name,
        key,
        condition: picker?.read() ?? null,
        value: required(value, "Say what is expected."),
      }),
    };
  }
}

export const results = namedRowsIn(document.getElementById("form-results"), document.getElementById("new-result"), {
  create: () => new Result(),
  adds: (name) => ({ do: "AddResult", name }),
});
