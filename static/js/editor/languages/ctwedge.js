// CTWedge and our additions to it: how to colour them, and what may come next.

import {
  anyOf, comparisons, inBraces, isComparison, keywords, LETTER, members, modeOf, named, names, NUMBER,
  splitAtCursor, WORD,
} from "./words.js";

const QUOTED = `"[^"\\n]*"|'[^'\\n]*'|[“„][^“”„\\n]*[”“]|‘[^‘’\\n]*’`;
const TITLES = ["Constraints", "Relations", "Results"];
const OPERATORS = ["and", "or", "not", "in", "if", "then", "else"].flatMap((word) => [word, word.toUpperCase()]);

const STEPS_TITLE = "^\\s*[Ss]teps\\s*:\\s*(?://.*)?$";

const rules = {
  start: [
    { token: "keyword", regex: STEPS_TITLE, next: "afterStepsTitle" },
    { token: "comment", regex: "//.*$" },
    { token: "comment", regex: "/\\*", next: "comment" },
    { token: "keyword", regex: `^\\s*Model\\b(?!\\s*:)|\\b(?:Parameters|${TITLES.join("|")})\\s*:` },
    { token: "variable", regex: `(?:${WORD}|${QUOTED})(?=\\s*:)` },
    { token: "negative", regex: `~\\s*-?(?:${NUMBER}|${WORD}|${QUOTED})` },
    { token: "string", regex: QUOTED },
    { token: "keyword.operator", regex: anyOf("Boolean", "step", "abstract", "when", "strength", "otherwise", ...OPERATORS) },
    { token: "constant", regex: `${anyOf("true", "TRUE", "false", "FALSE", "invalid")}|${NUMBER}` },
    { token: "identifier", regex: WORD },
    { token: "keyword.operator", regex: "[-=<>!&|+*/%@]" },
    { token: "punctuation", regex: "[#:,;.{}()[\\]]" },
  ],
  comment: [{ token: "comment", regex: "\\*/", next: "start" }, { defaultToken: "comment" }],
  // "Steps" may also name a parameter, a constraint or a result. What follows it tells.
  afterStepsTitle: [
    { token: "text", regex: `^\\s*(?=[{[#]|${anyOf("Boolean", "if", "otherwise", "else")})`, next: "start" },
    { token: "comment", regex: "^\\s*//.*$" },
    { token: "text", regex: "(?=\\S)", next: "steps" },
  ],
  steps: [
    { token: "keyword", regex: `^\\s*(?:Parameters|${TITLES.join("|")})\\s*:(?=\\s*(?://.*)?$)`, next: "start" },
    { token: "comment", regex: "^\\s*//.*$" },
    { token: "keyword.operator", regex: "^\\s*(?:expect|when)\\s*:" },
    { token: "variable", regex: "\\{[^{}]+\\}" },
  ],
};

const TOKEN = new RegExp(`//.*|/\\*[^]*?(?:\\*/|$)|${QUOTED}|"[^"\\n]*$|${WORD}|<?[=-]>|[=!<>]=|\\S`, "g");
const UNFINISHED = new RegExp(`^(?:${WORD}|"[^"]*)$`);
const OPERAND = new RegExp(`^(?:${WORD}|${QUOTED}|[)}])$`);

const titles = (tokens) =>
  keywords(...TITLES.filter((title) => !tokens.includes(title)).map((title) => `${title}:`));

// The text below a title "Steps:", if no other title has come since.
const IN_STEPS = new RegExp(`^\\s*steps\\s*:[ \\t]*\\n(?![^]*^\\s*(?:Parameters|${TITLES.join("|")})\\s*:)\\s*-`, "im");

function suggest(before, parameters) {
  if (IN_STEPS.test(before)) return inSteps(before.slice(before.lastIndexOf("\n") + 1), parameters);
  const { tokens: all, typed } = splitAtCursor(before, TOKEN, UNFINISHED);
  const tokens = all.filter((token) => !/^\/[/*]/.test(token));
  const startsLine = /(?:^|\n)[ \t]*$/.test(before.slice(0, before.length - typed.length));
  const section = tokens.findLast((token, index) => TITLES.includes(token) && tokens[index + 1] === ":");
  if (section === "Relations") return { typed, choices: inRelations(tokens, parameters) };
  if (section === "Results") return { typed, ...inResults(tokens, parameters, startsLine) };
  if (!section && !tokens.includes("#")) return { typed, ...inParameters(tokens, parameters, startsLine) };
  if (startsLine && ["#", ":"].includes(tokens.at(-1))) return { typed, choices: titles(tokens) };
  return { typed, ...inCondition(tokens, parameters) };
}

// Steps are prose, but for their conditions.
function inSteps(line, parameters) {
  if (!/^\s*when\s*:/.test(line)) return { typed: "", choices: [] };
  const { tokens, typed } = splitAtCursor(line, TOKEN, UNFINISHED);
  return { typed, ...inCondition(tokens, parameters, { invalid: true, endsIn: [] }) };
}

function inParameters(tokens, parameters, startsLine) {
  const declaration = tokens.slice(tokens.lastIndexOf(":") + 1);
  const when = declaration.findIndex((token, at) => token === "when" && !isOpen(declaration.slice(0, at)));
  if (when < 0 || startsLine) return { choices: inDeclarations(tokens, startsLine) };
  return inCondition(["(", ...declaration.slice(when + 1)], parameters, { endsIn: [] });
}

// A class's braces stand inside those of its parameter.
const isOpen = (tokens) => tokens.filter((t) => t === "{").length > tokens.filter((t) => t === "}").length;

function inDeclarations(tokens, startsLine) {
  if (isOpen(tokens.slice(tokens.lastIndexOf(":") + 1))) return [];
  if (!tokens.length) return keywords("Model");
  if (startsLine) return tokens.includes(":") ? titles(tokens) : keywords("Parameters:");
  if (tokens.at(-1) === ":") return keywords("Boolean");
  if (tokens.at(-1) === "]") return keywords("step", "when");
  return ["}", "Boolean"].includes(tokens.at(-1)) ? keywords("when") : [];
}

function inRelations(tokens, parameters) {
  if (inBraces(tokens)) return names(parameters);
  return tokens.at(-1) === "}" ? keywords("strength") : titles(tokens);
}

// Outcomes and the results' names are the user's own words.
function inResults(tokens, parameters, startsLine) {
  const last = tokens.findLast((token) => /^(?:if|then|otherwise|else|:)$/i.test(token));
  if (/^if$/i.test(last)) return inCondition(tokens, parameters, { invalid: true });
  if (!startsLine && tokens.at(-1) !== ":") return { choices: [] };
  return { choices: [...keywords("if", "else if", "else", "otherwise"), ...titles(tokens)] };
}

function inCondition(tokens, parameters, { invalid = false, endsIn = ["then", "else"] } = {}) {
  if (inBraces(tokens)) return members(tokens, parameters);
  const previous = tokens.at(-1);
  const compared = isComparison(previous) && named(parameters, tokens.at(-2));
  if (compared) return comparisons(compared, parameters);
  if (OPERAND.test(previous) && !OPERATORS.includes(previous)) {
    return { choices: keywords("and", "or", "in", ...endsIn) };
  }
  return { choices: [...names(parameters), ...keywords("not", "if", ...(invalid ? ["invalid"] : []))] };
}

export const ctwedge = {
  title: "CTWedge",
  mode: modeOf(rules, { lineCommentStart: "//", blockComment: { start: "/*", end: "*/" } }),
  wordCharacter: new RegExp(`${LETTER}|"`),
  suggest,
};
