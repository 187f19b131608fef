// Keeps the seeds' columns in step with the model's parameters.

import { fold, isVacant, parametersOf, withoutColumns } from "./sheet.js";
import { parameters, setParameters, sheet } from "./store.js";

const CHARACTER_WIDTH = 7.2;
const [NARROWEST, WIDEST] = [76, 280];
const MEASURED_ROWS = 100;
const NO_NAME = /^(true|false|yes|no|y|n|on|off|enabled|disabled|[+-]?[\d.,]+)$/;

export function describeColumns() {
  const sample = sheet.rows.slice(0, MEASURED_ROWS);
  return parametersOf(sheet.header, parameters).map((parameter, column) => {
    const name = parameter?.name ?? sheet.header[column];
    const texts = parameter?.values ?? sample.map((cells) => cells[column]);
    const longest = texts.reduce((most, text) => Math.max(most, text.length), name.length);
    const width = Math.ceil(longest * CHARACTER_WIDTH) + (parameter ? 32 : 20);
    return {
      name,
      values: parameter?.values ?? [],
      renamable: !parameter,
      width: Math.max(NARROWEST, Math.min(WIDEST, width)),
    };
  });
}

// A column whose parameter has gone is renamed with it, or else is kept if it holds anything.
export function followModel(list) {
  if (JSON.stringify(list) === JSON.stringify(parameters)) return;
  const [before, after] = [parametersOf(sheet.header, parameters), parametersOf(sheet.header, list)];
  const header = [...sheet.header];
  const [vacant, messages] = [[], []];
  before.forEach((parameter, column) => {
    if (!parameter || after[column]) return;
    const successor = list.length === parameters.length ? list[parameters.indexOf(parameter)] : null;
    if (isVacant(sheet, column)) vacant.push(column);
    else if (successor && !after.includes(successor) && isRenamed(parameter, successor, list, column)) {
      header[column] = successor.name;
      messages.push(`The column “${parameter.name}” is now “${successor.name}”, like its parameter.`);
    }
  });
  const renamed = messages.length ? { ...sheet, header } : sheet;
  setParameters(list, vacant.length ? withoutColumns(renamed, vacant) : renamed, messages.join("\n"));
}

// As in the engine, only named values show a rename: any two Booleans have the same values. The
// column of any other parameter stays, and the review offers it to the new one.
// A name that is being typed may pass through that of a column of notes, which must not follow it.
function isRenamed(parameter, successor, list, column) {
  const values = new Set(successor.values.map(fold));
  const keepsValues = (other) => parameter.values.every((value) => other.values.includes(value));
  const fresh = list.filter((other) => !parameters.some(({ name }) => name === other.name));
  return (
    parameter.values.some((value) => !NO_NAME.test(fold(value))) &&
    keepsValues(successor) &&
    fresh.filter(keepsValues).length === 1 &&
    sheet.rows.some((cells) => values.has(fold(cells[column])))
  );
}
