// The tab's one dialog. The server draws its form, and answers it with JSON once it is done.

import { copyOf } from "../importing/source.js";
import { emit } from "../web/dom.js";
import { get, post } from "../web/http.js";

const dialog = document.getElementById("round-dialog");
// An upload stores nothing until it is confirmed, so its file goes along with each correction.
let file = null;
let latest = 0;

function show(html) {
  const focused = dialog.contains(document.activeElement) && document.activeElement.id;
  dialog.innerHTML = html;
  for (const label of dialog.querySelectorAll(".import-choices label")) {
    label.control.id = `upload-${label.control.name}`;
    if ("value" in label.dataset) label.control.value = label.dataset.value;
  }
  const form = dialog.firstElementChild;
  dialog.className = form.className;
  if (!dialog.open) dialog.showModal();
  if (focused) document.getElementById(focused)?.focus();
  form.querySelector('[type="text"][autofocus]')?.select();
}

export async function openDialog(url) {
  file = null;
  show(await (await get(url)).text());
}

export async function openUpload(url, chosen) {
  file = new File([await copyOf(chosen)], chosen.name);
  const body = new FormData();
  body.set("file", file);
  show(await (await post(url, body)).text());
}

async function submit(form, submitter) {
  const ticket = ++latest;
  const body = new FormData(form, submitter);
  if (file) body.set("file", file);
  for (const { name } of form.querySelectorAll("[data-guessed] select")) body.delete(name);
  form.ariaBusy = true;
  try {
    const response = await post(form.getAttribute("action"), body);
    const text = await response.text();
    if (response.headers.get("Content-Type") === "application/json") {
      dialog.close();
      emit("round:changed", JSON.parse(text));
    } else if (ticket === latest && dialog.open) show(text);
  } catch (error) {
    form.querySelector(".error-text").textContent = error.message;
  }
  form.ariaBusy = false;
}

dialog.addEventListener("submit", (event) => {
  event.preventDefault();
  if (event.target.ariaBusy !== "true") submit(event.target, event.submitter);
});

dialog.addEventListener("change", ({ target }) => {
  const choice = target.closest(".import-choices label");
  if (choice) {
    choice.removeAttribute("data-guessed");
    for (const later of choice.parentElement.querySelectorAll(`:has(> #${target.id}) ~ label`)) later.dataset.guessed = "";
    // What was said of one column's words must not be held against another's.
    for (const word of target.form.querySelectorAll(".upload-words [name]")) word.disabled = true;
  }
  if (choice || target.matches("[data-corrects]")) submit(target.form);
});

dialog.addEventListener("click", ({ target }) => {
  if (target.closest("[data-cancel]")) dialog.close();
});
