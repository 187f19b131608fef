// Moving, selecting and editing from the keyboard.

import { HEADER } from "./selection.js";

const ARROWS = { ArrowUp: [-1, 0], ArrowDown: [1, 0], ArrowLeft: [0, -1], ArrowRight: [0, 1] };

// A key with its modifiers, such as "Ctrl+Shift+z". The Command key counts as Ctrl.
export function chordOf({ key, ctrlKey, metaKey, altKey, shiftKey }) {
  const name = key.length === 1 ? key.toLowerCase() : key;
  return [(ctrlKey || metaKey) && "Ctrl", altKey && "Alt", shiftKey && "Shift", name].filter(Boolean).join("+");
}

export function listenToKeys(grid) {
  const { root, source, selection, editor } = grid;
  // Enter after a run of Tabs returns to the column where the run began.
  let tabbedFrom = null;
  // An edit that began by typing ends on an arrow key. In any other, arrows move the caret.
  let overtyping = false;
  let escaped = false;

  function tab(by) {
    const width = source.columns.length;
    const { row, column } = selection.active;
    const place = row * width + column + by;
    if (place < 0 && row !== HEADER) return false;
    if (place < -width || place >= (selection.lastRow + 1) * width) return false;
    tabbedFrom ??= column;
    const to = Math.floor(place / width);
    if (to !== row) tabbedFrom = null;
    grid.select({ row: to, column: place - to * width });
    return true;
  }

  function moveBy(rows, columns, from = selection.active.column) {
    tabbedFrom = null;
    grid.select({ row: selection.active.row + rows, column: from + columns });
  }

  function destination({ key, ctrlKey, metaKey, shiftKey }) {
    const far = ctrlKey || metaKey;
    const { row, column } = shiftKey ? selection.corner : selection.active;
    const lastRow = Math.max(0, source.rowCount - 1);
    const page = grid.view.pageRows;
    return {
      ArrowUp: { row: far ? 0 : row - 1, column },
      ArrowDown: { row: far ? lastRow : row + 1, column },
      ArrowLeft: { row, column: far ? 0 : column - 1 },
      ArrowRight: { row, column: far ? Infinity : column + 1 },
      Home: { row: far ? 0 : row, column: 0 },
      End: { row: far ? lastRow : row, column: Infinity },
      PageUp: { row: Math.max(0, row - page), column },
      PageDown: { row: Math.min(Math.max(row, lastRow), row + page), column },
    }[key];
  }

  // Each of these two returns whether it used the key.
  function whileEditing(event) {
    const chord = chordOf(event);
    const arrow = ARROWS[chord];
    if (chord === "Escape") grid.cancel();
    else if (chord === "Alt+Enter") document.execCommand("insertLineBreak");
    else if (arrow?.[0] && editor.hasList) editor.step(arrow[0]);
    else if (arrow && overtyping) {
      grid.commit();
      moveBy(...arrow);
    } else if (event.key === "Tab") {
      grid.commit();
      return tab(event.shiftKey ? -1 : 1);
    } else if (event.key === "Enter") {
      grid.commit();
      if (chord.startsWith("Ctrl")) return false;
      moveBy(event.shiftKey ? -1 : 1, 0, tabbedFrom ?? undefined);
    } else return false;
    return true;
  }

  function whileMoving(event) {
    const chord = chordOf(event);
    const { active, corner } = selection;
    const to = event.altKey ? undefined : destination(event);
    if (to) {
      tabbedFrom = null;
      grid.select(event.shiftKey ? active : to, to);
    } else if (event.key === "Tab") return !escaped && tab(event.shiftKey ? -1 : 1);
    else if (chord === "Escape") grid.select(active);
    else if (chord === "Ctrl+a") grid.selectAll();
    else if (chord === "Shift+ ") grid.selectRows(active.row, corner.row);
    else if (chord === "Ctrl+ ") grid.selectColumns(active.column, corner.column);
    else if (["Enter", "F2", " "].includes(chord)) grid.edit();
    else {
      // The field takes the focus in time to receive this very key.
      if (isTyping(event)) grid.edit("");
      overtyping = Boolean(editor.cell);
      return false;
    }
    return true;
  }

  root.addEventListener("keydown", (event) => {
    if (event.isComposing || event.key === "Shift" || !source.columns.length) return;
    const editing = Boolean(editor.cell);
    if (editing ? whileEditing(event) : whileMoving(event)) {
      event.preventDefault();
      event.stopPropagation();
    }
    escaped = !editing && event.key === "Escape";
  });
  editor.field.addEventListener("blur", () => (overtyping = false));
  root.addEventListener("mousedown", () => {
    tabbedFrom = null;
    overtyping = escaped = false;
  });
}

function isTyping(event) {
  const { key, ctrlKey, metaKey } = event;
  const isCommand = (ctrlKey || metaKey) && !event.getModifierState("AltGraph");
  return !isCommand && ([...key].length === 1 || key === "Dead" || key === "Process");
}
