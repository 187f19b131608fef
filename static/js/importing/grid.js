// The file's cells, with a label on each row and column that says how it was read.

import { element, icon, number } from "../web/dom.js";

export const WORDS = {
  header: "Header",
  test: "Test",
  parameter: "Parameter",
  note: "Note",
  names: "Names",
  values: "Values",
  "left-out": "Left out",
};
// A cell looks like the first of these that its row or its column is.
const LOOKS = ["left-out", "header", "names", "note"];
const LONG_TEXT = 28;

export class PreviewGrid {
  // `pick` gets a label's button, its axis ("rows" or "columns") and its line.
  constructor(table, pick) {
    this.table = table;
    table.addEventListener("click", ({ target }) => {
      const button = target.closest("button");
      if (button) pick(button, button.dataset.axis, button.line);
    });
    table.addEventListener("focusin", ({ target }) => this.#makeTabStop(target));
    table.addEventListener("keydown", (event) => this.#move(event));
  }

  draw({ rows, columns, more_rows: hidden }, words) {
    const { axis, number: place } = this.table.querySelector("[tabindex='0']")?.dataset ?? {};
    const hadFocus = this.table.contains(document.activeElement);
    const head = element("tr", {}, element("th"), ...columns.map((line) => label("columns", line, words)));
    const body = rows.flatMap((row, at) => {
      const from = (rows[at - 1]?.number ?? 0) + 1;
      const cells = row.cells.map((text, column) => cell(text, [row.part, columns[column].part]));
      const drawn = element("tr", {}, label("rows", row, words), ...cells);
      return hidden && row.number - from > 1 ? [gap(from, row.number - 1, columns.length), drawn] : [drawn];
    });
    this.table.replaceChildren(element("thead", {}, head), element("tbody", {}, ...body));
    const stop = this.table.querySelector(`[data-axis="${axis}"][data-number="${place}"]`) ?? this.table.querySelector("button");
    if (stop) this.#makeTabStop(stop);
    if (hadFocus) stop?.focus({ preventScroll: true });
  }

  #makeTabStop(button) {
    this.table.querySelector("[tabindex='0']")?.setAttribute("tabindex", -1);
    button.tabIndex = 0;
  }

  #move(event) {
    const { key, target } = event;
    const axis = { ArrowLeft: "columns", ArrowRight: "columns", ArrowUp: "rows", ArrowDown: "rows" }[key] ?? target.dataset.axis;
    const labels = [...this.table.querySelectorAll(`[data-axis="${axis}"]`)];
    const at = labels.indexOf(target);
    const to = { ArrowLeft: at - 1, ArrowUp: at - 1, ArrowRight: at + 1, ArrowDown: at + 1, Home: 0, End: labels.length - 1 }[key];
    if (to === undefined) return;
    event.preventDefault();
    (key === "ArrowUp" && at === 0 ? this.table.querySelector("button") : labels[to])?.focus();
  }
}

function label(axis, line, words) {
  const text = line.part === "parameter" && line.name ? line.name : words[line.part];
  const place = `${axis === "rows" ? "Row" : "Column"} ${line.number}`;
  const button = element(
    "button",
    {
      type: "button",
      tabindex: -1,
      "data-axis": axis,
      "data-number": line.number,
      "aria-haspopup": "menu",
      "aria-label": `${place}: ${text}`,
      title: `${place}: ${words[line.part].toLowerCase()}${line.why && `, because ${line.why}`}`,
    },
    element("small", {}, line.number),
    element("span", {}, text),
    icon("right"),
  );
  button.line = line;
  return element("th", { class: line.part, scope: axis === "rows" ? "row" : "col" }, button);
}

const cell = (text, parts) =>
  element("td", { class: LOOKS.find((part) => parts.includes(part)), title: text.length > LONG_TEXT ? text : null }, text);

const gap = (from, to, width) =>
  element("tr", {}, element("td", { class: "gap", colspan: width + 1 }, `Rows ${number(from)} to ${number(to)} are not shown`));
