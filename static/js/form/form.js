// The form view: draws the model's description, with its problems, and handles the keys.

import { editor } from "../editor/editor.js";
import { nameProblems } from "../editor/problems.js";
import { emit, on, viewOnly } from "../web/dom.js";
import { constraints } from "./constraints.js";
import { anyInsetEdited } from "./insets.js";
import { groups } from "./groups.js";
import { changeText, described, description, isCurrent, perform, redo, subscribe, undo } from "./model.js";
import { refuse, say } from "./notice.js";
import { parameters } from "./parameters.js";
import { anyRenamed } from "./renames.js";
import { results } from "./results.js";
import { showsForm, showView } from "./views.js";

// A shorter model is found by eye.
const SEARCH_FROM = 30;

const form = document.getElementById("form");
const search = document.getElementById("form-search");
const LISTS = { parameters, constraints, results, groups };
let problems = [];

function draw() {
  const { language, refusal = "" } = description;
  form.dataset.state = refusal ? "refused" : language === "ctwedge" ? "ready" : "foreign";
  document.getElementById("form-refusal").textContent = refusal;
  document.getElementById("form-language").textContent = description.title;
  for (const [name, list] of Object.entries(LISTS)) {
    list.draw(description[name]);
    list.node.closest("section").querySelector(".count").textContent = description[name].length || "";
  }
  search.parentElement.hidden =
    !search.value && description.parameters.length + description.constraints.length < SEARCH_FROM;
  drawProblems();
}

const everyRow = () =>
  Object.values(LISTS)
    .flatMap((list) => [...list.rows.values()])
    .flatMap((row) => [row, ...(row.rules?.rows.values() ?? [])]);
const holds = ({ lines: [first, last] }, line) => first <= line && line <= last;

// Their lines are those of the text that was checked, so until the next check each stays in its row.
function drawProblems() {
  if (!problems || !isCurrent()) return;
  for (const row of everyRow().filter(({ item }) => item)) {
    row.showProblems(problems.filter(({ span, severity }) => span && severity !== "note" && holds(row.item, span[0])));
  }
  nameProblems(placeOf);
}

// The form shows no line numbers, so there a problem goes by the name of its row.
function placeOf(line) {
  const nouns = { constraints: "Constraint", groups: "Group" };
  for (const key of Object.keys(LISTS)) {
    for (const [at, item] of description[key].entries()) {
      const rule = item.rules?.findIndex((each) => holds(each, line)) ?? -1;
      if (rule >= 0) return `${item.name}, rule ${rule + 1}`;
      if (holds(item, line)) return item.name || (nouns[key] && `${nouns[key]} ${at + 1}`);
    }
  }
}

// The row for a line of the text, if it has one.
function rowAt(line) {
  for (const list of Object.values(LISTS)) {
    const item = list.items.find((each) => [each, ...(each.rules ?? [])].some((part) => holds(part, line)));
    if (!item) continue;
    const row = list.rowOf(item);
    const rule = row.rules?.items.find((each) => holds(each, line));
    return rule ? row.rules.rowOf(rule) : row;
  }
}

function refresh() {
  if (showsForm() || anyRenamed()) described().catch((error) => showsForm() && refuse(error));
}

subscribe(draw);
search.addEventListener("input", draw);
for (const event of ["model:view", "project:connected"]) on(event, refresh);
on("model:edited", () => {
  problems = null;
  refresh();
});
on("model:problems", (found) => {
  problems = found;
  drawProblems();
});
on("model:locate", async (line) => {
  if (!showsForm() || !line) return;
  await described().catch(refuse);
  const row = rowAt(line);
  if (row) row.focus();
  else emit("model:show-text", line);
});

on("model:forbid", async ({ pairs, done }) => {
  if (document.querySelector(".workspace.folded")) document.getElementById("fold-model").click();
  try {
    await perform(() => ({ do: "Forbid", values: pairs }));
    say(`${pairs.map(([name, value]) => `“${value}” (${name})`).join(" with ")} is now forbidden.`, { Undo: undo });
    const row = constraints.rowOf(description.constraints.at(-1));
    row.element.scrollIntoView({ block: "center" });
    row.element.animate({ backgroundColor: ["var(--accent-tint)", "transparent"] }, 2500);
    done?.(true);
  } catch (error) {
    if (description.language !== "ctwedge") showView("form");
    refuse(error);
    done?.(false);
  }
});

const travellers = { undo, redo };
for (const [way, travel] of Object.entries(travellers)) {
  const control = document.getElementById(`model-${way}`);
  const reflect = () =>
    (control.ariaDisabled = !editor.session.getUndoManager()[way === "undo" ? "canUndo" : "canRedo"]());
  control.addEventListener("click", () => travel().catch(refuse));
  on("model:edited", () => setTimeout(reflect));
  reflect();
}

document.getElementById("clear-model").addEventListener("click", () => {
  const focus = () => (showsForm() ? parameters.adder : editor).focus();
  // The form may still be loading, and then cannot take the focus yet.
  changeText(() => ({ text: "" })).then(() => document.activeElement.closest("#form") || focus(), refuse);
  focus();
});
document
  .getElementById("form-keep")
  .addEventListener("click", () => document.querySelector("[name=model-view][value=text]").click());

const isTyping = (node) =>
  node.closest(".inset") || (node.matches("input[type=text], input[type=search], textarea") && node.value !== node.defaultValue);

document.getElementById("model").addEventListener("keydown", (event) => {
  const { key, target, shiftKey } = event;
  if (!showsForm() || viewOnly || target.closest("dialog") || !(event.ctrlKey || event.metaKey) || isTyping(target))
    return;
  const travel = { z: shiftKey ? redo : undo, y: redo }[key.toLowerCase()];
  if (!travel) return;
  event.preventDefault();
  travel().catch(refuse);
});

// Up and Down go from row to row. With Alt, they take the row along.
form.addEventListener("keydown", (event) => {
  const by = { ArrowUp: -1, ArrowDown: 1 }[event.key];
  const { target } = event;
  if (!by || target.closest(".inset")) return;
  event.preventDefault();
  const own = target.closest(".row");
  if (event.altKey)
    return (
      viewOnly ||
      everyRow()
        .find((row) => row.element === own)
        ?.move?.(by)
    );
  const stops = [...form.querySelectorAll("[data-stop]")].filter((node) => node.checkVisibility());
  const next = stops[stops.indexOf(own?.querySelector("[data-stop]") ?? target) + by];
  const beside = target.closest(".values") && next?.closest(".parameter")?.querySelector(".add-value");
  (beside?.checkVisibility() ? beside : next)?.focus();
});

addEventListener("beforeunload", (event) => {
  const typed = [...form.querySelectorAll(".name-field, .new-name > input, .add-value")].some(
    (input) => input.value !== input.defaultValue,
  );
  if (typed || anyInsetEdited()) event.preventDefault();
});

refresh();
