// Shows a model's problems: underlined in the editor, and listed below it.

import { counted, element, emit, icon } from "../web/dom.js";
import { positionOf } from "./following.js";

const { Range } = ace.require("ace/range");
const { HoverTooltip } = ace.require("ace/tooltip");
const KINDS = { error: "error", warning: "warning", note: "info" };
const MOST_SHOWN = 1000;

const verdict = document.getElementById("verdict");
const list = document.getElementById("problems");
let underlined = [];

export function showProblems(editor, problems) {
  const { session } = editor;
  for (const { marker, range } of underlined) {
    session.removeMarker(marker);
    range.start.detach();
    range.end.detach();
  }
  const shown = problems
    .slice(0, MOST_SHOWN)
    .map((problem) => (problem.span ? underline(session, problem) : problem));
  underlined = shown.filter(({ span }) => span);
  session.setAnnotations(
    underlined.map(({ range, severity, message }) => ({
      row: range.start.row,
      text: message,
      type: KINDS[severity],
    })),
  );
  const hadFocus = list.contains(document.activeElement);
  list.replaceChildren(...shown.map((problem) => listItem(editor, problem)));
  list.querySelector("button")?.removeAttribute("tabindex");
  if (hadFocus) (list.querySelector("button") ?? editor).focus();
  list.classList.remove("outdated");
  emit("model:problems", shown);

  const counts = Object.keys(KINDS)
    .map((kind) => [problems.filter(({ severity }) => severity === kind).length, kind])
    .filter(([count]) => count);
  if (counts.length) showVerdict(counts.map((count) => counted(...count)).join(", "));
  else showVerdict("No problems", "check", "good");
}

// `nameAt` gives the form's name for a line, if it has one.
export function nameProblems(nameAt) {
  for (const place of list.querySelectorAll("[data-line]")) {
    const name = nameAt(Number(place.dataset.line));
    place.parentElement.querySelector(".row-name")?.remove();
    if (name) place.before(element("span", { class: "muted row-name" }, name));
  }
}

export const markProblemsOutdated = () => list.classList.add("outdated");

export function showVerdict(text, iconName, tone = "") {
  verdict.className = tone;
  verdict.replaceChildren(iconName ? icon(iconName) : "", text);
}

// Adds the keys that step through the problems and fix them, and their messages under the pointer.
export function browseProblemsIn(editor) {
  const step = (direction) => () => {
    const from = editor.getSelectionRange().start;
    const order = (a, b) => direction * Range.comparePoints(a, b);
    const ranges = underlined.map(({ range }) => range).sort((a, b) => order(a.start, b.start));
    select(editor, ranges.find(({ start }) => order(start, from) > 0) ?? ranges[0]);
  };
  const fixNearest = () => {
    const { row, column } = editor.getCursorPosition();
    const fixable = underlined.filter(({ fixes }) => fixes);
    const problem =
      fixable.find(({ range }) => range.contains(row, column)) ??
      fixable.find(({ range }) => range.start.row <= row && row <= range.end.row);
    if (problem) applyFix(editor, problem, problem.fixes[0]);
    // Nothing changes out of sight: the first press only goes there.
    else select(editor, fixable[0]?.range);
  };
  editor.commands.addCommands([
    { name: "quickFix", bindKey: { win: "Ctrl-.", mac: "Command-." }, exec: fixNearest },
    { name: "goToNextError", bindKey: "F8", exec: step(1) },
    { name: "goToPreviousError", bindKey: "Shift-F8", exec: step(-1) },
  ]);

  const tooltip = new HoverTooltip();
  tooltip.setDataProvider((event) => {
    const { row, column } = event.getDocumentPosition();
    const here = underlined.filter(({ range }) => range.contains(row, column));
    const text = element("div", {}, here.map(({ message }) => message).join("\n"));
    if (here.length) tooltip.showForRange(editor, here[0].range, text, event);
  });
  tooltip.addToEditor(editor);
}

// The list is one stop for Tab, however long it is.
list.addEventListener("keydown", (event) => {
  const buttons = [...list.querySelectorAll("button")];
  const step = { ArrowUp: -1, ArrowLeft: -1, ArrowDown: 1, ArrowRight: 1 }[event.key];
  const next = buttons[buttons.indexOf(event.target) + step];
  if (!next) return;
  event.preventDefault();
  event.target.tabIndex = -1;
  next.tabIndex = 0;
  next.focus();
});

function listItem(editor, problem) {
  const { severity, message, span, range, fixes } = problem;
  const button = element(
    "button",
    { type: "button", tabindex: -1 },
    icon(KINDS[severity]),
    element("span", { class: "offscreen" }, `${severity}: `),
    message,
    element("span", { class: "muted place", "data-line": span?.[0] ?? null }, span ? `Line ${span[0]}` : ""),
  );
  button.addEventListener("click", () => select(editor, range));
  const offer = fixes && !editor.getReadOnly() ? fixButtons(editor, problem) : "";
  return element("li", { class: severity }, button, offer);
}

function fixButtons(editor, problem) {
  const buttons = problem.fixes.map((fix, index) => {
    const title = index ? null : "Ctrl+. in the editor";
    const button = element("button", { type: "button", class: "button", tabindex: -1, title }, fix.title);
    // The second click of a double one may find the next problem's button here.
    button.addEventListener("click", ({ detail }) => detail < 2 && applyFix(editor, problem, fix));
    button.addEventListener("mousedown", (event) => event.preventDefault());
    return button;
  });
  return element("div", { class: "actions" }, ...buttons);
}

// A fix is made for the text that was checked. If that has been edited, the next check brings another.
function applyFix(editor, { range, checked }, { text }) {
  const { session } = editor;
  if (editor.getReadOnly() || session.getTextRange(range) !== checked) return;
  const end = session.replace(range.clone(), text);
  select(editor, Range.fromPoints(end, end));
}

function select(editor, range) {
  if (range) editor.selection.setRange(range);
  // The form shows the place, or else gives way to the text.
  emit("model:locate", range && range.start.row + 1);
  if (!editor.container.checkVisibility()) return;
  editor.renderer.scrollCursorIntoView(null, 0.5);
  editor.focus();
}

// The ends are anchors, which move with the text until the next check.
function underline(session, problem) {
  const [line, column, endLine, endColumn] = problem.span;
  const range = new Range();
  range.start = anchorAt(session, line, column);
  range.end = anchorAt(session, endLine, endColumn);
  // What is missing at the end of a line has no text of its own to underline.
  if (range.isEmpty()) range.start.setPosition(range.start.row, range.start.column - 1);
  const marker = session.addMarker(range, `underline ${problem.severity}`, "text");
  return { ...problem, range, marker, checked: problem.fixes && session.getTextRange(range) };
}

function anchorAt(session, line, column) {
  const position = positionOf(session, line, column);
  return session.doc.createAnchor(position.row, position.column);
}
