// Changes to a sheet, which is { header, rows }. A sheet and its rows are never changed in place:
// undo keeps old sheets cheaply, and a verdict on a row holds for as long as the row exists.

export const fold = (text) => text.normalize("NFKC").trim().toLowerCase().replace(/\s+/g, " ");

export const isBlank = (cells) => cells.every((cell) => !cell.trim());

export const isVacant = ({ rows }, column) => rows.every((cells) => !cells[column].trim());

export const blankRow = ({ header }) => header.map(() => "");

export const blockOf = ({ rows }, { top, bottom, left, right }) =>
  rows.slice(top, bottom + 1).map((cells) => cells.slice(left, right + 1));

// For each column, its parameter or undefined. As in the engine, the exact spelling goes first.
export function parametersOf(header, parameters) {
  const found = header.map(() => undefined);
  const waiting = new Set(parameters);
  for (const key of [(name) => name.trim(), fold]) {
    const byKey = new Map([...waiting].map((parameter) => [key(parameter.name), parameter]));
    header.forEach((name, column) => {
      const parameter = byKey.get(key(name));
      if (!found[column] && waiting.delete(parameter)) found[column] = parameter;
    });
  }
  return found;
}

export function freeName({ header }, stem) {
  const taken = new Set(header.map(fold));
  let name = stem;
  for (let n = 2; taken.has(fold(name)); n++) name = `${stem} ${n}`;
  return name;
}

// Each of `columns` is the position of a column to keep, or the name of a new one.
export function withColumns({ header, rows }, columns) {
  return {
    header: columns.map((column) => (typeof column === "string" ? column : header[column])),
    rows: rows.map((cells) => columns.map((column) => (typeof column === "string" ? "" : cells[column]))),
  };
}

export const withoutColumns = (sheet, unwanted) =>
  withColumns(sheet, [...sheet.header.keys()].filter((column) => !unwanted.includes(column)));

// A parameter that has no column gets one, after that of the parameter before it.
export function withEveryParameter(sheet, parameters) {
  const present = new Map(parametersOf(sheet.header, parameters).map((parameter, column) => [parameter, column]));
  if (parameters.every((parameter) => present.has(parameter))) return sheet;
  const columns = [...sheet.header.keys()];
  const first = columns.findIndex((column) => parameters.some((parameter) => present.get(parameter) === column));
  let place = first < 0 ? columns.length : first;
  for (const parameter of parameters) {
    if (present.has(parameter)) place = columns.indexOf(present.get(parameter)) + 1;
    else columns.splice(place++, 0, parameter.name);
  }
  return withColumns(sheet, columns);
}

// An empty column that already has the name gives way. One with content refuses.
export function withName(sheet, column, name) {
  const rival = sheet.header.findIndex((other, at) => at !== column && fold(other) === fold(name));
  const renamed = { ...sheet, header: sheet.header.with(column, name) };
  if (rival < 0) return renamed;
  if (isVacant(sheet, rival)) return withoutColumns(renamed, [rival]);
  throw new Error(`There is already a column “${sheet.header[rival]}”. Choose another name.`);
}

// Writes rows of cells from a corner on. The sheet grows to hold them.
export function withBlock(sheet, { top, left }, block) {
  const width = block.reduce((widest, cells) => Math.max(widest, left + cells.length), 0);
  const added = [];
  for (let column = sheet.header.length; column < width; column++) added.push(freeName(sheet, `Column ${column + 1}`));
  const wide = added.length ? withColumns(sheet, [...sheet.header.keys(), ...added]) : sheet;
  const rows = [...wide.rows];
  block.forEach((cells, offset) => {
    const row = (rows[top + offset] ??= blankRow(wide));
    if (cells.every((cell, i) => cell === row[left + i])) return;
    rows[top + offset] = row.toSpliced(left, cells.length, ...cells);
  });
  return rows.every((row, i) => row === sheet.rows[i]) ? sheet : { header: wide.header, rows };
}

// A block, repeated to fill a range.
export function tiled(block, { top, bottom, left, right }) {
  return Array.from({ length: bottom - top + 1 }, (_, row) => {
    const cells = block[row % block.length];
    return Array.from({ length: right - left + 1 }, (_, column) => cells[column % cells.length]);
  });
}

export const withRows = (sheet, at, removed, added = []) => ({
  ...sheet,
  rows: sheet.rows.slice(0, at).concat(added, sheet.rows.slice(at + removed)),
});

export function withRowsMoved(sheet, { top, bottom }, to) {
  const moved = sheet.rows.slice(top, bottom + 1);
  return withRows(withRows(sheet, top, moved.length), to, 0, moved);
}

// The change of rows from `old` to `fresh`, made to another sheet. Null if it does not apply there.
export function withSameChange(sheet, old, fresh) {
  const [own, had, has] = [sheet, old, fresh].map(({ rows }) => new Set(rows));
  const [before, after] = [old.rows.filter((row) => has.has(row)), fresh.rows.filter((row) => had.has(row))];
  const applies =
    [old, fresh].every(({ header }) => JSON.stringify(header) === JSON.stringify(sheet.header)) &&
    old.rows.every((row) => has.has(row) || own.has(row)) &&
    before.every((row, at) => row === after[at]);
  if (!applies) return null;
  // New rows go above the row that they replace, or else above the next that this sheet has.
  const above = new Map([...sheet.rows, undefined].map((row) => [row, []]));
  const places = new Map(old.rows.map((row, place) => [row, place]));
  let at = 0;
  for (const row of fresh.rows) {
    if (had.has(row)) at = Math.max(at, places.get(row) + 1);
    else {
      while (at < old.rows.length && !own.has(old.rows[at])) at++;
      above.get(old.rows[at]).push(row);
    }
  }
  const stays = (row) => row && (has.has(row) || !had.has(row));
  return { ...sheet, rows: [...above].flatMap(([row, added]) => (stays(row) ? [...added, row] : added)) };
}
