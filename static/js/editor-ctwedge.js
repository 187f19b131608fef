// All that the editor knows of the CTWedge language: how to colour it, and what may come next.

const { Mode } = ace.require("ace/mode/text");
const { TextHighlightRules } = ace.require("ace/mode/text_highlight_rules");

// Ace's tokenizer has no Unicode classes, so everything beyond ASCII but quotes counts as a letter.
const LETTER = "[\\w\\u00a1-\\u2017\\u2020-\\uffff]";
const WORD = `${LETTER}+`;
const QUOTED = `"[^"\\n]*"|'[^'\\n]*'|[“„][^“”„\\n]*[”“]|‘[^‘’\\n]*’`;

class Rules extends TextHighlightRules {
  $rules = {
    start: [
      { token: "comment", regex: "//.*$" },
      { token: "comment", regex: "/\\*", next: "comment" },
      { token: "keyword", regex: "^\\s*Model\\b(?!\\s*:)|\\b(?:Parameters|Constraints)\\s*:" },
      { token: "variable", regex: `(?:${WORD}|${QUOTED})(?=\\s*:)` },
      { token: "string", regex: QUOTED },
      { token: "keyword.operator", regex: `(?:Boolean|step|and|AND|or|OR|not|NOT)(?!${LETTER})` },
      { token: "constant", regex: `(?:true|TRUE|false|FALSE|\\d+)(?!${LETTER})` },
      { token: "identifier", regex: WORD },
      { token: "keyword.operator", regex: "[-=<>!&|+*/%]" },
      { token: "punctuation", regex: "[#:,;.{}()[\\]]" },
    ],
    comment: [{ token: "comment", regex: "\\*/", next: "start" }, { defaultToken: "comment" }],
  };
}

const TOKEN = new RegExp(
  `//.*|/\\*[^]*?(?:\\*/|$)|${QUOTED}|"[^"\\n]*$|${WORD}|<?[=-]>|[=!<>]=|\\S`,
  "g",
);
const BEING_TYPED = new RegExp(`^(?:${WORD}|"[^"]*)$`);
const OPERAND = new RegExp(`^(?:${WORD}|${QUOTED}|\\))$`);
const COMPARISONS = ["=", "==", "!=", "<", "<=", ">", ">="];
const CONNECTIVE = /^(?:and|or|not)$/i;

const offer = (kind) => (text) => ({ text, kind });
const keywords = (...words) => words.map(offer("keyword"));
const names = (parameters) => parameters.map(({ name }) => name).map(offer("parameter"));
const unquoted = (word) => word.replace(/^["'“„‘](.*).$/, "$1");

// `typed` is the start of the word at the cursor. `eager` choices are shown before it has a letter.
function suggest(before, parameters) {
  const all = before.match(TOKEN) ?? [];
  const last = all.at(-1) ?? "";
  const typed = before.endsWith(last) && BEING_TYPED.test(last) ? all.pop() : "";
  const tokens = all.filter((token) => !/^\/[/*]/.test(token));
  if (tokens.includes("#")) return { typed, ...inConstraint(tokens, parameters) };
  const startsLine = /(?:^|\n)[ \t]*$/.test(before.slice(0, before.length - typed.length));
  return { typed, choices: inDeclarations(tokens, startsLine) };
}

function inDeclarations(tokens, startsLine) {
  if (tokens.lastIndexOf("{") > tokens.lastIndexOf("}")) return [];
  if (!tokens.length) return keywords("Model");
  if (startsLine) return keywords(tokens.includes(":") ? "Constraints:" : "Parameters:");
  if (tokens.at(-1) === ":") return keywords("Boolean");
  return tokens.at(-1) === "]" ? keywords("step") : [];
}

function inConstraint(tokens, parameters) {
  const [left = "", previous] = [tokens.at(-2), tokens.at(-1)];
  const compared =
    COMPARISONS.includes(previous) &&
    parameters.find(({ name }) => unquoted(name) === unquoted(left));
  if (compared) {
    const values = new Set(compared.values);
    const comparable = (other) =>
      other !== compared &&
      other.kind === compared.kind &&
      (other.kind !== "enumeration" || other.values.some((value) => values.has(value)));
    const choices = [...compared.values.map(offer("value")), ...names(parameters.filter(comparable))];
    return { choices, eager: true };
  }
  if (OPERAND.test(previous) && !CONNECTIVE.test(previous)) return { choices: keywords("and", "or") };
  return { choices: [...names(parameters), ...keywords("not")] };
}

export const ctwedge = {
  mode: Object.assign(new Mode(), {
    HighlightRules: Rules,
    lineCommentStart: "//",
    blockComment: { start: "/*", end: "*/" },
  }),
  wordCharacter: new RegExp(`${LETTER}|"`),
  placeholder: "// For example:\nModel Shop\nParameters:\n  browser : { Chrome, Firefox }\n  guest   : Boolean",
  suggest,
};
