// PICT's language: how to colour it, and what may come next.

import {
  anyOf, comparisons, inBraces, isComparison, keywords, LETTER, members, modeOf, named, names, NUMBER,
  splitAtCursor, WORD,
} from "./words.js";

const NAME = "\\[(?:[^\\]\\\\\\n]|\\\\.)*\\]";
const QUOTED = `"(?:[^"\\\\\\n]|\\\\.)*"|[“„][^“”„\\n]*[”“]`;
const DECLARED = '^[^[\\]"“(:#{]+(?=:)';
const KEYWORDS = ["IF", "THEN", "ELSE", "AND", "OR", "NOT", "IN", "LIKE", "IsNegative", "IsPositive"];

const rules = {
  start: [
    { token: "comment", regex: "#.*$" },
    { token: "variable", regex: DECLARED, next: "values" },
    { token: "variable", regex: NAME },
    { token: "string", regex: QUOTED },
    { token: "keyword", regex: anyOf(...KEYWORDS), caseInsensitive: true },
    { token: "constant", regex: NUMBER },
    { token: "identifier", regex: WORD },
    { token: "keyword.operator", regex: "[=<>@]" },
    { token: "punctuation", regex: "[,;{}()]" },
  ],
  // Any text can be a value, so keywords and `#` mean nothing here.
  values: [
    { token: "text", regex: "$", next: "start" },
    { token: "negative", regex: "~[^,|(]*" },
    { token: "variable", regex: "<[^,>]*>" },
    { token: "constant", regex: "\\(\\d+\\)(?=\\s*(?:,|$))" },
    { token: "punctuation", regex: "[:,|]" },
    { token: "identifier", regex: "[^,|(\\s][^,|(]*" },
  ],
};

const TOKEN = new RegExp(`#.*|${NAME}|${QUOTED}|\\[[^\\]\\n]*$|"[^"\\n]*$|${WORD}|<>|[<>]=|\\S`, "g");
const UNFINISHED = new RegExp(`^(?:${WORD}|"[^"]*|\\[[^\\]]*)$`);

function suggest(before, parameters) {
  const line = before.slice(before.lastIndexOf("\n") + 1);
  if (new RegExp(DECLARED).test(line)) return { typed: "", choices: [] };
  const { tokens: all, typed } = splitAtCursor(before, TOKEN, UNFINISHED);
  const tokens = all.filter((token) => !token.startsWith("#"));
  // A word at the start of a line may be a new parameter's name, unless constraints have begun.
  if (line.trim() === typed && !typed.startsWith("[") && !tokens.some((token) => token.startsWith("["))) {
    return { typed, choices: [] };
  }
  return { typed, ...inConstraint(tokens, parameters) };
}

function inConstraint(tokens, parameters) {
  if (inBraces(tokens)) {
    if (/^in$/i.test(tokens[tokens.lastIndexOf("{") - 1])) return members(tokens, parameters);
    return { choices: names(parameters.map(({ name }) => ({ name: name.slice(1, -1) }))) };
  }
  const previous = tokens.at(-1) ?? "";
  const compared = isComparison(previous) && named(parameters, tokens.at(-2));
  if (compared) return comparisons(compared, parameters);
  if (previous.startsWith("[") && !isComparison(tokens.at(-2))) return { choices: keywords("IN", "LIKE", "NOT") };
  if (/[\]"”\d)}]$/.test(previous)) return { choices: keywords("AND", "OR", "THEN", "ELSE") };
  return { choices: [...names(parameters), ...keywords("IF", "NOT")] };
}

export const pict = {
  title: "PICT",
  mode: modeOf(rules, { lineCommentStart: "#" }),
  wordCharacter: new RegExp(`${LETTER}|["[]`),
  suggest,
};
