// The seeds panel: a header and rows of text, to paste, upload or type.

import { counted, embedded, number, on } from "./dom.js";
import { post } from "./http.js";
import { autosave, flush } from "./saving.js";
import { columnsOf, drawSuggestions, drawTable } from "./seeds-table.js";
import { setTabCount } from "./tabs.js";
import { clearError, showError } from "./toast.js";

const ROWS_PER_PAGE = 50;
const CELLS_PER_PAGE = 1500;

const panel = document.querySelector(".seeds");
const table = panel.querySelector("table");
const pager = panel.querySelector(".pager");
const notice = document.getElementById("seed-notice");
const fileInput = document.getElementById("seed-file");
const dialog = document.getElementById("paste-seeds");

let seeds = embedded("seed-table");
let beforeChange = null;
let parameters = [];
let columns = [];
let page = 0;

const changed = autosave(panel.dataset.save, () => JSON.stringify(seeds));

function draw() {
  const total = seeds.rows.length;
  columns = columnsOf(seeds.header, parameters);
  const size = Math.max(3, Math.min(ROWS_PER_PAGE, Math.floor(CELLS_PER_PAGE / columns.length)));
  page = Math.max(0, Math.min(page, Math.ceil(total / size) - 1));
  const [first, end] = [page * size, Math.min(total, (page + 1) * size)];

  const { row, column } = table.contains(document.activeElement) ? document.activeElement.dataset : {};
  drawTable(table, columns, seeds.rows.slice(first, end), first);
  focusCell(row, column);

  for (const part of panel.querySelectorAll("[data-when]")) {
    part.hidden = part.dataset.when !== (total ? "filled" : "empty");
  }
  const [range, previous, next] = pager.children;
  pager.hidden = total <= size;
  range.textContent = `${number(first + 1)}–${number(end)} of ${number(total)}`;
  previous.ariaDisabled = first === 0;
  next.ariaDisabled = end === total;
  setTabCount("seeds", total ? number(total) : "");
}

function focusCell(row, column) {
  table.querySelector(`[data-row="${row}"][data-column="${column}"]`)?.focus();
}

// A change with a message can be undone, until the next change.
function change(apply, message = "") {
  beforeChange = message ? structuredClone(seeds) : null;
  notice.querySelector("p").textContent = message;
  notice.hidden = !message;
  apply();
  changed();
}

function appendColumn(name) {
  seeds.header.push(name);
  seeds.rows.forEach((row) => row.push(""));
}

// A parameter's column is on screen from the start, but is stored only once it is used.
function storeColumns(count) {
  columns.slice(seeds.header.length, count).forEach(({ name }) => appendColumn(name));
}

async function addRowsFrom(field, content) {
  const body = new FormData();
  body.set(field, content);
  clearError();
  await flush();
  const read = await (await post(panel.dataset.read, body)).json();
  const message = [`Added ${counted(read.added, "row")}.`, ...read.notes].join("\n");
  change(() => (seeds = read.seeds), message);
  draw();
}

const actions = {
  previous: () => (page -= 1),
  next: () => (page += 1),
  upload: () => fileInput.click(),
  undo() {
    const restored = beforeChange;
    change(() => (seeds = restored));
  },
  clear() {
    const message = `Removed ${counted(seeds.rows.length, "row")}.`;
    change(() => Object.assign(seeds, { header: [], rows: [] }), message);
  },
  "add-row"() {
    change(() => seeds.rows.push(seeds.header.map(() => "")));
    page = Infinity;
    queueMicrotask(() => focusCell(seeds.rows.length - 1, 0));
  },
  "add-column"() {
    let name = "Note";
    for (let n = 2; columns.some((column) => column.name === name); n++) name = `Note ${n}`;
    change(() => {
      storeColumns(columns.length);
      appendColumn(name);
    });
    queueMicrotask(() => {
      const input = table.tHead.querySelector(`[data-column="${seeds.header.length - 1}"]`);
      input.focus();
      input.select();
    });
  },
  "delete-row"(row) {
    change(() => seeds.rows.splice(row, 1), `Deleted row ${row + 1}.`);
    queueMicrotask(() => focusCell(Math.min(row, seeds.rows.length - 1), 0));
  },
  "delete-column"(column) {
    const remove = () => [seeds.header, ...seeds.rows].forEach((row) => row.splice(column, 1));
    change(remove, `Deleted the column “${seeds.header[column]}”.`);
  },
  async paste() {
    const [text, failure] = [dialog.querySelector("textarea"), dialog.querySelector(".error-text")];
    try {
      await addRowsFrom("text", text.value);
      text.value = failure.textContent = "";
      dialog.close();
    } catch (error) {
      failure.textContent = error.message;
    }
  },
};

panel.addEventListener("click", ({ target }) => {
  const { action, index } = target.closest("[data-action]")?.dataset ?? {};
  if (!action) return;
  actions[action](Number(index));
  draw();
});

table.addEventListener("input", ({ target }) => {
  const [row, column] = [target.dataset.row, Number(target.dataset.column)];
  change(() => {
    storeColumns(column + 1);
    (row === undefined ? seeds.header : seeds.rows[row])[column] = target.value;
  });
});

table.addEventListener("keydown", ({ key, target, shiftKey, ctrlKey, metaKey }) => {
  if (key !== "Enter" || ctrlKey || metaKey || !target.matches("input")) return;
  const { row = -1, column } = target.dataset;
  if (row < 0) draw();
  focusCell(Number(row) + (shiftKey ? -1 : 1), column);
});

fileInput.addEventListener("change", () => {
  if (fileInput.files.length) addRowsFrom("file", fileInput.files[0]).catch(showError);
  fileInput.value = "";
});

// Several cells pasted anywhere on this tab are a table, not the text of one cell.
document.addEventListener("paste", (event) => {
  const text = event.clipboardData.getData("text/plain");
  const elsewhere = event.target.closest("#editor, dialog, .topbar") || panel.closest("[hidden]");
  if (elsewhere || !/[\t\n]/.test(text.trim())) return;
  event.preventDefault();
  addRowsFrom("text", text).catch(showError);
});

on("model:parsed", (outline) => {
  if (JSON.stringify(outline.parameters) === JSON.stringify(parameters)) return;
  parameters = outline.parameters;
  drawSuggestions(document.getElementById("seed-values"), parameters);
  draw();
});

draw();
