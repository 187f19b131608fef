// Puts into the editor the edits that were not typed in it.

const { Range } = ace.require("ace/range");

// The engine counts characters from 1, and Ace counts UTF-16 units from 0.
export function positionOf(session, line, column) {
  const before = [...session.getLine(line - 1).slice(0, 2 * column)].slice(0, column - 1);
  return { row: line - 1, column: before.join("").length };
}

// The form's changes, in the order of the text. Undo takes them back as one.
export function replaceOwnText({ session }, changes) {
  const undoManager = session.getUndoManager();
  undoManager.startNewGroup();
  for (const { span, text } of changes.toReversed()) {
    const range = Range.fromPoints(positionOf(session, ...span.slice(0, 2)), positionOf(session, ...span.slice(2)));
    session.doc.replace(range, text);
  }
  undoManager.startNewGroup();
}

// How many characters two texts share at the start, and at the end. The last `known` are shared.
export function sharedEnds(before, text, known = 0) {
  const shortest = Math.min(before.length, text.length);
  let [from, tail] = [0, Math.min(known, shortest)];
  while (from + tail < shortest && before[from] === text[from]) from++;
  while (from + tail < shortest && before.at(-1 - tail) === text.at(-1 - tail)) tail++;
  return [from, tail];
}

// Others' edits. The cursor stays with its line, and Undo passes them by.
export function replaceText({ session }, text) {
  const { doc, selection } = session;
  const [old, lines] = [doc.getAllLines(), text.split("\n")];
  const most = Math.min(old.length, lines.length);
  let [start, end] = [0, 0];
  while (start < most && old[start] === lines[start]) start++;
  while (start + end < most && old.at(-1 - end) === lines.at(-1 - end)) end++;
  if (start === old.length && start === lines.length) return;

  function followed({ row, column }) {
    if (row < start) return { row, column };
    if (row >= old.length - end) return { row: row + lines.length - old.length, column };
    const same = lines.indexOf(old[row], start);
    return { row: same >= 0 && same < lines.length - end ? same : row, column };
  }
  const [anchor, lead] = [selection.getAnchor(), selection.getCursor()].map(followed);

  // Within the lines that differ, only the characters that do are replaced.
  const before = old.join("\n");
  const [from, tail] = sharedEnds(before, text, end && old.slice(-end).join("\n").length);
  const range = Range.fromPoints(doc.indexToPosition(from), doc.indexToPosition(before.length - tail));

  const undoManager = session.getUndoManager();
  const mark = undoManager.startNewGroup();
  doc.replace(range, text.slice(from, text.length - tail));
  undoManager.markIgnored(mark);
  selection.setSelectionAnchor(anchor.row, anchor.column);
  selection.selectTo(lead.row, lead.column);
}
