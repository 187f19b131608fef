// Constraints, as sentences.

import { element } from "../web/dom.js";
import { conditionPicker, conditionWords, textPicker } from "./conditions.js";
import { field, labelled, tidy } from "./controls.js";
import { sentencesIn } from "./sentences.js";

export function constraintWords({ premise, demand }) {
  const start = premise ? ["If ", ...conditionWords(premise), ", then "] : [];
  return [...start, ...conditionWords(demand, true)];
}

function inset(item) {
  const name = field("Name", item?.name, { placeholder: "Optional, such as BR-1" });
  const isText = item && !item.demand.clauses.length;
  const premise = isText
    ? null
    : conditionPicker(item?.premise, { lead: "If", optional: item && !item.premise ? "empty" : true });
  const demand = isText
    ? textPicker(item.demand.text, "Always")
    : conditionPicker(item?.demand, { lead: "then", must: true });
  return {
    fields: [premise?.element ?? "", demand.element, labelled("Name", name)],
    read: (key) => ({
      do: "SetConstraint",
      key,
      premise: premise?.read() ?? null,
      demand: demand.read(),
      name: tidy(name.value),
    }),
  };
}

export const constraints = sentencesIn(
  document.getElementById("form-constraints"),
  document.getElementById("add-constraint"),
  {
    noun: "constraint",
    words: (item) => [item.name ? element("span", { class: "title" }, item.name) : "", ...constraintWords(item)],
    removes: ({ key }) => ({ do: "RemoveConstraint", key }),
    inset,
  },
);
