// Draws one page of the seed table.

import { element, icon } from "./dom.js";

const fold = (name) => name.trim().toLowerCase();

// The stored columns, then one for each parameter that has none. `parameter` is a position or -1.
export function columnsOf(header, parameters) {
  const exact = new Map(parameters.map(({ name }, position) => [name, position]));
  const folded = new Map(parameters.map(({ name }, position) => [fold(name), position]));
  const stored = header.map((name) => ({
    name,
    parameter: exact.get(name) ?? folded.get(fold(name)) ?? -1,
  }));
  const present = new Set(stored.map(({ parameter }) => parameter));
  const all = parameters.map(({ name }, parameter) => ({ name, parameter }));
  return [...stored, ...all.filter(({ parameter }) => !present.has(parameter))];
}

export function drawTable(table, columns, rows, firstRow) {
  const header = element(
    "tr",
    {},
    element("th", { scope: "col", class: "row-number" }, "#"),
    ...columns.map(headerCell),
    element("th", { class: "row-end", "aria-label": "Delete" }),
  );
  const body = rows.map((cells, offset) => bodyRow(columns, cells, firstRow + offset));
  table.replaceChildren(element("thead", {}, header), element("tbody", {}, ...body));
}

export function drawSuggestions(container, parameters) {
  const options = (values) => values.map((value) => element("option", { value }));
  container.replaceChildren(
    ...parameters.map(({ values }, position) =>
      element("datalist", { id: `values-${position}` }, ...options(values)),
    ),
  );
}

function headerCell({ name, parameter }, column) {
  if (parameter >= 0) return element("th", { scope: "col" }, name);
  const input = element("input", {
    value: name,
    "aria-label": `Name of column ${column + 1}`,
    "data-column": column,
  });
  const remove = deleteButton(`Delete column ${name}`, "delete-column", column);
  const title = "Not a parameter: it is kept as it is";
  return element("th", { scope: "col", class: "extra", title }, element("div", {}, input, remove));
}

function bodyRow(columns, cells, row) {
  const inputs = columns.map(({ name, parameter }, column) =>
    element("input", {
      value: cells[column] ?? "",
      list: parameter < 0 ? null : `values-${parameter}`,
      placeholder: parameter < 0 ? null : "any",
      class: parameter < 0 ? "extra" : null,
      autocomplete: "off",
      spellcheck: "false",
      "aria-label": `${name}, row ${row + 1}`,
      "data-row": row,
      "data-column": column,
    }),
  );
  return element(
    "tr",
    {},
    element("th", { scope: "row", class: "row-number" }, row + 1),
    ...inputs.map((input) => element("td", {}, input)),
    element("td", { class: "row-end" }, deleteButton(`Delete row ${row + 1}`, "delete-row", row)),
  );
}

function deleteButton(label, action, index) {
  const attributes = { "aria-label": label, title: label, "data-action": action, "data-index": index };
  return element("button", { type: "button", class: "button quiet square", ...attributes }, icon("close"));
}
