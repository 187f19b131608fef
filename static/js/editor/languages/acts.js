// ACTS's language: how to colour it, and what may come next.

import {
  anyOf, comparisons, isComparison, keywords, LETTER, modeOf, named, names, NUMBER, splitAtCursor, WORD,
} from "./words.js";

const QUOTED = '"[^"\\n]*"|[“„][^“”„\\n]*[”“]';
const SECTIONS = ["[System]", "[Parameter]", "[Relation]", "[Constraint]", "[Test Set]"];
const TYPES = ["enum", "int", "boolean"];

const rules = {
  start: [
    { token: "comment", regex: "(?:^|\\s)\\s*--(?:\\s.*)?$|^\\s*--.*$" },
    { token: "keyword", regex: "^\\s*\\[[\\w\\s]*\\]\\s*$" },
    { token: "variable", regex: '^[^(:"]+(?=(?:\\(\\s*\\w+\\s*\\)\\s*)?:)' },
    { token: "keyword.operator", regex: `\\(\\s*(?:${TYPES.join("|")})\\s*\\)(?=\\s*:)`, caseInsensitive: true },
    { token: "negative", regex: ";.+$" },
    { token: "string", regex: QUOTED },
    { token: "constant", regex: `${anyOf("true", "false")}|${NUMBER}` },
    { token: "identifier", regex: WORD },
    { token: "keyword.operator", regex: "[-=<>!&|+*/%]" },
    { token: "punctuation", regex: "[:,;()[\\]]" },
  ],
};

const TOKEN = new RegExp(`^\\[[\\w ]*$|${QUOTED}|"[^"]*$|${WORD}|=>|[=!<>]=|\\S`, "g");
const UNFINISHED = new RegExp(`^(?:${WORD}|"[^"]*|\\[[\\w ]*)$`);
const OPERAND = new RegExp(`^(?:${WORD}|${QUOTED}|\\))$`);

function suggest(before, parameters) {
  const line = before.slice(before.lastIndexOf("\n") + 1).trimStart();
  const { tokens, typed } = splitAtCursor(line, TOKEN, UNFINISHED);
  if (typed.startsWith("[")) return { typed, choices: keywords(...SECTIONS) };
  // With no title in sight, the section is a long one.
  const title = before.match(/^\s*\[[\w ]+\]\s*$/gm)?.at(-1) ?? (line.includes("(") ? "" : "constraint");
  if (/constraint/i.test(title)) return { typed, ...inConstraint(tokens, parameters) };
  if (/relation/i.test(title)) return { typed, choices: tokens.includes("(") ? names(parameters) : [] };
  return { typed, choices: tokens.at(-1) === "(" && !tokens.includes(":") ? keywords(...TYPES) : [] };
}

function inConstraint(tokens, parameters) {
  const previous = tokens.at(-1) ?? "";
  const compared = isComparison(previous) && named(parameters, tokens.at(-2));
  if (compared) return comparisons(compared, parameters);
  return { choices: OPERAND.test(previous) ? [] : names(parameters) };
}

export const acts = {
  title: "ACTS",
  mode: modeOf(rules, { lineCommentStart: "--" }),
  wordCharacter: new RegExp(`${LETTER}|["[]`),
  suggest,
};
