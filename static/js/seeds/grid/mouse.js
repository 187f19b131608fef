// Selecting, opening cells and dragging rows with the mouse.

import { HEADER } from "./selection.js";

const SCROLL_EVERY_MS = 40;
// The width of the arrow that opens a cell's values.
const ARROW_WIDTH = 22;

export function listenToMouse(grid) {
  const { root, source, selection, view, editor } = grid;

  // Follows the mouse until its button is released, and scrolls while it is past an edge.
  function drag(onMove, onDrop = () => {}) {
    const ended = new AbortController();
    let last = null;
    const timer = setInterval(() => {
      if (!last) return;
      const { left, right, top, bottom } = root.getBoundingClientRect();
      const past = (n, low, high) => Math.max(0, n - high) - Math.max(0, low - n);
      const x = past(last.clientX, left + source.gutterWidth, right);
      const y = past(last.clientY, top + view.head.offsetHeight, bottom);
      if (!x && !y) return;
      root.scrollBy(selection.holdsWholeRows ? 0 : x, selection.active.row === HEADER ? 0 : y);
      onMove(view.cellAt(last));
    }, SCROLL_EVERY_MS);
    addEventListener("mousemove", (event) => onMove(view.cellAt((last = event))), { signal: ended.signal });
    const end = () => {
      ended.abort();
      clearInterval(timer);
      onDrop();
    };
    addEventListener("mouseup", end, { signal: ended.signal });
  }

  function dragRows(grabbed) {
    const { top, bottom } = selection.stored;
    let to = null;
    drag(
      ({ row }) => {
        to = row < top ? row : row > bottom ? Math.min(row + 1, source.rowCount) : null;
        view.markDrop(to);
      },
      () => {
        view.markDrop(null);
        if (to === null) grid.selectRows(grabbed, grabbed);
        else source.moveRows(to < top ? to : to - (bottom - top + 1));
      },
    );
  }

  root.addEventListener("mousedown", (event) => {
    const node = event.target.closest("[data-row]");
    if (!node || event.target === editor.field) return;
    event.preventDefault();
    grid.commit();
    grid.focus();
    const inGutter = !("column" in node.dataset);
    const cell = { row: Number(node.dataset.row), column: Number(node.dataset.column ?? 0) };
    const from = event.shiftKey ? selection.active : cell;
    const inSelection = selection.has(cell.row, cell.column);
    const primary = event.button === 0;
    if (!primary && inSelection) return;
    if (inGutter && cell.row === HEADER) return grid.selectAll();
    if (inGutter && inSelection && selection.holdsWholeRows && !event.shiftKey && !source.readOnly) return dragRows(cell.row);

    let extend = (to) => grid.select(from, to, null);
    if (inGutter) extend = (to) => grid.selectRows(Math.max(0, from.row), to.row);
    else if (cell.row === HEADER) extend = (to) => grid.selectColumns(from.column, to.column);
    extend(cell);
    if (!primary) return;
    const onArrow = node.matches(".listed") && event.clientX > node.getBoundingClientRect().right - ARROW_WIDTH;
    if (onArrow && !event.shiftKey) grid.edit();
    else drag(extend);
  });

  root.addEventListener("dblclick", ({ target }) => {
    if (target.closest("[data-column]")) grid.edit();
  });
}
