// The project's name, and beside it word of others' edits.

import { on } from "../web/dom.js";
import { anyUnsaved, rename } from "./saving.js";

const NEWS_MS = 6000;

const field = document.getElementById("project-name");
const news = document.getElementById("others-edit");
let timer;

function show(name) {
  field.value = field.defaultValue = name;
  document.title = `${name} · citweb`;
  for (const mention of document.querySelectorAll("[data-project-name]")) mention.textContent = name;
}

field.addEventListener("change", () => {
  const [old, name] = [field.defaultValue, field.value.trim().replace(/\s+/g, " ")];
  show(name || old);
  if (name && name !== old) rename(name);
});

field.addEventListener("keydown", ({ key }) => {
  if (key === "Escape") field.value = field.defaultValue;
});

on("project:seen", ({ name }) => {
  const isBeingTyped = field.value !== field.defaultValue;
  if (name !== field.defaultValue && !isBeingTyped && !anyUnsaved()) show(name);
});

on("project:changed", ({ part, author }) => {
  if (!author || author === document.body.dataset.account) return;
  news.textContent = `${author} edited the ${part === "seeds" ? "seeds" : "model"}`;
  clearTimeout(timer);
  timer = setTimeout(() => (news.textContent = ""), NEWS_MS);
});
