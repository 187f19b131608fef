// The form's line to the model's text. Edits go into the editor, so both views share one undo.

import { editor } from "../editor/editor.js";
import { replaceOwnText } from "../editor/following.js";
import { ask } from "../projects/connection.js";
import { saveAfterwards } from "../projects/saving.js";
import { on, viewOnly } from "../web/dom.js";
import { pointerReleased } from "./controls.js";

export let description = { parameters: [], constraints: [], groups: [], results: [] };
let describedText = null;
let editedHere = false;
let queue = Promise.resolve();
const listeners = [];

// A listener gets the description before, and whether this tab has edited the text since.
export const subscribe = (listener) => listeners.push(listener);
export const isCurrent = () => describedText === editor.getValue();
export const parameterNamed = (name) => description.parameters.find((each) => each.name === name);

on("model:edited", ({ own }) => (editedHere ||= own));

function take(fresh) {
  const [before, own] = [description, editedHere];
  [description, describedText, editedHere] = [fresh, editor.getValue(), false];
  listeners.forEach((listener) => listener(before, own));
}

function inTurn(task) {
  queue = queue.catch(() => {}).then(task);
  return queue;
}

// An answer holds only for the text that was sent. If a colleague's edit came first, it asks again.
async function answerFor(question) {
  for (;;) {
    const text = editor.getValue();
    const answer = await question(text);
    await pointerReleased();
    if (text === editor.getValue()) return answer;
  }
}

async function describe() {
  if (!isCurrent()) take(await answerFor((text) => ask({ ask: "describe", text })));
}

export const described = () => inTurn(describe);

function editing(task) {
  if (viewOnly) return Promise.reject(new Error("You can only view this project. Duplicate it to make changes."));
  return saveAfterwards(inTurn(task));
}

// `question` takes the text, and answers with its `changes`, or with the whole new `text`.
export const changeText = (question) =>
  editing(async () => {
    const answer = await answerFor(question);
    if (answer.changes) replaceOwnText(editor, answer.changes);
    else if (answer.text !== undefined) replaceOwnText(editor, [changeTo(answer.text)]);
    answer.before?.();
    if (answer.description) take(answer.description);
    return answer;
  });

// `operation` is called when its turn comes, since an earlier one may rename what it is about.
// `onApplied` is called before the form is drawn again.
export const perform = (operation, onApplied) =>
  changeText(async (text) => ({ ...(await ask({ ask: "edit", text, operation: operation() })), before: onApplied }));

function changeTo(text) {
  const [old, lines] = [editor.session.doc.getAllLines(), text.split("\n")];
  const most = Math.min(old.length, lines.length) - 1;
  let [start, end] = [0, 0];
  while (start < most && old[start] === lines[start]) start++;
  while (start + end < most && old.at(-1 - end) === lines.at(-1 - end)) end++;
  const span = [start + 1, 1, old.length - end, [...old.at(-1 - end)].length + 1];
  return { span, text: lines.slice(start, lines.length - end).join("\n") };
}

const travel = (way) => () =>
  editing(() => {
    editor[way]();
    return describe();
  });
export const [undo, redo] = [travel("undo"), travel("redo")];
