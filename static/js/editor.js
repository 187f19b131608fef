// The model editor: saves and checks the text as it is typed.

import { counted, embedded, emit } from "./dom.js";
import { mode } from "./editor-mode.js";
import { showProblems, showVerdict } from "./editor-problems.js";
import { post } from "./http.js";
import { autosave } from "./saving.js";

const PAUSE_MS = 300;
const urls = document.getElementById("model").dataset;

ace.config.set("useStrictCSP", true);
const editor = ace.edit("editor", {
  value: embedded("model-text"),
  mode,
  newLineMode: "unix",
  tabSize: 2,
  wrap: true,
  showPrintMargin: false,
  showFoldWidgets: false,
  displayIndentGuides: false,
  enableKeyboardAccessibility: true,
  textInputAriaLabel: "Model",
});
editor.renderer.setScrollMargin(10, 10);
editor.commands.removeCommand("showSettingsMenu");

const changed = autosave(urls.save, () => editor.getValue());
let edits = 0;
let timer;

editor.on("change", () => {
  edits += 1;
  changed();
  clearTimeout(timer);
  timer = setTimeout(check, PAUSE_MS);
});

// First the quick look at the syntax, then the slow one that solves the constraints.
async function check() {
  const [edit, text] = [edits, editor.getValue()];
  try {
    for (const url of [urls.syntax, urls.analysis]) {
      const { problems, outline, unanswered } = await (await post(url, text)).json();
      if (edit !== edits) return;
      if (unanswered) return showVerdict(`The constraints were not checked. ${unanswered}`, "info");
      showProblems(editor, problems);
      if (outline) showOutline(outline);
      if (problems.some(({ severity }) => severity === "error")) return;
      if (url === urls.syntax && !problems.length) showVerdict("Checking…", "more");
    }
  } catch (error) {
    if (edit === edits) showVerdict(`Not checked. ${error.message}`, "info");
  }
}

function showOutline(outline) {
  document.getElementById("measures").textContent =
    `${counted(outline.parameters.length, "parameter")} · ${counted(outline.constraints, "constraint")}`;
  emit("model:parsed", outline);
}

check();
