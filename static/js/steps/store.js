// The steps in the model's text, and the edits to them. The editor saves, merges and undoes these.

import { editor } from "../editor/editor.js";
import { sharedEnds } from "../editor/following.js";
import { linesOf, readSection } from "./template.js";

const { Range } = ace.require("ace/range");
const { session } = editor;

// What was being typed in, so that Undo takes back the whole of it.
let lastTyped = null;
let isWriting = false;
editor.on("change", () => isWriting || (lastTyped = null));

export const section = () => readSection(editor.getValue());
export const isOwnEdit = () => isWriting;

// Only what differs is replaced, so that Undo can pass by a colleague's edit of the same step.
function replace(range, text) {
  const { doc } = session;
  const [old, start] = [doc.getTextRange(range), doc.positionToIndex(range.start)];
  const [from, tail] = sharedEnds(old, text);
  const differing = Range.fromPoints(doc.indexToPosition(start + from), doc.indexToPosition(start + old.length - tail));
  doc.replace(differing, text.slice(from, text.length - tail));
}

// Each of `splices` is [start, end, lines], in rows of the text. They come from the last to the first.
function write(splices, typedIn = null) {
  const undoManager = session.getUndoManager();
  if (!typedIn || typedIn !== lastTyped) undoManager.startNewGroup();
  [isWriting, lastTyped] = [true, typedIn];
  for (const [start, end, lines] of splices) {
    const above = { row: start - 1, column: session.getLine(start - 1).length };
    const last = { row: end - 1, column: session.getLine(end - 1).length };
    session.mergeUndoDeltas = true;
    replace(Range.fromPoints(above, last), lines.map((line) => `\n${line}`).join(""));
  }
  isWriting = false;
}

// The step below must not be taken for more of this one, which now has a dash.
function rewritten(steps, index, step) {
  const [{ start, end }, next] = [steps[index], steps[index + 1]];
  const own = [start, end, linesOf(step)];
  return next && !next.marked ? [...rewritten(steps, index + 1, next), own] : [own];
}

export function change(index, parts, typedIn) {
  const { steps } = section();
  write(rewritten(steps, index, { ...steps[index], ...parts }), typedIn);
}

// In place of `removed` steps from `index` on.
export function splice(index, removed, added) {
  const { title, steps } = section();
  const lines = added.flatMap(({ action, expected, condition, comments }) => linesOf({ action, expected, condition, comments, indent: steps[0]?.indent }));
  if (title < 0) {
    const end = editor.getValue().trimEnd().split("\n").length;
    return write([[end, end, ["Steps:", ...lines]]]);
  }
  const start = removed ? steps[index].start : (steps[index - 1]?.end ?? title + 1);
  const next = steps[index + removed];
  const below = next && !next.marked ? rewritten(steps, index + removed, next) : [];
  write([...below, [start, removed ? steps[index + removed - 1].end : start, lines]]);
}

// With the step below it. Each takes along the comments above it.
export function swap(index) {
  const { title, steps } = section();
  const [upper, lower] = steps.slice(index);
  const top = steps[index - 1]?.end ?? title + 1;
  const moved = (from, step, { marked }) => [...session.doc.getAllLines().slice(from, step.start), ...linesOf({ ...step, marked })];
  const below = steps[index + 2]?.marked ? [] : steps.slice(index + 2, index + 3).flatMap((next) => rewritten(steps, index + 2, next));
  write([...below, [top, lower.end, [...moved(upper.end, lower, upper), ...moved(top, upper, lower)]]]);
}
