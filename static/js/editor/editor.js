// The model editor: puts Ace together with saving, checks, completion and drafts.

import "./reference.js";
import { embedded, emit, viewOnly } from "../web/dom.js";
import { checkAsTyped } from "./checks.js";
import { completeIn } from "./completion.js";
import { convertPastesIn } from "./conversion.js";
import { offerDraft } from "./draft.js";
import { replaceText } from "./following.js";
import { browseProblemsIn } from "./problems.js";
import { acts } from "./languages/acts.js";
import { ctwedge } from "./languages/ctwedge.js";
import { pict } from "./languages/pict.js";
import { readOnly } from "./languages/read_only.js";
import { autosave, flush } from "../projects/saving.js";

const LANGUAGES = { ctwedge, pict, acts, ...readOnly };
const PLACEHOLDER = `// Type or paste a model in CTWedge, PICT or ACTS:
Model Shop
Parameters:
  browser : { Chrome, Firefox }
  guest   : Boolean`;

const pane = document.getElementById("model");

ace.config.set("useStrictCSP", true);
export const editor = ace.edit("editor", {
  value: embedded("model-text"),
  placeholder: PLACEHOLDER,
  readOnly: viewOnly,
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
// The list of problems says all that the gutter does, so Tab passes the gutter by.
pane.querySelector(".ace_gutter").tabIndex = -1;
editor.commands.removeCommands(["showSettingsMenu", "openCommandPalette"]);

let isFollowing = false;
const save = autosave("model_text", {
  read: () => editor.getValue(),
  write(text) {
    isFollowing = true;
    replaceText(editor, text);
    isFollowing = false;
  },
});
editor.on("change", () => {
  emit("model:edited", { own: !isFollowing });
  if (!isFollowing) save();
});
const complete = completeIn(editor);

// The server tells the language from the text, so a pasted model needs no setting.
function follow({ language: key, words }) {
  const language = LANGUAGES[key];
  complete(language, words);
  if (editor.session.getMode() === language.mode) return;
  editor.session.setMode(language.mode);
  document.querySelector("#model-language span").textContent = language.title;
  emit("model:language", key);
}
follow({ language: pane.dataset.language, words: [] });
checkAsTyped(editor, follow);
browseProblemsIn(editor);
convertPastesIn(editor);

// A draft replaces the model, so it is offered only while there is nothing to lose.
const starter = embedded("starter-text");
function reflectDraftOffer() {
  const text = editor.session.getLength() < 100 ? editor.getValue() : null;
  const offer = document.getElementById("draft-offer");
  offer.hidden = text !== starter && text?.trim() !== "";
  offer.querySelector("p").textContent = text === starter ? "This is an example." : "Have a spreadsheet of values or tests?";
  document.getElementById("clear-model").hidden = text !== starter;
}
editor.on("input", reflectDraftOffer);
reflectDraftOffer();
offerDraft(async () => `?revision=${await flush()}`);
