// The seeds panel: ties the grid to its buttons, its shortcuts, the model and the review.

import "./menu.js";
import "./transfer.js";
import { counted, number, on } from "../web/dom.js";
import { chordOf } from "./grid/keyboard.js";
import { followModel } from "./columns.js";
import { applies, commands } from "./commands.js";
import { drawDetails, drawSummary } from "./findings.js";
import { grid, seedCount } from "./table.js";
import { startReviewing } from "./status.js";
import { panel, sheet, subscribe } from "./store.js";
import { setTabCount } from "../workspace/tabs.js";

const notice = document.getElementById("seed-notice");
const shortcuts = new Map(Object.entries(commands).flatMap(([name, { keys = [] }]) => keys.map((key) => [key, name])));

function draw({ message = "" } = {}) {
  const hadFocus = panel.contains(document.activeElement);
  for (const part of panel.querySelectorAll("[data-when]")) {
    part.hidden = part.dataset.when !== (sheet.rows.length ? "filled" : "empty");
  }
  notice.querySelector("p").textContent = message;
  notice.hidden = !message;
  const count = seedCount();
  setTabCount("seeds", count ? number(count) : "");
  drawSummary();
  grid.refresh();
  drawSelection();
  const { activeElement } = document;
  if (hadFocus && !(panel.contains(activeElement) && activeElement.checkVisibility())) focus();
}

function drawSelection() {
  drawDetails();
  for (const button of panel.querySelectorAll(".toolbar [data-action]")) {
    button.ariaDisabled = !applies(button.dataset.action);
  }
}

function focus() {
  if (sheet.rows.length) grid.focus();
  else panel.querySelector(".empty button").focus();
}

function run(name, data) {
  if (!applies(name)) return;
  focus();
  commands[name].run(data);
}

panel.addEventListener("click", ({ target }) => {
  const data = target.closest("[data-action]")?.dataset;
  if (data) run(data.action, data);
});

panel.addEventListener("keydown", (event) => {
  const name = shortcuts.get(chordOf(event));
  if (!name || event.target.closest("textarea, dialog")) return;
  if (event.target !== grid.root && !["undo", "redo"].includes(name)) return;
  event.preventDefault();
  run(name);
});

panel.addEventListener("selected", drawSelection);

// Columns must not move under a cell that is being typed in.
on("model:parsed", async ({ parameters }) => {
  await grid.editor.closed();
  followModel(parameters.map(({ name, values }) => ({ name, values })));
});

on("model:parsed", ({ seeds }) => {
  const banner = document.getElementById("model-seeds");
  banner.hidden = !seeds;
  banner.querySelector("p").textContent =
    `The model’s [Test Set] has ${counted(seeds, "seed")}. Every suite starts with that set, before any seeds here.`;
});

subscribe(draw);
startReviewing(() => {
  drawSummary();
  drawSelection();
  grid.view.draw();
});
draw();
