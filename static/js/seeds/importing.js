// Whole tables into the seeds, by way of the import dialog.

import { ImportDialog } from "../importing/dialog.js";
import { onDrop } from "../importing/source.js";
import { counted } from "../web/dom.js";
import { post } from "../web/http.js";
import { saveNow } from "../projects/saving.js";
import { grid } from "./table.js";
import { change, panel, sheet, subscribe } from "./store.js";

const dialog = document.getElementById("paste-seeds");
const picker = document.getElementById("seed-file");
const howRead = document.getElementById("seed-how-read");
let queue = Promise.resolve();

const asFile = (seeds) => new Blob([JSON.stringify(seeds)]);

// A result is { before, after, added }: the seeds without the table and with it.
const importer = new ImportDialog(dialog, {
  async prepare(body, earlier) {
    // The stored model helps to read the table.
    await saveNow();
    // It takes only one row to tell which columns are in use.
    const { header, rows } = earlier?.before ?? sheet;
    const used = header.map((_, column) => rows.find((cells) => cells[column].trim())?.[column] ?? "");
    body.set("grid", asFile({ header, rows: [used] }));
  },

  show(_, earlier) {
    dialog.querySelector(".primary").textContent = earlier ? "Replace the rows" : "Add rows";
  },

  async accept(body, earlier) {
    let asked, read;
    // If the seeds were edited meanwhile, the answer lacks the edit.
    while (asked !== sheet) {
      asked = sheet;
      if (earlier && earlier.after !== sheet) throw new Error("The seeds have changed since. Delete the rows, and bring the table again.");
      body.set("grid", asFile(earlier?.before ?? asked));
      read = await (await post(panel.dataset.read, body)).json();
      await grid.editor.closed();
    }
    const { header, rows } = read.seeds;
    change({ header, rows }, { message: `Added ${counted(read.added, "row")}.` });
    howRead.hidden = false;
    return { before: earlier?.before ?? asked, after: sheet, added: read.added };
  },

  done({ added }) {
    grid.select({ row: sheet.rows.length - added, column: 0 });
    if (!document.activeElement.matches("input, textarea") || dialog.contains(document.activeElement)) grid.focus();
  },
});

// Takes a File or a text. One that is brought while another is being read waits for its turn.
export function addTable(table) {
  queue = queue.then(async () => {
    panel.ariaBusy = true;
    await importer.bring(table);
    panel.ariaBusy = null;
    if (dialog.open) await new Promise((resolve) => dialog.addEventListener("close", resolve, { once: true }));
  });
}

howRead.addEventListener("click", () => importer.reopen());
subscribe(() => (howRead.hidden = true));

for (const button of panel.querySelectorAll("[data-upload]")) {
  button.addEventListener("click", () => picker.click());
}

picker.addEventListener("change", () => {
  if (picker.files.length) addTable(picker.files[0]);
  picker.value = "";
});

onDrop(panel, (files) => files.forEach(addTable));
