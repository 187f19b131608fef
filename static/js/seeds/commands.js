// What the buttons, the menu and the shortcuts do. `can` says whether a command applies now.

import { counted, viewOnly } from "../web/dom.js";
import { blockToText } from "./grid/clipboard.js";
import { HEADER } from "./grid/selection.js";
import { edit, grid, rename } from "./table.js";
import { coverageIsCurrent, review } from "./status.js";
import * as sheets from "./sheet.js";
import { future, past, redo, sheet, undo } from "./store.js";
import { showError } from "../web/toast.js";

const { selection, source } = grid;

const selectedRows = () => sheet.rows.slice(selection.stored.top, selection.stored.bottom + 1);
const hasRows = () => selection.stored.bottom >= selection.stored.top;
const statusOf = (cells) => review.verdicts.get(cells)?.status;
const inConflict = (cells) => statusOf(cells) === "conflict";
const activeIsExtra = () => Boolean(source.columns[selection.active.column]?.renamable);

function insertRow(row) {
  if (!sheet.header.length) return showError(new Error("First give the model a parameter, and fix its errors."));
  const column = sheet.rows.length ? selection.active.column : 0;
  if (edit(() => sheets.withRows(sheet, row, 0, [sheets.blankRow(sheet)]))) grid.select({ row, column });
}

// `textOf` gives the new text for a cell that must change.
function repair(rows, textOf) {
  const broken = new Set(rows.filter(inConflict));
  const repaired = (cells) => {
    const copy = [...cells];
    for (const cell of review.verdicts.get(cells).repairs) copy[cell.column] = textOf(cell);
    return copy;
  };
  const next = () => ({ ...sheet, rows: sheet.rows.map((cells) => (broken.has(cells) ? repaired(cells) : cells)) });
  edit(next, broken.size > 1 ? `Repaired ${counted(broken.size, "seed")}.` : "");
}

function removeRows(unwanted) {
  const rows = sheet.rows.filter((cells, row) => !unwanted(cells, row));
  edit(() => ({ ...sheet, rows }), `Deleted ${counted(sheet.rows.length - rows.length, "row")}.`);
}

function showNext(wanted) {
  const { row: from, column } = selection.active;
  const later = sheet.rows.findIndex((cells, row) => row > from && wanted(cells));
  const row = later < 0 ? sheet.rows.findIndex(wanted) : later;
  if (row >= 0) grid.select({ row, column: review.verdicts.get(sheet.rows[row])?.repairs?.[0].column ?? column });
}

const fill = (block) => edit(() => sheets.withBlock(sheet, selection.stored, sheets.tiled(block, selection.stored)));

function returnTo(place) {
  if (place) grid.select(...place, null);
  grid.view.reveal(selection.active);
}

export const commands = {
  undo: { keys: ["Ctrl+z"], can: () => past.length > 0, run: () => returnTo(undo()) },
  redo: { keys: ["Ctrl+y", "Ctrl+Shift+z"], can: () => future.length > 0, run: () => returnTo(redo()) },

  "add-row": { run: () => insertRow(sheet.rows.length) },
  "insert-above": { keys: ["Alt+Shift+Enter", "Insert"], run: () => insertRow(selection.range.top) },
  "insert-below": { keys: ["Alt+Enter"], run: () => insertRow(selection.stored.bottom + 1) },
  "move-up": {
    keys: ["Alt+ArrowUp"],
    can: () => hasRows() && selection.stored.top > 0,
    run: () => source.moveRows(selection.stored.top - 1),
  },
  "move-down": {
    keys: ["Alt+ArrowDown"],
    can: () => hasRows() && selection.stored.bottom < sheet.rows.length - 1,
    run: () => source.moveRows(selection.stored.top + 1),
  },
  "delete-rows": {
    keys: ["Ctrl+Delete", "Ctrl+Backspace"],
    can: hasRows,
    run() {
      const { top, bottom } = selection.stored;
      removeRows((_, row) => row >= top && row <= bottom);
      grid.select({ row: Math.min(top, Math.max(0, sheet.rows.length - 1)), column: selection.active.column });
    },
  },
  "delete-all": {
    run() {
      edit(() => ({ header: [], rows: [] }), `Deleted ${counted(sheet.rows.length, "row")}.`);
    },
  },

  "clear-cells": { keys: ["Delete", "Backspace"], can: hasRows, run: () => fill([[""]]) },
  "fill-down": {
    keys: ["Ctrl+d"],
    can: () => selection.stored.bottom > selection.stored.top,
    run: () => fill(sheets.blockOf(sheet, selection.stored).slice(0, 1)),
  },
  "copy-table": {
    run: () => navigator.clipboard.writeText(blockToText([sheet.header, ...sheet.rows])).catch(showError),
  },

  "add-column": {
    run() {
      const column = sheet.header.length;
      if (!edit(() => sheets.withColumns(sheet, [...sheet.header.keys(), sheets.freeName(sheet, "Note")]))) return;
      grid.select({ row: HEADER, column });
      grid.edit();
    },
  },
  "rename-column": {
    can: activeIsExtra,
    run() {
      grid.select({ row: HEADER, column: selection.active.column });
      grid.edit();
    },
  },
  "delete-column": {
    can: activeIsExtra,
    run() {
      const { column } = selection.active;
      edit(() => sheets.withoutColumns(sheet, [column]), `Deleted the column “${sheet.header[column]}”.`);
    },
  },
  attach: {
    run({ column, parameter }) {
      rename(Number(column), parameter, `The column “${sheet.header[column]}” is now “${parameter}”.`);
    },
  },

  repair: {
    keys: ["Ctrl+."],
    can: () => selectedRows().some(inConflict),
    run: () => repair(selectedRows(), (cell) => cell.replacement),
  },
  "repair-row": { run: () => repair([sheet.rows[selection.active.row]], (cell) => cell.replacement) },
  "release-row": { run: () => repair([sheet.rows[selection.active.row]], () => "") },
  "repair-all": { can: () => sheet.rows.some(inConflict), run: () => repair(sheet.rows, (cell) => cell.replacement) },
  "delete-row": { run: () => removeRows((_, row) => row === selection.active.row) },
  "delete-idle": { can: coverageIsCurrent, run: () => removeRows((cells) => review.coverage.idle.has(cells)) },

  "next-conflict": { keys: ["F8"], run: () => showNext(inConflict) },
  "next-status": { run: ({ status }) => showNext((cells) => statusOf(cells) === status) },
  "next-idle": { run: () => showNext((cells) => review.coverage.idle.has(cells)) },
  "show-cell": { run: ({ row, column }) => grid.select({ row: Number(row), column: Number(column) }) },
};

const FOR_VIEWERS = ["copy-table", "next-conflict", "next-status", "next-idle", "show-cell"];

export const isAllowed = (name) => !viewOnly || FOR_VIEWERS.includes(name);

export const applies = (name) => isAllowed(name) && (commands[name].can?.() ?? true);
