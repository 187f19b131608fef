// The Steps tab: shows the rows, and asks the server for their mistakes and their preview.

import { editor } from "../editor/editor.js";
import { flush } from "../projects/saving.js";
import { on } from "../web/dom.js";
import { get } from "../web/http.js";
import { viewedRun } from "../workspace/address.js";
import { fill } from "../workspace/parts.js";
import { offerNames } from "./inserting.js";
import { annotate, append, follow } from "./list.js";
import { isOwnEdit, section } from "./store.js";

const TYPING_MS = 400;
const UNCHECKED = "The model has errors, so the steps are not checked.";

const [panel, view, preview, notice, suggest] = ["steps", "steps-view", "steps-preview", "steps-notice", "steps-suggest"].map((id) =>
  document.getElementById(id),
);
let language = document.getElementById("model").dataset.language;
let suggested = [];
let test = "";
let requests = 0;
let timer;

function reflect() {
  const { steps, hasRoom } = section();
  const state = !hasRoom ? "unready" : language !== "ctwedge" ? "foreign" : steps.length ? "steps" : "none";
  for (const part of view.children) part.hidden = part.dataset.shown !== state;
  return steps;
}

function say(text) {
  notice.textContent = text;
  notice.hidden = !text;
}

async function ask() {
  const request = ++requests;
  if (panel.hidden || language !== "ctwedge") return;
  try {
    await flush();
    const found = await (await get(`${view.dataset.url}?${new URLSearchParams({ run: viewedRun(), test })}`)).json();
    if (request === requests) take(found);
  } catch (error) {
    if (request === requests) say(`The preview is out of date. ${error.message}`);
  }
}

function take(found) {
  const onTitle = found.problems?.find(({ span }) => span?.[0] === section().title + 1);
  say(found.problems ? (onTitle?.message ?? "") : UNCHECKED);
  suggested = found.suggested;
  suggest.disabled = !suggested.length;
  annotate(found);
  offerNames(found.names);
  fill(preview, found.preview);
}

function refresh() {
  if (panel.hidden) return;
  follow(reflect());
  ask();
}

// One edit may come as several changes, and the rows follow only the whole of it.
let isBehind = false;
on("model:edited", () => {
  requests++;
  if (panel.hidden) return;
  clearTimeout(timer);
  timer = setTimeout(ask, TYPING_MS);
  if (isBehind) return;
  const own = isOwnEdit();
  isBehind = true;
  queueMicrotask(() => {
    isBehind = false;
    const steps = reflect();
    if (!own) follow(steps);
  });
});
on("model:language", (key) => {
  language = key;
  refresh();
});
for (const event of ["tab:shown", "suite:changed", "run:chosen", "project:connected"]) on(event, refresh);

function add(steps) {
  const field = append(steps);
  reflect();
  field.focus();
}

function show(id) {
  test = id;
  ask();
}

view.addEventListener("click", ({ target }) => {
  const control = target.closest("button");
  if (control?.matches("[data-adds-step]")) add([{}]);
  if (control?.dataset.test) show(control.dataset.test);
});
preview.addEventListener("change", ({ target }) => show(target.value));
suggest.addEventListener("click", () => add(suggested));
document.getElementById("steps-undo").addEventListener("click", () => editor.undo());
document.getElementById("steps-convert").addEventListener("click", () => {
  document.getElementById("model-language").click();
  document.querySelector("#conversion [value=ctwedge]").click();
});

reflect();
refresh();
