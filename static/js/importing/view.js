// Draws a preview in the dialog: the choices as they were settled, the notes and the counts.

import { counted, element, icon, number } from "../web/dom.js";

const HEADER_CANDIDATES = 20;

// Where the table gave no cells, `retry` names the choices that might give some.
export function drawChoices(dialog, { choices, retry = [], sheets = [], rows = [] }, own) {
  const settled = choices ?? Object.fromEntries(retry.map((name) => [name, own[name] ?? ""]));
  const field = (name) => dialog.querySelector(`[name="${name}"]`);
  if (!retry.length) field("sheet").replaceChildren(...sheets.map((name) => new Option(name, name)));
  field("header_row").replaceChildren(...headerOptions(rows, settled));
  const values = { ...settled, header_row: headerValue(settled) };
  for (const control of dialog.querySelectorAll(".import-choices label > *")) {
    const value = values[control.name];
    control.parentElement.hidden = value == null || (control.name === "sheet" && control.length < 2);
    // A file may name a separator of its own.
    if (value && control.options && ![...control.options].some((each) => each.value === value)) control.add(new Option(value, value));
    control.value = value ?? "";
  }
  field("reset").hidden = !Object.keys(own).length;
}

const headerValue = ({ header_row: row, band }) => (row === undefined ? null : `${row}${band ? "+" : ""}`);

export const headerChoice = (value) => ({ header_row: parseInt(value), band: value.endsWith("+") });

function headerOptions(rows, { header_row: header, layout }) {
  const numbers = [...new Set([...rows.slice(0, HEADER_CANDIDATES).map((row) => row.number), header || 1])];
  const banded = layout === "tests-in-rows" ? numbers.filter((row) => numbers.includes(row - 1) || row === header) : [];
  return [
    new Option("None", "0"),
    ...numbers.map((row) => new Option(`Row ${row}`, `${row}`)),
    ...banded.filter((row) => row > 1).map((row) => new Option(`Rows ${row - 1} and ${row}`, `${row}+`)),
  ];
}

export function drawNotes(list, { notes = [], misfit, first, choices }) {
  const all = notes.toSorted((one, other) => (other.severity === "warning") - (one.severity === "warning"));
  if (misfit) all.unshift({ severity: "warning", message: misfit });
  if (first && choices.layout === "tests-in-columns") {
    all.push({ message: `The first test reads: ${first.map(([name, text]) => `${name} = ${text || "(empty)"}`).join(", ")}.` });
  }
  const item = ({ severity, message }) => element("li", { class: severity }, icon(severity === "warning" ? "warning" : "info"), message);
  list.replaceChildren(...all.map(item));
}

export function summary({ counts, error, parameters }, tests) {
  if (!counts || error) return "";
  const some = (count, noun, rest = "") => count && counted(count, noun) + rest;
  return [
    some(tests, "test"),
    parameters ? `${number(counts.parameters)} of ${counted(parameters.length, "parameter")}` : counted(counts.parameters, "parameter"),
    some(counts.rows_left_out, "row", " left out"),
    some(counts.columns_left_out, "column", " left out"),
  ]
    .filter(Boolean)
    .join(" · ");
}

export function drawWindow(part, { more_rows: rows, more_columns: columns }) {
  part.hidden = !rows && !columns;
  const hidden = [rows && counted(rows, "more row"), columns && counted(columns, "more column")];
  part.firstElementChild.textContent = `The table has ${hidden.filter(Boolean).join(" and ")}.`;
}
