// The menu that puts a placeholder where the cursor was.

import { button } from "../form/controls.js";
import { lastField } from "./list.js";

const menu = document.getElementById("steps-insert");
const [search, choices] = [menu.querySelector("input"), document.getElementById("steps-names")];
let names = [];
let field = null;

document.getElementById("step-rows").addEventListener("focusin", ({ target }) => {
  if (target.matches("textarea") && !target.closest(".draft")) field = target;
});

function insert(placeholder) {
  const into = field?.isConnected ? field : lastField();
  if (into !== field) into.selectionStart = into.value.length;
  const gap = /[\p{L}\p{N}]$/u.test(into.value.slice(0, into.selectionStart)) ? " " : "";
  menu.open = false;
  into.focus();
  into.setRangeText(gap + placeholder, into.selectionStart, into.selectionEnd, "end");
  into.dispatchEvent(new Event("input"));
}

function draw() {
  const found = names.filter(([name]) => name.toLowerCase().includes(search.value.trim().toLowerCase()));
  choices.replaceChildren(...found.map(([name, placeholder]) => button({}, () => insert(placeholder), name)));
}

// Each is [name, placeholder].
export function offerNames(fresh) {
  if (JSON.stringify(fresh) === JSON.stringify(names)) return;
  names = fresh;
  draw();
}

menu.addEventListener("toggle", () => {
  search.value = "";
  draw();
  if (menu.open) search.focus();
});
search.addEventListener("input", draw);
search.addEventListener("keydown", (event) => {
  if (event.key !== "Enter") return;
  event.preventDefault();
  choices.firstChild?.click();
});
