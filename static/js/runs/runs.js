// Starts runs, and chooses whose suite the panels show.

import { post } from "../web/http.js";
import { flush } from "../projects/saving.js";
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

// Acts on the project as it is on screen. If that changes its model or seeds, the page reloads.
async function actOnProject(url, { withSeeds, thenTab }) {
  const options = new FormData(form);
  options.set("revision", await flush());
  options.set("with_seeds", withSeeds !== undefined);
  if (options.get("effort") !== "timed") options.delete("time_limit");
  const response = await post(url, options);
  form.querySelector(".menu").open = false;
  viewRun("");
  if (thenTab) showTab(thenTab);
  if (response.headers.has("HX-Refresh")) location.reload();
}

const resultTab = () => (document.getElementById("coverage").hidden ? "suite" : "coverage");

form.addEventListener("submit", (event) => {
  event.preventDefault();
  if (!running()) act(() => actOnProject(form.action, { thenTab: resultTab() }));
});

document.addEventListener("click", ({ target }) => {
  const data = target.closest("button")?.dataset ?? {};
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
  if (document.querySelector("dialog[open]")) return;
  event.preventDefault();
  form.requestSubmit();
});

document.getElementById("generate").disabled = false;
