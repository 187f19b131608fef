// Says whether the work is saved and, when it cannot be, why not and what can be done instead.

import { icon, on } from "../web/dom.js";
import { saveFile } from "../web/files.js";
import { post } from "../web/http.js";
import { anyUnsaved, onScreen, saveNow } from "./saving.js";
import { clearError, showError } from "../web/toast.js";

const label = document.getElementById("save-state");
const banner = document.getElementById("rescue");
const openedAs = label.dataset.role;
const state = { access: 200, role: openedAs, unsaved: false, failure: null, conflict: null };
let leaving = false;

function trouble() {
  const { access, role, unsaved, failure } = state;
  if (access !== 200) return access === 401 ? "signed-out" : "gone";
  if (unsaved && role === "view") return "viewer";
  return failure ? (failure.isRefusal ? "refused" : "retrying") : "";
}

function update(change) {
  Object.assign(state, change);
  const cause = trouble();
  if (!cause && !banner.hidden) clearError();
  // The page is drawn for one role.
  if (state.role !== openedAs && !state.unsaved && !cause && !leaving) return leave(() => location.reload());
  const failed = state.unsaved && Boolean(cause || state.conflict);
  const text = failed ? `Not saved${cause === "retrying" ? ". Retrying…" : ""}` : state.unsaved ? "Saving…" : "Saved";
  if (label.textContent !== text) label.replaceChildren(failed ? icon("warning") : "", text);
  label.classList.toggle("failed", failed);
  document.body.classList.toggle("gone", cause === "gone");
  banner.hidden = !cause;
  banner.querySelector("[data-failure]").textContent = state.failure?.message ?? "";
  for (const part of banner.querySelectorAll("[data-when]")) {
    part.hidden = !part.dataset.when.split(" ").includes(cause) || ("unsaved" in part.dataset && !state.unsaved);
  }
}

function leave(go) {
  leaving = true;
  go();
}

// A project file, so that the model and the seeds open again together.
function unsavedCopy() {
  const name = `${document.getElementById("project-name").value} (unsaved edits)`;
  const [text, { header, rows }] = [onScreen("model_text"), onScreen("seeds")];
  const project = {
    ...{ format: "citweb project", version: 1, name, revision: 1, created: new Date(), last_test_id: 0 },
    ...{ model_text: text, seeds_model_text: text, seeds: { header, rows }, runs: [], versions: [] },
  };
  return new File([JSON.stringify(project)], `${name}.citweb`, { type: "application/octet-stream" });
}

const actions = {
  async copy() {
    const body = new FormData();
    body.set("file", unsavedCopy());
    const { url } = await post(banner.dataset.open, body);
    leave(() => location.assign(url));
  },
  async download() {
    const file = unsavedCopy();
    saveFile(file, file.name);
  },
  discard: async () => leave(() => location.reload()),
};

banner.addEventListener("click", async ({ target }) => {
  const button = target.closest("[data-rescue]");
  if (!button || button.ariaDisabled || leaving) return;
  button.ariaDisabled = true;
  await actions[button.dataset.rescue]().catch(showError);
  button.ariaDisabled = null;
});

on("saving:state", update);
on("project:access", (access) => {
  const isBack = access === 200 && state.access !== 200;
  update({ access });
  if (isBack) saveNow();
});
on("project:seen", ({ role }) => {
  const isNew = role !== state.role;
  update({ role });
  if (isNew) saveNow();
});

addEventListener("beforeunload", (event) => {
  if (leaving || !anyUnsaved()) return;
  saveNow();
  event.preventDefault();
});
