// The selected cells: a rectangle from the active cell to a far corner. The header is row -1.

export const HEADER = -1;

export const clamp = (n, low, high) => Math.max(low, Math.min(high, n));

export class Selection {
  active = { row: 0, column: 0 };
  corner = this.active;

  // `source` is the grid's content. Unless it is read-only, a blank row lies below, to type into.
  constructor(source) {
    this.source = source;
  }

  get lastRow() {
    return this.source.rowCount - (this.source.readOnly ? 1 : 0);
  }

  set(active, corner = active) {
    const { columns } = this.source;
    const inside = ({ row, column }) => ({
      row: clamp(row, HEADER, this.lastRow),
      column: clamp(column, 0, columns.length - 1),
    });
    [this.active, this.corner] = [inside(active), inside(corner)];
  }

  // Inclusive, and without the header: with only that selected, `bottom` is above `top`.
  get range() {
    const { active, corner } = this;
    return {
      top: Math.max(0, Math.min(active.row, corner.row)),
      bottom: Math.max(active.row, corner.row),
      left: Math.min(active.column, corner.column),
      right: Math.max(active.column, corner.column),
    };
  }

  // The range without the blank last row.
  get stored() {
    const { range } = this;
    return { ...range, bottom: Math.min(range.bottom, this.source.rowCount - 1) };
  }

  get holdsWholeRows() {
    const { left, right } = this.range;
    return left === 0 && right === this.source.columns.length - 1;
  }

  has(row, column) {
    const { top, bottom, left, right } = this.range;
    return row >= top && row <= bottom && column >= left && column <= right;
  }
}
