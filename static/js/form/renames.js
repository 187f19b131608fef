// A rename in the form is known to be one. The seeds follow it, also when it is undone or redone,
// and the server is told, so that updating a suite asks nothing.

import { ask } from "../projects/connection.js";
import { saveAfterwards } from "../projects/saving.js";
import { fold, parametersOf, withName } from "../seeds/sheet.js";
import { parameters, setParameters, sheet } from "../seeds/store.js";
import { description, subscribe, undo } from "./model.js";
import { refuse, say } from "./notice.js";

// For each name, all the names that the same thing has had.
const families = new Map();

export const anyRenamed = () => families.size > 0;

export function noteRename(old, fresh) {
  const family = new Set([old, fresh].flatMap((name) => [...(families.get(name) ?? [name])]));
  for (const name of family) families.set(name, family);
}

// Pairs each item with itself in the other list, by its name or else by a name that it has had.
function paired(before, after) {
  const [had, has] = [before, after].map((items) => new Map(items.map((item) => [item.name, item])));
  const fresh = after.filter(({ name }) => !had.has(name));
  const successor = ({ name }) => has.get(name) ?? fresh.find((other) => families.get(name)?.has(other.name));
  return before.map((item) => [item, successor(item)]).filter(([, next]) => next);
}

// To an update, a name that both models have is one and the same thing.
function warnOfReuse(before, after) {
  const had = new Set(before.map(({ name }) => name));
  for (const { name } of after.filter(({ name }) => !had.has(name) && families.has(name))) {
    const heir = after.find((other) => had.has(other.name) && families.get(name).has(other.name));
    if (!heir) continue;
    const advice = "If your suite is from before that rename, undo this and update the suite first.";
    say(`“${name}” is the old name of “${heir.name}”, and an update would confuse the two. ${advice}`, { Undo: undo }, "warning");
  }
}

subscribe((before, own) => {
  if (!own || !anyRenamed()) return;
  const renames = [];
  warnOfReuse(before.parameters, description.parameters);
  for (const [old, fresh] of paired(before.parameters, description.parameters)) {
    if (old.name !== fresh.name) renames.push([old.name, fresh.name, ""]);
    warnOfReuse(old.values, fresh.values);
    for (const [a, b] of paired(old.values, fresh.values))
      if (a.name !== b.name) renames.push([a.name, b.name, fresh.name]);
  }
  const results = paired(before.results, description.results)
    .filter(([old, fresh]) => old.name !== fresh.name)
    .map(([old, fresh]) => [old.name, fresh.name, ""]);
  if (!renames.length && !results.length) return;
  saveAfterwards(ask({ ask: "renamed", renames: [...renames, ...results] })).catch(refuse);
  try {
    for (const [old, fresh, parameter] of renames) (parameter ? renameCells : renameColumn)(old, fresh, parameter);
  } catch (error) {
    refuse(new Error(`The seeds keep the old name. ${error.message}`));
  }
});

const columnOf = (name, among) => parametersOf(sheet.header, among).findIndex((each) => each?.name === name);
const withOwn = (name) => [...description.parameters.filter((each) => each.name !== name), { name }];

function renameColumn(old, fresh) {
  const column = columnOf(
    old,
    withOwn(old).filter(({ name }) => name !== fresh),
  );
  if (column < 0) return;
  const list = parameters.map((each) => (each.name === old ? { ...each, name: fresh } : each));
  setParameters(
    list,
    withName(sheet, column, fresh),
    sheet.rows.length ? `The column “${old}” is now “${fresh}”, like its parameter.` : "",
  );
}

// Tells the cells that mean this value. Letter case matters only where it tells two values apart.
function meaning(name, parameter, apartFrom = name) {
  const others = description.parameters.find((each) => each.name === parameter)?.values ?? [];
  const key = others.some((other) => other.name !== apartFrom && fold(other.name) === fold(name))
    ? (text) => text.trim()
    : fold;
  return (cell) => [name, `~${name}`].map(key).includes(key(cell));
}

function renameCells(old, fresh, parameter) {
  const [column, isOld] = [columnOf(parameter, description.parameters), meaning(old, parameter, fresh)];
  if (column < 0 || !sheet.rows.some((cells) => isOld(cells[column]))) return;
  const rows = sheet.rows.map((cells) => (isOld(cells[column]) ? cells.with(column, fresh) : cells));
  setParameters(
    parameters,
    { ...sheet, rows },
    `In the column “${parameter}”, “${old}” is now “${fresh}”, as in the model.`,
  );
}

// How many seeds have this value, or any value of the parameter.
export function seedsWith(parameter, value) {
  const column = columnOf(parameter, description.parameters);
  const has = value === undefined ? (cell) => cell.trim() : meaning(value, parameter);
  return column < 0 ? 0 : sheet.rows.filter((cells) => has(cells[column])).length;
}
