// The Steps section of a model's text, read as citengine/steps/template.py reads it. It is done
// here too, so that each key goes straight into the text, with or without a server.

const REST = String.raw`[^\S\n]*:[^\S\n]*(?://[^\n]*)?$`;
const GAP = String.raw`(?:\s|//[^\n]*\n|/\*(?:[^*]|\*(?!/))*\*/)*`;
const DECLARATION = String.raw`[{[#]|(?:boolean|if|otherwise|else)\b`;
const SKIPPED_TEXT = String.raw`//[^\n]*|/\*[^]*?\*/|(?<unclosed>/\*)|"[^"\n]*"|'[^'\n]*'|[“„][^“”„\n]*[”“]|‘[^‘’\n]*’`;
const TITLE = new RegExp(String.raw`(?<title>^[^\S\n]*steps${REST}(?!${GAP}(?:${DECLARATION})))|${SKIPPED_TEXT}`, "gim");
const NEXT_TITLE = new RegExp(String.raw`^\s*(?:parameters|constraints|relations|results)${REST}`, "i");
const SKIPPED_LINE = /^\s*(?:steps\s*:\s*)?(?:\/\/[^]*)?$/i;
const OPENING = /^(?<indent>\s*)(?:(?<action>[-*•–]|\d{1,4}[.)])(?:\s+|$)|(?<expected>expect(?:ed(?: result)?)?)\s*:\s*|(?<condition>when)\s*:\s*|(?<more>\|)(?:\s|$))?/i;
const LABELS = { action: "-", expected: "  expect:", condition: "  when:" };

export const PARTS = Object.keys(LABELS);

// `title` is the section's row, or -1. A text that ends inside a comment has no room for one.
export function readSection(text) {
  const lines = text.split("\n");
  for (const { groups, index } of text.matchAll(TITLE)) {
    if (groups.unclosed) return { title: -1, steps: [], hasRoom: false };
    if (!groups.title) continue;
    const title = text.slice(0, index).split("\n").length - 1;
    const length = lines.slice(title).findIndex((line) => NEXT_TITLE.test(line));
    return { title, steps: readSteps(lines.slice(0, length < 0 ? undefined : title + length), title), hasRoom: true };
  }
  return { title: -1, steps: [], hasRoom: text.trim() !== "" };
}

// A step has the rows from `start` up to `end`, with any `comments` among them.
export function readSteps(lines, first = 0) {
  const steps = [];
  let part;
  for (let row = first; row < lines.length; row++) {
    if (SKIPPED_LINE.test(lines[row])) continue;
    const { 0: opening, groups } = lines[row].match(OPENING);
    const kind = [...PARTS, "more"].find((name) => groups[name]);
    let step = steps.at(-1);
    if (!step || kind === "action" || !(kind || (step.marked && groups.indent.length > step.indent.length))) {
      step = { start: row, indent: groups.indent, marked: groups.action, action: [], expected: [], condition: [] };
      steps.push(step);
      part = step.action;
    }
    part = step[kind] ?? part;
    part.push(lines[row].slice(opening.length).trimEnd());
    step.end = row + 1;
  }
  return steps.map((step) => ({
    ...step,
    ...Object.fromEntries(PARTS.map((name) => [name, step[name].join("\n").trim()])),
    comments: lines.slice(step.start, step.end).filter((line) => line.trim() && SKIPPED_LINE.test(line)),
  }));
}

export const tidied = (text) => text.trim().replace(/[^\S\n]+$/gm, "");

export function linesOf({ indent = "  ", marked, comments = [], ...step }) {
  const labels = { ...LABELS, action: marked ?? LABELS.action };
  const lines = PARTS.filter((name) => name === "action" || step[name]?.trim()).flatMap((name) => {
    const [first, ...more] = tidied(step[name] ?? "").split("\n");
    return [`${labels[name]} ${first}`, ...more.map((line) => `  | ${line}`)];
  });
  return [...lines.map((line) => (indent + line).trimEnd()), ...comments];
}
