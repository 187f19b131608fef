// Draws the rows and columns of a grid that are in sight, and no others.

import { element } from "../../web/dom.js";
import { clamp, HEADER } from "./selection.js";

const ROW_HEIGHT = 30;
const SPARE_ROWS = 4;
const SPARE_WIDTH = 120;

export class View {
  // Each column's left edge, then the last one's right edge.
  #edges = [0];

  constructor(root, source, selection) {
    Object.assign(this, { root, source, selection });
    this.head = root.querySelector(".grid-head");
    this.body = root.querySelector(".grid-body");
    root.style.setProperty("--row-height", `${ROW_HEIGHT}px`);
    root.style.setProperty("--gutter", `${source.gutterWidth}px`);
    root.addEventListener("scroll", () => this.draw());
    new ResizeObserver(() => this.draw()).observe(root);
  }

  get pageRows() {
    return Math.max(1, Math.floor(this.root.clientHeight / ROW_HEIGHT) - 1);
  }

  // To be called when the number of rows, or the columns, have changed.
  layOut() {
    const { columns, gutterWidth } = this.source;
    this.#edges = [gutterWidth];
    for (const { width } of columns) this.#edges.push(this.#edges.at(-1) + width);
    this.head.style.width = this.body.style.width = `${this.#edges.at(-1)}px`;
    this.body.style.height = `${(this.selection.lastRow + 1) * ROW_HEIGHT}px`;
    this.root.ariaRowCount = this.selection.lastRow + 2;
    this.root.ariaColCount = columns.length + 1;
  }

  draw() {
    const { root, source, selection } = this;
    const { scrollTop, scrollLeft, clientHeight, clientWidth } = root;
    if (!clientHeight || !source.columns.length || selection.lastRow < 0) return;
    // The active cell stays drawn when out of sight, because it has the focus and the editor.
    const rows = span(
      Math.max(0, Math.floor(scrollTop / ROW_HEIGHT) - SPARE_ROWS),
      Math.min(selection.lastRow, Math.floor((scrollTop + clientHeight) / ROW_HEIGHT) + SPARE_ROWS),
      Math.max(0, selection.active.row),
    );
    const columns = span(
      this.#columnAt(scrollLeft + source.gutterWidth - SPARE_WIDTH),
      this.#columnAt(scrollLeft + clientWidth + SPARE_WIDTH),
      selection.active.column,
    );
    this.#drawCells(this.head, HEADER, columns);
    for (const [row, node] of keep(this.body, rows, newRow)) {
      source.drawGutter(node.firstChild, row);
      this.#drawCells(node, row, columns);
    }
    set(root, "aria-activedescendant", this.#idOf(selection.active));
  }

  nodeOf(cell) {
    return document.getElementById(this.#idOf(cell));
  }

  reveal({ row, column }) {
    const { root } = this;
    const [left, right] = [this.#edges[column], this.#edges[column + 1]];
    root.scrollLeft = Math.min(left - this.source.gutterWidth, Math.max(root.scrollLeft, right - root.clientWidth));
    if (row === HEADER) return;
    root.scrollTop = clamp(root.scrollTop, (row + 2) * ROW_HEIGHT - root.clientHeight, row * ROW_HEIGHT);
  }

  // The cell under a point of the window, or the nearest one.
  cellAt({ clientX, clientY }) {
    const { left, top } = this.body.getBoundingClientRect();
    const row = clamp(Math.floor((clientY - top) / ROW_HEIGHT), 0, this.selection.lastRow);
    return { row, column: this.#columnAt(clientX - left) };
  }

  // Marks the top edge of a row as the place to drop others. Null removes the mark.
  markDrop(row) {
    this.body.classList.toggle("dropping", row !== null);
    this.body.style.setProperty("--drop", `${row * ROW_HEIGHT}px`);
  }

  #idOf({ row, column }) {
    return `${this.root.id}-${row + 1}-${column}`;
  }

  #columnAt(x) {
    return clamp(this.#edges.findLastIndex((edge) => edge <= x), 0, this.#edges.length - 2);
  }

  #drawCells(parent, row, columns) {
    const { active, range } = this.selection;
    const newCell = (column) =>
      element(
        "div",
        {
          role: row === HEADER ? "columnheader" : "gridcell",
          id: this.#idOf({ row, column }),
          "aria-colindex": column + 2,
          "data-row": row,
          "data-column": column,
        },
        element("span"),
      );
    const inRows = row >= range.top && row <= range.bottom;
    parent.firstElementChild.classList.toggle("marked", inRows);
    for (const [column, node] of keep(parent, columns, newCell)) {
      const { text, kind, title, invalid } = this.source.cell(row, column);
      const inColumns = column >= range.left && column <= range.right;
      const isActive = row === active.row && column === active.column;
      if (node.firstChild.textContent !== text) node.firstChild.textContent = text;
      set(node, "class", `${kind}${isActive ? " active" : ""}${row === HEADER && inColumns ? " marked" : ""}`);
      set(node, "title", title);
      set(node, "aria-invalid", invalid ? "true" : null);
      set(node, "aria-selected", row === HEADER ? null : String(inRows && inColumns));
      node.style.left = `${this.#edges[column]}px`;
      node.style.width = `${this.#edges[column + 1] - this.#edges[column]}px`;
    }
  }
}

function newRow(row) {
  const gutter = element("div", { role: "rowheader", class: "gutter", "aria-colindex": 1, "data-row": row });
  const node = element("div", { role: "row", "aria-rowindex": row + 2 }, gutter);
  node.style.top = `${row * ROW_HEIGHT}px`;
  return node;
}

function span(first, last, also) {
  const numbers = Array.from({ length: Math.max(0, last - first + 1) }, (_, i) => first + i);
  return [...new Set([...numbers, also])].sort((a, b) => a - b);
}

const drawn = new WeakMap();

// Gives `parent` a child for each key, in order. Those it has stay put, and so keep their focus.
function keep(parent, keys, create) {
  const [before, nodes] = [drawn.get(parent) ?? new Map(), new Map()];
  let next = null;
  for (const key of keys.toReversed()) {
    next = before.get(key) ?? parent.insertBefore(create(key), next);
    nodes.set(key, next);
    before.delete(key);
  }
  before.forEach((node) => node.remove());
  drawn.set(parent, nodes);
  return nodes;
}

function set(node, name, value) {
  if (value == null) node.removeAttribute(name);
  else if (node.getAttribute(name) !== value) node.setAttribute(name, value);
}
