// The seeds on screen, their history, and the model's parameters.

import { embedded, number, on, viewOnly } from "../web/dom.js";
import { withEveryParameter, withSameChange } from "./sheet.js";

const UNDO_STEPS = 200;
// Steps that rewrite a large sheet share no rows, so fewer of them are kept.
const UNDO_CELLS = 20_000_000;

export const panel = document.querySelector(".seeds");
const mostCells = Number(panel.dataset.mostCells);

const { header, rows } = embedded("seed-table");
export let sheet = { header, rows };
export let parameters = [];

export const [past, future] = [[], []];
const listeners = [];

// A listener gets { edited, message, received }. A change that is no edit need not be saved.
// `received` is the sheet that others' edits have replaced.
export const subscribe = (listener) => listeners.push(listener);

function show(next, change) {
  sheet = withEveryParameter(next, parameters);
  listeners.forEach((listener) => listener(change));
}

export function checkSize(rowCount, columnCount) {
  if (rowCount * columnCount <= mostCells) return;
  throw new Error(
    `The seed table would have ${number(rowCount * columnCount)} cells, and the limit is ` +
      `${number(mostCells)}. Remove some rows or columns.`,
  );
}

// `place` is the selection to return to when the change is undone.
export function change(next, { message = "", place } = {}) {
  if (next === sheet) return;
  if (viewOnly) throw new Error("You can only view this project. Duplicate it to make changes.");
  checkSize(next.rows.length, next.header.length);
  const kept = new Set(next.rows);
  const cells = sheet.rows.filter((row) => !kept.has(row)).length * sheet.header.length;
  past.push({ sheet, place, cells });
  const held = () => past.reduce((sum, step) => sum + step.cells, 0);
  while (past.length > UNDO_STEPS || held() > UNDO_CELLS) past.shift();
  future.length = 0;
  show(next, { edited: true, message });
}

function travel(from, to) {
  const step = from.pop();
  to.push({ ...step, sheet });
  show(step.sheet, { edited: true });
  return step.place;
}

export const undo = () => travel(past, future);
export const redo = () => travel(future, past);

// Shows others' edits. Undo must not take those back, so its steps get them too, or are dropped.
export function receive({ header, rows }) {
  // A row that is the same keeps its verdict.
  const known = new Map(sheet.rows.map((cells) => [JSON.stringify(cells), cells]));
  const kept = rows.map((cells) => {
    const key = JSON.stringify(cells);
    const row = known.get(key) ?? cells;
    known.delete(key);
    return row;
  });
  for (const steps of [past, future]) {
    for (const step of steps) step.sheet = withSameChange(step.sheet, sheet, { header, rows: kept });
    steps.splice(0, steps.findLastIndex((step) => !step.sheet) + 1);
  }
  show({ header, rows: kept }, { received: sheet });
}

// The tab in which the model is edited saves what follows from that. Others only show it.
let modelIsOwn = true;
on("model:edited", ({ own }) => (modelIsOwn = own));

// `next` is the sheet that suits the new parameters. With a message, going to it can be undone.
export function setParameters(list, next, message) {
  parameters = list;
  if (viewOnly || !modelIsOwn) show(next, {});
  else if (message) change(next, { message });
  else show(next, { edited: next !== sheet && sheet.rows.length > 0 });
}
