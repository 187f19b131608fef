// CTWedge and our additions to it: how to colour them, and what may come next.

import {
  anyOf, comparisons, inBraces, isComparison, keywords, LETTER, members, modeOf, named, names, NUMBER,
  splitAtCursor, WORD,
} from "./words.js";

const QUOTED = `"[^"\\n]*"|'[^'\\n]*'|[“„][^“”„\\n]*[”“]|‘[^‘’\\n]*’`;
const TITLES = ["Constraints", "Relations", "Results"];
const OPERATORS = ["and", "or", "not", "in", "if", "then", "else"].flatMap((word) => [word, word.toUpperCase()]);

const rules = {
  start: [
    { token: "comment", regex: "//.*$" },
    { token: "comment", regex: "/\\*", next: "comment" },
    { token: "keyword", regex: `^\\s*Model\\b(?!\\s*:)|\\b(?:Parameters|${TITLES.join("|")})\\s*:` },
    { token: "variable", regex: `(?:${WORD}|${QUOTED})(?=\\s*:)` },
    { token: "negative", regex: `~\\s*-?(?:${NUMBER}|${WORD}|${QUOTED})` },
    { token: "string", regex: QUOTED },
    { token: "keyword.operator", regex: anyOf("Boolean", "step", "abstract", "strength", "otherwise", ...OPERATORS) },
    { token: "constant", regex: `${anyOf("true", "TRUE", "false", "FALSE")}|${NUMBER}` },
    { token: "identifier", regex: WORD },
    { token: "keyword.operator", regex: "[-=<>!&|+*/%@]" },
    { token: "punctuation", regex: "[#:,;.{}()[\\]]" },
  ],
  comment: [{ token: "comment", regex: "\\*/", next: "start" }, { defaultToken: "comment" }],
};

const TOKEN = new RegExp(`//.*|/\\*[^]*?(?:\\*/|$)|${QUOTED}|"[^"\\n]*$|${WORD}|<?[=-]>|[=!<>]=|\\S`, "g");
const UNFINISHED = new RegExp(`^(?:${WORD}|"[^"]*)$`);
const OPERAND = new RegExp(`^(?:${WORD}|${QUOTED}|[)}])$`);

const titles = (tokens) =>
  keywords(...TITLES.filter((title) => !tokens.includes(title)).map((title) => `${title}:`));

function suggest(before, parameters) {
  const { tokens: all, typed } = splitAtCursor(before, TOKEN, UNFINISHED);
  const tokens = all.filter((token) => !/^\/[/*]/.test(token));
  const startsLine = /(?:^|\n)[ \t]*$/.test(before.slice(0, before.length - typed.length));
  const section = tokens.findLast((token, index) => TITLES.includes(token) && tokens[index + 1] === ":");
  if (section === "Relations") return { typed, choices: inRelations(tokens, parameters) };
  if (section === "Results") return { typed, ...inResults(tokens, parameters, startsLine) };
  if (!section && !tokens.includes("#")) return { typed, choices: inDeclarations(tokens, startsLine) };
  if (startsLine && ["#", ":"].includes(tokens.at(-1))) return { typed, choices: titles(tokens) };
  return { typed, ...inCondition(tokens, parameters) };
}

function inDeclarations(tokens, startsLine) {
  if (inBraces(tokens)) return [];
  if (!tokens.length) return keywords("Model");
  if (startsLine) return tokens.includes(":") ? titles(tokens) : keywords("Parameters:");
  if (tokens.at(-1) === ":") return keywords("Boolean");
  return tokens.at(-1) === "]" ? keywords("step") : [];
}

function inRelations(tokens, parameters) {
  if (inBraces(tokens)) return names(parameters);
  return tokens.at(-1) === "}" ? keywords("strength") : titles(tokens);
}

// Outcomes and the results' names are the user's own words.
function inResults(tokens, parameters, startsLine) {
  const last = tokens.findLast((token) => /^(?:if|then|otherwise|else|:)$/i.test(token));
  if (/^if$/i.test(last)) return inCondition(tokens, parameters);
  if (!startsLine && tokens.at(-1) !== ":") return { choices: [] };
  return { choices: [...keywords("if", "otherwise"), ...titles(tokens)] };
}

function inCondition(tokens, parameters) {
  if (inBraces(tokens)) return members(tokens, parameters);
  const previous = tokens.at(-1);
  const compared = isComparison(previous) && named(parameters, tokens.at(-2));
  if (compared) return comparisons(compared, parameters);
  if (OPERAND.test(previous) && !OPERATORS.includes(previous)) {
    return { choices: keywords("and", "or", "in", "then", "else") };
  }
  return { choices: [...names(parameters), ...keywords("not", "if")] };
}

export const ctwedge = {
  title: "CTWedge",
  mode: modeOf(rules, { lineCommentStart: "//", blockComment: { start: "/*", end: "*/" } }),
  wordCharacter: new RegExp(`${LETTER}|"`),
  suggest,
};
