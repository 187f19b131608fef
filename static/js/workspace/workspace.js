// The workspace's entry point: loads each panel, and handles the project as a whole.

import "../coverage/coverage.js";
import "../editor/editor.js";
import "../history/history.js";
import "../runs/runs.js";
import "../seeds/seeds.js";
import "./splitter.js";
import "../suites/suite.js";
import { post, RequestError } from "../web/http.js";
import { flush, saveNow } from "../projects/saving.js";
import { showError } from "../web/toast.js";

const name = document.getElementById("project-name");

name.addEventListener("change", async () => {
  name.value = name.value.trim() || name.defaultValue;
  try {
    await post(name.dataset.url, new URLSearchParams({ name: name.value }));
  } catch (error) {
    return showError(error);
  }
  name.defaultValue = name.value;
  document.title = `${name.value} · citweb`;
  for (const mention of document.querySelectorAll("[data-project-name]")) {
    mention.textContent = name.value;
  }
});

name.addEventListener("keydown", ({ key }) => {
  if (key === "Escape") name.value = name.defaultValue;
});

document.addEventListener("submit", (event) => {
  if (!event.target.matches("[data-needs-saved]")) return;
  event.preventDefault();
  flush().then(() => event.target.submit(), showError);
});

document.querySelector(".brand").addEventListener("click", (event) => {
  if (event.ctrlKey || event.metaKey || event.shiftKey) return;
  event.preventDefault();
  const { href } = event.currentTarget;
  saveNow().then(() => location.assign(href));
});

document.addEventListener("keydown", (event) => {
  if (event.key !== "s" || !(event.ctrlKey || event.metaKey)) return;
  event.preventDefault();
  saveNow();
});

for (const failure of ["htmx:responseError", "htmx:sendError"]) {
  document.addEventListener(failure, ({ detail: { xhr } }) => {
    showError(new RequestError(xhr.status, xhr.getResponseHeader("Content-Type"), xhr.responseText));
  });
}
