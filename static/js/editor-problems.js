// Shows a model's problems: underlined in the editor, and listed below it.

import { counted, element, icon } from "./dom.js";

const { Range } = ace.require("ace/range");
const KINDS = { error: "error", warning: "warning", note: "info" };

const verdict = document.getElementById("verdict");
const list = document.getElementById("problems");
let markers = [];

export function showProblems(editor, problems) {
  const { session } = editor;
  const located = problems.filter(({ span }) => span);
  markers.forEach((marker) => session.removeMarker(marker));
  markers = located.map(({ span, severity }) =>
    session.addMarker(rangeOf(session, span), `underline ${severity}`, "text"),
  );
  session.setAnnotations(
    located.map(({ span, severity, message }) => ({
      row: span[0] - 1,
      text: message,
      type: KINDS[severity],
    })),
  );
  list.replaceChildren(...problems.slice(0, 200).map((problem) => listItem(editor, problem)));

  const counts = Object.keys(KINDS)
    .map((kind) => [problems.filter(({ severity }) => severity === kind).length, kind])
    .filter(([count]) => count);
  if (counts.length) showVerdict(counts.map((count) => counted(...count)).join(", "));
  else showVerdict("No problems", "check", "good");
}

export function showVerdict(text, iconName, tone = "") {
  verdict.className = tone;
  verdict.replaceChildren(iconName ? icon(iconName) : "", text);
}

function listItem(editor, { severity, message, span }) {
  const place = element("span", { class: "muted" }, span ? `Line ${span[0]}` : "");
  const button = element("button", { type: "button" }, icon(KINDS[severity]), message, place);
  button.addEventListener("click", () => {
    if (span) editor.selection.setRange(rangeOf(editor.session, span));
    editor.renderer.scrollCursorIntoView(null, 0.5);
    editor.focus();
  });
  return element("li", { class: severity }, button);
}

// The engine counts characters from 1, and Ace counts UTF-16 units from 0.
function rangeOf(session, [line, column, endLine, endColumn]) {
  const point = (line, column) => {
    const before = [...session.getLine(line - 1)].slice(0, column - 1);
    return [line - 1, before.join("").length + column - 1 - before.length];
  };
  return new Range(...point(line, column), ...point(endLine, endColumn));
}
