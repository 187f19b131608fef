// The model editor: puts Ace together with saving, checks, completion and drafts.

import { embedded } from "./dom.js";
import { checkAsTyped } from "./editor-checks.js";
import { completeIn } from "./editor-completion.js";
import { ctwedge as language } from "./editor-ctwedge.js";
import { offerDraft } from "./editor-draft.js";
import { browseProblemsIn } from "./editor-problems.js";
import { autosave, flush } from "./saving.js";

ace.config.set("useStrictCSP", true);
const editor = ace.edit("editor", {
  value: embedded("model-text"),
  mode: language.mode,
  placeholder: language.placeholder,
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
editor.commands.removeCommands(["showSettingsMenu", "openCommandPalette"]);

editor.on("change", autosave(document.getElementById("model").dataset.save, () => editor.getValue()));
checkAsTyped(editor, completeIn(editor, language));
browseProblemsIn(editor);

// A draft replaces the model, so it is offered only while there is nothing to lose.
const starter = embedded("starter-text");
function reflectDraftOffer() {
  const text = editor.session.getLength() < 100 ? editor.getValue() : null;
  document.getElementById("draft-offer").hidden = text !== starter && text?.trim() !== "";
}
editor.on("input", reflectDraftOffer);
reflectDraftOffer();
offerDraft(async () => `?revision=${await flush()}`);
