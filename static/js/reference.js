// The language reference, which opens beside the editor.

import { on } from "./dom.js";

const reference = document.getElementById("reference");
const toggle = document.getElementById("toggle-reference");

function setOpen(open) {
  const hadFocus = reference.contains(document.activeElement);
  reference.hidden = !open;
  toggle.ariaExpanded = open;
  if (open) reference.querySelector("button").focus();
  else if (hadFocus) toggle.focus();
}

toggle.addEventListener("click", () => setOpen(reference.hidden));
reference.querySelector("button").addEventListener("click", () => setOpen(false));
reference.addEventListener("keydown", ({ key }) => {
  if (key === "Escape") setOpen(false);
});
on("tab:shown", () => setOpen(false));
