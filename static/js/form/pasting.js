// What is typed or pasted, as parameters and values. Each reading comes with the other one.

import { textToBlock } from "../seeds/grid/clipboard.js";
import { tidy } from "./controls.js";

const NAME_TITLE = /^(parameters?|names?|factors?|fields?|inputs?|variables?)$/i;
const VALUES_TITLE = /^(values?|levels?|options?|choices?)( ?1)?$/i;
// The comma of 1,000 or of "Tea (hot, black)" is part of a value.
const BETWEEN_VALUES = /(?:(?<!\d),|,(?!\d))(?![^(]*\))/;

const filled = (texts) => texts.map(tidy).filter(Boolean);
const transposed = (block) => block[0].map((_, column) => block.map((cells) => cells[column]));
const hasGap = (cells) => cells.some((cell, at) => cell && at && !cells[at - 1]);

export const isBlock = (text) => /[\t\n]/.test(text.trim());

// The likelier reading first.
export function valueReadings(text) {
  if (isBlock(text)) return [filled(textToBlock(text).flat())];
  const [whole, split] = [filled([text]), filled(text.split(BETWEEN_VALUES))];
  if (split.length > 1) return [split, whole];
  const atEveryComma = filled(text.split(","));
  return atEveryComma.length > 1 ? [whole, atEveryComma] : [split];
}

// Rows such as "browser: Chrome, Edge", or cells with the names down the side or across the top.
export function parameterReadings(text) {
  const lines = cellsOf(text)
    .map((cells) => cells.map(tidy))
    .filter((cells) => cells.some(Boolean));
  if (!lines.length) return [];
  const width = Math.max(...lines.map((cells) => cells.length));
  const square = lines.map((cells) => Array.from({ length: width }, (_, at) => cells[at] ?? ""));
  const columns = transposed(square).filter((cells) => cells.some(Boolean));
  const rows = transposed(columns);
  const hasTitles = rows.length > 1 && NAME_TITLE.test(rows[0][0]) && VALUES_TITLE.test(rows[0][1] ?? "");
  const down = { layout: "down the side", parameters: parametersIn(rows.slice(Number(hasTitles))) };
  const across = { layout: "across the top", parameters: parametersIn(columns) };
  const repeats = (cells) => new Set(filled(cells)).size < filled(cells).length;
  const looksAcross = !columns.some(hasGap) && (rows.some(hasGap) || (columns.length > 2 && repeats(columns[0])));
  return looksAcross && !hasTitles ? [across, down] : [down, across];
}

function cellsOf(text) {
  if (text.includes("\t")) return textToBlock(text);
  const lines = text.split(/[\r\n]+/).filter(tidy);
  const named = lines.map((line) => line.match(/^([^:]+):(?:\s+|(?=.*,))(.*)$/)?.slice(1));
  const separator = [";", ","].find((sign) => lines.length > 1 && lines.every((line) => line.includes(sign)));
  if (!separator || named.every(Boolean)) return lines.map((line, at) => named[at] ?? [line]);
  // As in a CSV file, one in quotes parts nothing.
  return textToBlock(text.replace(/"[^"]*"|[;,]/g, (found) => (found === separator ? "\t" : found)));
}

// A line without a name, or with the same one again, has more values for that parameter.
function parametersIn(lines) {
  const found = new Map();
  let name = "Parameter";
  for (const [first, ...cells] of lines) {
    name = first || name;
    const values = filled(cells);
    found.set(name, [...(found.get(name) ?? []), ...(values.length === 1 ? valueReadings(values[0])[0] : values)]);
  }
  return [...found].map(([name, values]) => ({ name, values: [...new Set(values)] }));
}
