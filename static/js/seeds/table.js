// The grid of seeds: what its cells and its gutter show, and where typing goes.

import { counted, element, icon, number, viewOnly } from "../web/dom.js";
import { Grid } from "./grid/grid.js";
import { HEADER } from "./grid/selection.js";
import { autosave, catchUp } from "../projects/saving.js";
import { describeColumns } from "./columns.js";
import { review } from "./status.js";
import { isBlank, withBlock, withName, withRowsMoved } from "./sheet.js";
import { change, panel, receive, sheet, subscribe } from "./store.js";
import { showError } from "../web/toast.js";

export const STATUSES = {
  valid: { word: "Valid", icon: "check" },
  partial: { word: "Partial", icon: "partial" },
  duplicate: { word: "Duplicate", icon: "copy" },
  conflict: { word: "Conflict", icon: "warning" },
  empty: { word: "Empty", icon: "minus" },
};
const BREAKER = { word: "Breaks rule", icon: "check" };

const LONG_TEXT = 30;

let typing = false;

const source = {
  gutterWidth: 184,
  readOnly: viewOnly,
  columns: describeColumns(),

  get rowCount() {
    return sheet.rows.length;
  },

  cell(row, column) {
    const { name, values, renamable } = this.columns[column];
    const kind = renamable ? "extra" : "";
    if (row === HEADER) {
      return { text: name, kind, title: renamable ? `${name}: not a parameter. It stays with its rows.` : name };
    }
    const cells = sheet.rows[row];
    const text = cells?.[column] ?? "";
    const verdict = review.verdicts.get(cells);
    const invalid = Boolean(verdict?.columns?.includes(column));
    const due = invalid && verdict.repairs.some((repair) => repair.column === column);
    const blank = verdict?.absent?.includes(column) ? "any not-applicable" : "any";
    const kinds = [kind, !viewOnly && values.length && "listed", cells && !renamable && !text && blank, due && "due"];
    return { text, invalid, kind: kinds.filter(Boolean).join(" "), title: text.length > LONG_TEXT ? text : null };
  },

  drawGutter(node, row) {
    const cells = sheet.rows[row];
    const status = cells ? (review.verdicts.get(cells)?.status ?? "unchecked") : "new";
    const { gains, idle, noun } = review.coverage ?? {};
    const gain = idle?.has(cells) ? "none" : gains?.get(cells) ? `+${number(gains.get(cells))}` : "";
    const shown = status === "valid" && review.verdicts.get(cells).breaks ? BREAKER : STATUSES[status];
    const drawn = [status, shown?.word, gain, noun].join();
    if (node.drawn === drawn) return;
    node.drawn = drawn;
    node.dataset.status = status;
    const title = gain ? `Adds ${counted(gains.get(cells), noun)} to the rows above` : null;
    node.replaceChildren(
      element("span", { class: "place" }, cells ? row + 1 : icon("plus")),
      element("span", { class: "status" }, ...(shown ? [icon(shown.icon), shown.word] : [cells ? "" : "New seed"])),
      element("span", { class: gain === "none" ? "gain none" : "gain", title }, gain),
    );
  },

  write({ row, column }, text) {
    if (text === this.cell(row, column).text) return;
    if (row !== HEADER) edit(() => withBlock(sheet, { top: row, left: column }, [[text]]));
    else if (text.trim()) rename(column, text.trim());
  },

  typed() {
    typing = true;
    save();
  },

  selected: () => panel.dispatchEvent(new Event("selected")),

  moveRows(to) {
    const { active, corner, stored } = grid.selection;
    const by = to - stored.top;
    if (!by || to < 0 || stored.bottom + by >= sheet.rows.length) return;
    edit(() => withRowsMoved(sheet, stored, to));
    const moved = ({ row, column }) => ({ row: row + by, column });
    grid.select(moved(active), moved(corner), moved(active));
  },
};

export const grid = new Grid(document.getElementById("seed-grid"), source);

const save = autosave("seeds", {
  // Text in an open cell is saved too, so that closing the page in mid-word loses nothing.
  read() {
    const { cell, typed } = grid.editor;
    const open = typing && cell && cell.row !== HEADER;
    return open ? withBlock(sheet, { top: cell.row, left: cell.column }, [[typed]]) : sheet;
  },
  write: receive,
  // Rows must not move under a cell that is being typed in.
  isBusy: () => Boolean(grid.editor.cell),
});

grid.editor.field.addEventListener("blur", () => {
  if (typing) save();
  else catchUp();
  typing = false;
});

// Makes one step that can be undone, and returns whether it could. If not, it says why.
export function edit(next, message) {
  const { active, corner } = grid.selection;
  try {
    change(next(), { message, place: [active, corner] });
    return true;
  } catch (error) {
    showError(error);
    return false;
  }
}

export const rename = (column, name, message) => edit(() => withName(sheet, column, name), message);

export const seedCount = () => sheet.rows.filter((cells) => !isBlank(cells)).length;

subscribe(({ edited, received }) => {
  // The active cell stays with its row, or on the blank last one, when others add or delete rows.
  if (received?.rows.length) {
    const { row: was, column } = grid.selection.active;
    const row = was === received.rows.length ? sheet.rows.length : sheet.rows.indexOf(received.rows[was]);
    if (row >= 0 && row !== was) grid.selection.set({ row, column });
  }
  const { active } = grid.selection;
  const name = source.columns[active.column]?.name;
  source.columns = describeColumns();
  // The active cell stays with its column when others come or go.
  const column = source.columns.findIndex((other) => other.name === name);
  if (column >= 0 && source.columns[active.column]?.name !== name) grid.selection.set({ ...active, column });
  if (edited) save();
});
