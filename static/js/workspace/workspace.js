// The workspace's entry point: loads each panel, and handles the project as a whole.

import "../coverage/coverage.js";
import "../editor/editor.js";
import "../execution/execution.js";
import "../files/files.js";
import "../form/form.js";
import "../history/history.js";
import "../projects/conflicts.js";
import "../projects/name.js";
import "../projects/rescue.js";
import "../runs/runs.js";
import "../seeds/seeds.js";
import "./splitter.js";
import "../steps/steps.js";
import "../suites/suite.js";
import { RequestError } from "../web/http.js";
import { flush, saveNow } from "../projects/saving.js";
import { showError } from "../web/toast.js";

document.addEventListener("submit", (event) => {
  const form = event.target;
  if (!form.matches("[data-needs-saved], [data-saves-if-possible]")) return;
  event.preventDefault();
  (form.matches("[data-needs-saved]") ? flush() : saveNow()).then(() => form.submit(), showError);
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
