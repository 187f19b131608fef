// The rows, kept in step with the model's text.

import { showError } from "../web/toast.js";
import { Row } from "./row.js";
import * as store from "./store.js";
import { PARTS } from "./template.js";

const node = document.getElementById("step-rows");
let rows = [];
let conditions = new Map();

const keyOf = (step) => JSON.stringify(PARTS.map((name) => step[name]));

// A row stays with its step, so that a colleague's edit never moves the cursor to another.
export function follow(steps) {
  const alike = Map.groupBy(rows, (row) => keyOf(row.step));
  const same = steps.map((step) => alike.get(keyOf(step))?.shift());
  const spare = rows.filter((row) => !same.includes(row));
  const edited = spare.length === same.filter((row) => !row).length;
  arrange(steps.map((step, at) => same[at] ?? (edited ? spare.shift() : closest(spare, step))), steps);
}

function closest(spare, step) {
  const at = spare.findIndex((row) => PARTS.some((name) => step[name] && row.step[name] === step[name]));
  return at < 0 ? new Row(edits) : spare.splice(at, 1)[0];
}

function arrange(fresh, steps = store.section().steps) {
  const focused = document.activeElement;
  rows.filter((row) => !fresh.includes(row)).forEach((row) => row.element.remove());
  rows = fresh;
  rows.forEach((row, at) => {
    if (node.children[at] !== row.element) node.insertBefore(row.element, node.children[at]);
    row.show(steps[at], conditions);
  });
  if (node.contains(focused)) focused.focus({ preventScroll: true });
}

// What the server found in the text as it is now.
export function annotate(found) {
  conditions = new Map(found.conditions);
  for (const row of rows) {
    row.show(row.step, conditions);
    row.showProblems((found.problems ?? []).filter(({ span }) => span && row.step.start < span[0] && span[0] <= row.step.end));
  }
}

function splice(index, removed, steps) {
  store.splice(index, removed, steps);
  arrange(rows.toSpliced(index, removed, ...steps.map(() => new Row(edits))));
}

// It returns the first new row's field, which is shown only once the tab has seen the edit.
export function append(steps) {
  const index = rows.length;
  splice(index, 0, steps);
  return rows[index].action;
}

export const lastField = () => rows.at(-1)?.action;

const edits = {
  change(row, parts, typedIn) {
    if (!rows.includes(row)) return showError(new Error("This step was removed meanwhile."));
    store.change(rows.indexOf(row), parts, typedIn);
    arrange(rows);
  },
  add(row) {
    const index = rows.indexOf(row) + 1;
    splice(index, 0, [{}]);
    rows[index].action.focus();
  },
  paste(row, steps) {
    const index = rows.indexOf(row);
    splice(index, 1, steps);
    rows[index + steps.length - 1].action.focus();
  },
  remove(row) {
    const index = rows.indexOf(row);
    splice(index, 1, []);
    (rows[index] ?? rows.at(-1))?.action.focus();
  },
  move(row, by) {
    const upper = rows.indexOf(row) + Math.min(by, 0);
    if (!rows[upper] || !rows[upper + 1]) return;
    store.swap(upper);
    arrange(rows.toSpliced(upper, 2, rows[upper + 1], rows[upper]));
    row.element.scrollIntoView({ block: "nearest" });
  },
};
