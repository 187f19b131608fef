// Conditions in words, and the pickers that build them.

import { element } from "../web/dom.js";
import { checkboxes, checkedIn, field, link, required, select, tool, Unfinished } from "./controls.js";
import { description, parameterNamed } from "./model.js";

// No name has a line break.
const ANY_INVALID = "\ninvalid";
const INVALID_WORDS = "any input is invalid";
// What is so, and what must be so.
const WORDS = {
  is: ["is", "must be"],
  "is not": ["is not", "must not be"],
  "one of": ["is one of", "must be one of"],
  "none of": ["is none of", "must be none of"],
};
const ORDER_WORDS = {
  "<": ["is less than", "must be less than"],
  "<=": ["is at most", "must be at most"],
  ">": ["is more than", "must be more than"],
  ">=": ["is at least", "must be at least"],
};
const OF_SEVERAL = { is: "one of", "is not": "none of" };
const OF_ONE = { "one of": "is", "none of": "is not" };

const wayOf = ({ test, values }) => (values.length > 1 ? OF_SEVERAL[test] : test);

export function conditionWords({ clauses, join, text }, must = false) {
  if (!clauses.length) return [element("code", {}, text)];
  return clauses.flatMap((clause, at) => [at ? ` ${join} ` : "", ...clauseWords(clause, must)]);
}

function clauseWords(clause, must) {
  if (clause.test === "invalid") return [element("span", { class: "invalid" }, INVALID_WORDS)];
  const values = clause.values.flatMap((value, at) => [at ? ", " : "", element("span", { class: "value" }, value)]);
  const verb = (WORDS[wayOf(clause)] ?? ORDER_WORDS[clause.test])[Number(must)];
  return [element("span", { class: "name" }, clause.parameter), ` ${verb} `, ...values];
}

// `offered` says which parameters may be chosen. With `optional`, it may have no clause, and reads as null.
export function conditionPicker(
  condition,
  { lead, must = false, withInvalid = false, optional = false, offered = () => true },
) {
  if (condition && !condition.clauses.length) return textPicker(condition.text, lead);
  const root = element("div", { class: "picker", role: "group", "aria-label": lead });
  const blank = { parameter: "", test: "is", values: [] };
  let join = condition?.join ?? "and";
  const lines = [];

  function add(clause) {
    const line = clausePicker(clause, { must, withInvalid, offered });
    const remove = tool("close", "Remove this part", () => {
      lines.splice(lines.indexOf(line), 1);
      line.element.remove();
      draw();
      more.focus();
      root.dispatchEvent(new Event("input", { bubbles: true }));
    });
    line.element.append(remove);
    lines.push(Object.assign(line, { remove }));
    last.before(line.element);
    draw();
    return line;
  }

  function draw() {
    lines.forEach((line, at) => {
      const joiner =
        at === 1
          ? select(
              "And or or",
              [
                ["and", "and"],
                ["or", "or"],
              ],
              join,
            )
          : null;
      joiner?.addEventListener("change", () => {
        join = joiner.value;
        lines.slice(2).forEach((later) => later.lead.replaceChildren(join));
      });
      line.lead.replaceChildren(joiner ?? (at ? join : lead));
      line.remove.hidden = lines.length === 1 && !optional;
    });
    more.textContent = lines.length ? "and / or…" : "Only if…";
    last.firstChild.textContent = lines.length ? "" : "Always";
  }

  const more = link("", () => add(blank).focus());
  const last = element("div", { class: "line" }, element("span", { class: "lead" }), more);
  root.append(last);
  (condition?.clauses ?? (optional === "empty" ? [] : [blank])).forEach(add);
  draw();

  function read() {
    const filled = lines.filter((line) => !line.isBlank());
    if (!filled.length && optional) return null;
    return { clauses: (filled.length ? filled : lines).map((line) => line.read()), join };
  }
  return { element: root, read };
}

export function textPicker(text, lead) {
  const box = element("textarea", { "aria-label": "Condition as text", rows: 2, spellcheck: "false" }, text);
  const hint = element(
    "p",
    { class: "muted small" },
    "This is more than the pickers can say, so it is text. F1 opens the reference.",
  );
  return {
    element: element(
      "div",
      { class: "picker" },
      element("div", { class: "line" }, element("span", { class: "lead" }, lead), box),
      hint,
    ),
    read: () => required(box, "Write the condition.") && { clauses: [], text: box.value.trim() },
  };
}

function clausePicker(clause, { must, withInvalid, offered }) {
  const names = description.parameters.filter(offered).map(({ name }) => name);
  const chosen = clause.test === "invalid" ? ANY_INVALID : clause.parameter;
  const options = [...new Set([...names, clause.parameter].filter(Boolean))].map((name) => [name, name]);
  if (withInvalid) options.push([ANY_INVALID, INVALID_WORDS]);
  const parameter = select("Parameter", [["", "Choose…"], ...options], chosen);
  const [lead, parts] = [element("span", { class: "lead" }), element("div", { class: "parts" }, parameter)];
  let way, value;

  const values = () => (value.matches(".choices") ? checkedIn(value) : [value.value.trim()].filter(Boolean));

  function drawValue(given) {
    const names = [...new Set([...(parameterNamed(parameter.value)?.values ?? []).map(({ name }) => name)])];
    const old = value;
    if (way.value in ORDER_WORDS)
      value = field(
        "Number",
        given.find((text) => !isNaN(text)),
        { placeholder: "a number", inputmode: "decimal" },
      );
    else {
      // What the text says stays on offer, even if the parameter lacks it.
      if (parameter.value === clause.parameter && !(clause.test in ORDER_WORDS))
        names.push(...clause.values.filter((name) => !names.includes(name)));
      const options = [["", "Choose…"], ...names.map((name) => [name, name])];
      value =
        way.value in OF_ONE
          ? checkboxes("Values", names, given)
          : select("Value", options, names.includes(given[0]) ? given[0] : "");
    }
    if (old?.parentNode) old.replaceWith(value);
    else parts.append(value);
  }

  function drawRest(shown) {
    way?.remove();
    value?.remove();
    if (parameter.value === ANY_INVALID) return;
    const { kind, is_numeric: isNumeric } = parameterNamed(parameter.value) ?? {};
    const ways = Object.entries({ ...WORDS, ...((isNumeric || shown.test in ORDER_WORDS) && ORDER_WORDS) });
    const options = ways
      .slice(0, kind === "boolean" && shown.values.length < 2 ? 2 : undefined)
      .map(([key, words]) => [key, words[Number(must)]]);
    way = select("Comparison", options, wayOf(shown));
    way.addEventListener("change", () => drawValue(values()));
    parts.append(way);
    drawValue(shown.values);
  }

  parameter.addEventListener("change", () => drawRest({ test: "is", values: [] }));
  drawRest(clause);

  function read() {
    if (parameter.value === ANY_INVALID) return { parameter: "", test: "invalid", values: [] };
    if (!parameter.value) throw new Unfinished("Choose a parameter.", parameter);
    const what = way.value in ORDER_WORDS ? "Give a number" : "Choose a value";
    if (!values().length)
      throw new Unfinished(`${what} for “${parameter.value}”.`, value.querySelector("input") ?? value);
    return { parameter: parameter.value, test: OF_ONE[way.value] ?? way.value, values: values() };
  }
  return {
    element: element("div", { class: "line" }, lead, parts),
    lead,
    read,
    isBlank: () => !parameter.value,
    focus: () => parameter.focus(),
  };
}
