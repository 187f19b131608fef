// A spreadsheet's grid. It holds no data, and asks its `source` for:
//   columns            [{ name, width, values, renamable }]
//   rowCount, gutterWidth, readOnly
//   cell(row, column)  { text, kind, title, invalid }, for the header and the blank last row too
//   drawGutter(node, row)
// It tells the source: write(cell, text), typed(), selected() and moveRows(to).

import { Editor } from "./editor.js";
import { listenToKeys } from "./keyboard.js";
import { listenToMouse } from "./mouse.js";
import { HEADER, Selection } from "./selection.js";
import { View } from "./view.js";

export class Grid {
  constructor(root, source) {
    Object.assign(this, { root, source, selection: new Selection(source) });
    this.view = new View(root, source, this.selection);
    this.editor = new Editor(root, { onInput: () => source.typed(), onLeave: () => this.commit() });
    listenToKeys(this);
    listenToMouse(this);
  }

  refresh() {
    this.selection.set(this.selection.active, this.selection.corner);
    this.view.layOut();
    this.view.draw();
  }

  focus() {
    this.root.focus({ preventScroll: true });
  }

  // `shown` is the cell to scroll to, or null to stay.
  select(active, corner = active, shown = corner) {
    this.selection.set(active, corner);
    this.source.selected();
    if (shown) this.view.reveal(shown === corner ? this.selection.corner : shown);
    this.view.draw();
  }

  selectRows(from, to) {
    this.select({ row: from, column: 0 }, { row: to, column: Infinity }, null);
  }

  selectColumns(from, to) {
    this.select({ row: HEADER, column: from }, { row: this.source.rowCount - 1, column: to }, null);
  }

  selectAll() {
    this.selectRows(0, Math.max(0, this.source.rowCount - 1));
  }

  // Opens the active cell, with its own text unless `text` is given.
  edit(text) {
    const cell = this.selection.active;
    const { name, values, renamable } = this.source.columns[cell.column];
    const inHeader = cell.row === HEADER;
    if (this.source.readOnly || this.editor.cell || (inHeader && !renamable)) return;
    this.select(cell);
    this.editor.open(cell, this.view.nodeOf(cell), {
      text: text ?? this.source.cell(cell.row, cell.column).text,
      values: inHeader ? [] : values,
      label: inHeader ? "Name of the column" : `${name}, row ${cell.row + 1}`,
    });
    if (inHeader) this.editor.field.select();
  }

  commit() {
    const { cell, text } = this.editor;
    if (!cell) return;
    this.editor.close(this.root);
    this.source.write(cell, text);
  }

  cancel() {
    this.editor.close(this.root);
  }
}
