// The grid's menu, which opens on a right click, on the menu key, and from the toolbar.

import { element } from "../web/dom.js";
import { applies, isAllowed } from "./commands.js";
import { grid } from "./table.js";
import { isVacant } from "./sheet.js";
import { sheet } from "./store.js";

const menu = document.getElementById("seed-menu");
const items = () => [...menu.querySelectorAll("button:enabled")];

for (const item of menu.querySelectorAll("button")) item.hidden = !isAllowed(item.dataset.action);

// An extra column can become that of any parameter whose own is still empty.
function attachments() {
  const { column } = grid.selection.active;
  const { columns } = grid.source;
  if (!columns[column]?.renamable || !isAllowed("attach")) return [];
  return columns
    .filter(({ renamable }, other) => !renamable && isVacant(sheet, other))
    .map(({ name }) =>
      element(
        "button",
        { type: "button", role: "menuitem", "data-action": "attach", "data-column": column, "data-parameter": name },
        `Use column as ${name}`,
      ),
    );
}

function open(x, y) {
  menu.querySelector("[role=group]").replaceChildren(...attachments());
  for (const item of menu.querySelectorAll("button")) item.disabled = !applies(item.dataset.action);
  menu.togglePopover(true);
  menu.style.left = `${Math.max(0, Math.min(x, innerWidth - menu.offsetWidth - 8))}px`;
  menu.style.top = `${Math.max(0, Math.min(y, innerHeight - menu.offsetHeight - 8))}px`;
  items()[0].focus();
}

function openBelow(node) {
  const { left, bottom } = node.getBoundingClientRect();
  open(left, bottom + 4);
}

grid.root.addEventListener("contextmenu", (event) => {
  if (grid.editor.cell) return;
  event.preventDefault();
  if (event.button === 2) open(event.clientX, event.clientY);
  else openBelow(grid.view.nodeOf(grid.selection.active));
});

document.getElementById("seed-more").addEventListener("click", ({ currentTarget }) => openBelow(currentTarget));

// It closes with the focus. A popover that closes itself would do so as the right button comes up.
menu.addEventListener("focusout", ({ relatedTarget }) => {
  if (!menu.contains(relatedTarget)) menu.togglePopover(false);
});
menu.addEventListener("mousedown", (event) => event.preventDefault());

menu.addEventListener("keydown", (event) => {
  const enabled = items();
  const at = enabled.indexOf(document.activeElement);
  const to = { ArrowUp: at - 1, ArrowDown: at + 1, Home: 0, End: -1 }[event.key];
  if (to !== undefined) enabled.at(to % enabled.length).focus();
  else if (event.key === "Escape" || event.key === "Tab") grid.focus();
  else return;
  event.preventDefault();
});
