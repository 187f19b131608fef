// A file that is opened or dropped on the home page. A spreadsheet starts a draft, and a model's
// encoding is shown where it had to be assumed.

import { post } from "../web/http.js";
import { showError } from "../web/toast.js";
import { onDrop } from "./source.js";

const SHOWN_LINES = 100;
const SPREADSHEET = /\.(csv|tsv|xls[xm]?|ods)$/i;

const dialog = document.getElementById("opening");
const [encoding, accept, cancel] = ["encoding", "accept", "cancel"].map((name) => dialog.querySelector(`[name=${name}]`));
const picker = document.getElementById("open-file");
let file;
let reading;

async function read(chosen) {
  const body = new FormData();
  body.set("file", file);
  body.set("encoding", chosen);
  return (await post(dialog.dataset.preview, body)).json();
}

function show(answer) {
  reading = answer;
  const lines = (answer.text ?? "").split(/\r\n?|\n/).filter((line) => /[^\0-\x7f]/.test(line));
  dialog.querySelector("pre").textContent = lines.slice(0, SHOWN_LINES).join("\n");
  dialog.querySelector(".error-text").textContent = answer.error ?? "";
  accept.disabled = Boolean(answer.error);
}

function submit(chosen) {
  const transfer = new DataTransfer();
  transfer.items.add(chosen);
  picker.files = transfer.files;
  picker.form.submit();
}

async function openModel(chosen) {
  file = chosen;
  const answer = await read("");
  if (!answer.ask) return submit(file);
  dialog.querySelector("strong").textContent = file.name;
  encoding.value = answer.encoding ?? "";
  show(answer);
  dialog.showModal();
}

// `drafter` is the import dialog of Start from a table.
export function offerOpening(drafter) {
  const open = (chosen) => (SPREADSHEET.test(chosen.name) ? drafter.show(chosen) : openModel(chosen).catch(showError));
  onDrop(document.body, ([dropped]) => open(dropped));
  picker.addEventListener("change", () => {
    const [chosen] = picker.files;
    picker.value = "";
    if (chosen) open(chosen);
  });
  encoding.addEventListener("change", async () => {
    const chosen = encoding.value;
    accept.disabled = true;
    const answer = await read(chosen).catch(({ message }) => ({ error: message }));
    if (chosen === encoding.value) show(answer);
  });
  accept.addEventListener("click", () => submit(new File([reading.text], file.name)));
  cancel.addEventListener("click", () => dialog.close());
}
