// The model's two views, Form and Text. Each project opens in the one that it was left in.

import { editor } from "../editor/editor.js";
import { emit, on } from "../web/dom.js";

const pane = document.getElementById("model");
const choices = [...pane.querySelectorAll("[name=model-view]")];
const memory = `citweb.view.${location.pathname}`;

export const showsForm = () => pane.dataset.view === "form";

export function showView(view) {
  pane.dataset.view = view;
  for (const choice of choices) choice.checked = choice.value === view;
  if (view === "text") editor.resize(true);
  emit("model:view", view);
}

function choose(view) {
  localStorage.setItem(memory, view);
  showView(view);
}

for (const choice of choices) choice.addEventListener("change", () => choose(choice.value));

on("model:show-text", (line) => {
  showView("text");
  editor.gotoLine(line, editor.session.getLine(line - 1).search(/\S|$/));
  editor.focus();
});

const wanted = [localStorage.getItem(memory), pane.dataset.view];
showView(wanted.find((view) => choices.some(({ value }) => value === view)));
