// The clipboard: a block of cells goes in and out as in a spreadsheet, and a table is imported.

import { blockToText, textToBlock } from "./grid/clipboard.js";
import { commands } from "./commands.js";
import { addTable } from "./importing.js";
import { edit, grid } from "./table.js";
import { blockOf, fold, tiled, withBlock } from "./sheet.js";
import { checkSize, panel, parameters, sheet } from "./store.js";

// As in the engine, the header is among this many of the first lines.
const TOP_LINES = 100;

const { selection } = grid;

// A table has names along its top or down its side, or is CSV with a cell for each parameter.
// Anything else is a block of cells.
function isTable(text) {
  const lines = text.trim().split(/\r\n?|\n/, TOP_LINES);
  if (/^[\s|:-]*-[\s:]*\|[\s|:-]*$/.test(lines[1] ?? "")) return true;
  const rows = lines.map((line) => line.split(/[\t,;|]/).map((word) => fold(word.replace(/^[\s"*`]+|[\s"*`]+$/g, ""))));
  const values = folded(parameters);
  const names = new Set(parameters.map(({ name }) => joined(fold(name))));
  const named = (words) => new Set(words.filter((word) => !values.has(word) && names.has(joined(word)))).size;
  const known = (words) => words.filter((word) => values.has(word)).length;
  const isHeader = (words, index) => named(words) > Math.max(known(words), index ? 1 : 0);
  const hasHeader = rows.length > 1 && rows.some(isHeader);
  const isWide = rows.some((words) => words.length > 1);
  const hasSide = rows.filter((words) => words.length > 2 && named(words.slice(0, 2))).length > 1;
  // A note may say anything, a parameter's name too. Only their values beside the names make a table.
  if (grid.source.columns[selection.range.left]?.renamable) return (hasHeader || hasSide) && isWide && rows.some(known);
  const isOneCell = values.has(fold(lines[0])) || /^[-+]?\d+,\d+$/.test(lines[0]);
  const isCsv = !isOneCell && !text.includes("\t") && parameters.length > 1 && rows[0].length === parameters.length;
  return hasHeader || hasSide || isCsv;
}

// A header in the user's own words, such as "Operating system", stands above the model's values.
function hasOwnHeader([first, second = []]) {
  const values = folded(parameters);
  const isValue = (text) => values.has(fold(text));
  const titles = first.filter((text, column) => /\p{L}/u.test(text) && isValue(second[column] ?? ""));
  return !first.some(isValue) && new Set(titles).size > 1;
}

// Whole new rows whose values would mostly land under the wrong parameters.
function isMisaligned(block) {
  const { top, left } = selection.range;
  if (top < sheet.rows.length || left > 0 || block[0].length < 2) return false;
  const [values, own] = [folded(parameters), grid.source.columns.map((column) => folded([column]))];
  const fits = block
    .slice(0, TOP_LINES)
    .flatMap((cells) => cells.map(fold).flatMap((word, column) => (values.has(word) ? [own[column]?.has(word)] : [])));
  return fits.filter(Boolean).length < fits.length / 2;
}

const folded = (columns) => new Set(columns.flatMap(({ values }) => values.map(fold)));

const joined = (name) => name.replace(/[\s_]/g, "");

function pasteBlock(block) {
  const { top, bottom, left, right } = selection.range;
  const width = block.reduce((widest, cells) => Math.max(widest, cells.length), 0);
  // As in a spreadsheet, a block is repeated over a selection that it fits evenly.
  const reach = (size, selected) => (selected > 0 && selected % size === 0 ? selected : size) - 1;
  const range = { top, left, bottom: top + reach(block.length, bottom - top + 1), right: left + reach(width, right - left + 1) };
  const pasted = edit(() => {
    checkSize(Math.max(sheet.rows.length, range.bottom + 1), Math.max(sheet.header.length, range.right + 1));
    const even = block.map((cells) => cells.concat(Array(width - cells.length).fill("")));
    return withBlock(sheet, range, tiled(even, range));
  });
  const start = { row: top, column: left };
  if (pasted) grid.select(start, { row: range.bottom, column: range.right }, start);
}

function paste(event) {
  const { activeElement: focused } = document;
  const text = event.clipboardData.getData("text/plain");
  const inCell = focused === grid.editor.field;
  const elsewhere = panel.closest("[hidden]") || (!inCell && focused.closest("input, textarea, dialog, #editor"));
  if (elsewhere || !text) return;
  const several = /[\t\n\r]/.test(text.trim());
  // Lines of text belong in a note that is open, but not in a value.
  if (inCell && !(several && (text.includes("\t") || grid.editor.hasList))) return;
  // Only a paste into the grid itself may overwrite cells.
  const inGrid = grid.root.contains(focused);
  if (!inGrid && !several && !isTable(text)) return;
  event.preventDefault();
  grid.commit();
  const block = inGrid && !isTable(text) && textToBlock(text);
  if (!block || hasOwnHeader(block) || isMisaligned(block)) addTable(text);
  else {
    pasteBlock(block);
    grid.focus();
  }
}

function copy(event) {
  const block = document.activeElement === grid.root ? blockOf(sheet, selection.stored) : [];
  if (!block.length) return;
  event.preventDefault();
  event.clipboardData.setData("text/plain", blockToText(block));
  if (event.type === "cut") commands["clear-cells"].run();
}

document.addEventListener("paste", paste);
document.addEventListener("copy", copy);
document.addEventListener("cut", copy);
