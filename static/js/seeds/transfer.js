// Seeds in and out: the clipboard, the paste dialog, and files that are picked or dropped.

import { counted } from "../web/dom.js";
import { blockToText, textToBlock } from "./grid/clipboard.js";
import { post } from "../web/http.js";
import { saveNow } from "../projects/saving.js";
import { commands } from "./commands.js";
import { edit, grid } from "./table.js";
import { blockOf, fold, tiled, withBlock } from "./sheet.js";
import { change, checkSize, panel, parameters, sheet } from "./store.js";
import { clearError, showError } from "../web/toast.js";

// As in the engine, the header is among this many of the first lines.
const TOP_LINES = 100;

const fileInput = document.getElementById("seed-file");
const dialog = document.getElementById("paste-seeds");
const { selection } = grid;

async function addTable(field, content) {
  clearError();
  panel.ariaBusy = true;
  try {
    // The stored model helps to find the header.
    await saveNow();
    let asked, read;
    // If the seeds were edited meanwhile, the answer lacks the edit.
    while (asked !== sheet) {
      asked = sheet;
      const body = new FormData();
      body.set("grid", new Blob([JSON.stringify(asked)]));
      body.set(field, content);
      read = await (await post(panel.dataset.read, body)).json();
      await grid.editor.closed();
    }
    const { header, rows } = read.seeds;
    change({ header, rows }, { message: [`Added ${counted(read.added, "row")}.`, ...read.notes].join("\n") });
    dialog.close();
    grid.select({ row: rows.length - read.added, column: 0 });
    if (!document.activeElement.matches("input, textarea") || dialog.contains(document.activeElement)) grid.focus();
  } finally {
    panel.ariaBusy = null;
  }
}

// A table has a header, or is CSV with a cell for each parameter. Anything else is a block of cells.
function isTable(text) {
  const lines = text.trim().split(/\r\n?|\n/, TOP_LINES);
  const words = (line) => line.split(/[\t,;|]/).map((word) => fold(word.replace(/^[\s"*`]+|[\s"*`]+$/g, "")));
  const values = new Set(parameters.flatMap((parameter) => parameter.values.map(fold)));
  const names = new Set(parameters.map(({ name }) => fold(name)).filter((name) => !values.has(name)));
  const named = (line) => new Set(words(line).filter((word) => names.has(word))).size;
  const known = (line) => words(line).filter((word) => values.has(word)).length;
  const isHeader = (line, index) => named(line) > Math.max(known(line), index ? 1 : 0);
  if (lines.length > 1 && (lines.some(isHeader) || /^[\s|:-]*-[\s:]*\|[\s|:-]*$/.test(lines[1]))) return true;
  const inParameter = !grid.source.columns[selection.range.left]?.renamable;
  const [first] = lines;
  const isOneCell = values.has(fold(first)) || /^[-+]?\d+,\d+$/.test(first);
  return inParameter && !isOneCell && !text.includes("\t") && parameters.length > 1 && words(first).length === parameters.length;
}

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
  if (!inGrid || isTable(text)) addTable("text", text).catch(showError);
  else {
    pasteBlock(textToBlock(text));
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

dialog.querySelector(".primary").addEventListener("click", async () => {
  const [text, failure] = [dialog.querySelector("textarea"), dialog.querySelector(".error-text")];
  if (panel.ariaBusy) return;
  try {
    await addTable("text", text.value);
    text.value = failure.textContent = "";
  } catch (error) {
    failure.textContent = error.message;
  }
});

for (const button of panel.querySelectorAll("[data-upload]")) {
  button.addEventListener("click", () => fileInput.click());
}

fileInput.addEventListener("change", () => {
  if (fileInput.files.length) addTable("file", fileInput.files[0]).catch(showError);
  fileInput.value = "";
});

panel.addEventListener("dragover", (event) => {
  if (event.dataTransfer.types.includes("Files")) event.preventDefault();
});

panel.addEventListener("drop", (event) => {
  const [file] = event.dataTransfer.files;
  if (!file) return;
  event.preventDefault();
  addTable("file", file).catch(showError);
});
