// Starts runs, and chooses whose suite the panels show.

import { post } from "../web/http.js";
import { flush } from "../projects/saving.js";
import { choose } from "./planning.js";
import { preview } from "./preview.js";
import { refresh, running } from "./status.js";
import { viewRun } from "../workspace/address.js";
import { showTab } from "../workspace/tabs.js";
import { clearError, showError } from "../web/toast.js";

const form = document.getElementById("run-options");
let acting = false;

async function act(action) {
  if (acting) return;
  acting = true;
  clearError();
  try {
    await action();
  } catch (error) {
    showError(error);
  }
  await refresh();
  acting = false;
}

// The options and the project, as they are on screen.
async function currentFields() {
  const fields = new URLSearchParams(new FormData(form));
  fields.set("revision", await flush());
  if (fields.get("effort") !== "timed") fields.delete("time_limit");
  return fields;
}

// If the action changes the project's model or seeds, the page reloads.
async function actOnProject(url, { preview: previewUrl, withSeeds, thenTab }) {
  const fields = await (previewUrl ? preview(previewUrl, currentFields) : currentFields());
  if (!fields) return;
  fields.set("with_seeds", withSeeds !== undefined);
  const response = await post(url, fields);
  for (const menu of form.querySelectorAll(".menu")) menu.open = false;
  viewRun("");
  if (thenTab) showTab(thenTab);
  if (response.headers.has("HX-Refresh")) location.reload();
}

const resultTab = () => (document.getElementById("coverage").hidden ? "suite" : "coverage");

form.addEventListener("submit", (event) => {
  event.preventDefault();
  if (!running()) act(() => actOnProject(form.action, { ...form.dataset, thenTab: resultTab() }));
});

document.addEventListener("click", ({ target }) => {
  const data = target.closest("button")?.dataset ?? {};
  if (data.runOptions) choose(JSON.parse(data.runOptions), { show: !data.projectAction });
  if (data.runAction) act(() => post(data.runAction).then(() => viewRun("")));
  if (data.projectAction) act(() => actOnProject(data.projectAction, data));
  if (data.viewRun !== undefined) {
    viewRun(data.viewRun);
    showTab(resultTab());
    document.getElementById(`tab-${resultTab()}`).focus();
    refresh();
  }
});

document.addEventListener("keydown", (event) => {
  if (event.key !== "Enter" || !(event.ctrlKey || event.metaKey)) return;
  if (document.querySelector("dialog[open], [data-view-only]")) return;
  event.preventDefault();
  form.requestSubmit();
});

document.getElementById("generate").disabled = false;
