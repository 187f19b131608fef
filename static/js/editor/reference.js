// The language reference, which opens beside the editor.

import { on } from "../web/dom.js";

const reference = document.getElementById("reference");
const toggle = document.getElementById("toggle-reference");
let opener = toggle;

function setOpen(open) {
  const hadFocus = reference.contains(document.activeElement);
  if (open) opener = document.activeElement.closest("#model *") ?? toggle;
  reference.hidden = !open;
  toggle.ariaExpanded = open;
  if (open) reference.querySelector(".prose").focus();
  else if (hadFocus) opener.focus();
}

toggle.addEventListener("click", () => setOpen(reference.hidden));
reference.querySelector("button").addEventListener("click", () => setOpen(false));
reference.addEventListener("keydown", ({ key }) => {
  if (key === "Escape") setOpen(false);
});
document.addEventListener("keydown", (event) => {
  if (event.key !== "F1") return;
  event.preventDefault();
  setOpen(reference.hidden);
});
on("model:language", (language) => {
  // A language that is only read has no page, and gets that of the one it is converted to.
  const parts = [...reference.querySelectorAll("[data-language]")];
  const shown = parts.find((part) => part.dataset.language === language) ?? parts[0];
  for (const part of parts) part.hidden = part !== shown;
});
on("tab:shown", () => setOpen(false));
