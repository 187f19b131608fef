// What the languages share: how words look, and how suggestions are made of them.
//
// A language has a `title`, an Ace `mode`, the `wordCharacter` that opens suggestions, and
// `suggest(before, parameters)`, which is given the text up to the cursor. It returns `choices`
// and `typed`, the start of the word at the cursor. `eager` choices are shown before it has a letter.

const { Mode } = ace.require("ace/mode/text");
const { TextHighlightRules } = ace.require("ace/mode/text_highlight_rules");

// Ace's tokenizer has no Unicode classes, so everything beyond ASCII but quotes counts as a letter.
export const LETTER = "[\\w\\u00a1-\\u2017\\u2020-\\uffff]";
export const WORD = `${LETTER}+`;
export const NUMBER = `\\d+(?:\\.\\d+)?(?!${LETTER})`;

export const anyOf = (...words) => `(?:${words.join("|")})(?!${LETTER})`;

export function modeOf(rules, comments) {
  class HighlightRules extends TextHighlightRules {
    $rules = rules;
  }
  return Object.assign(new Mode(), { HighlightRules, ...comments });
}

// `unfinished` matches a token that more typing would lengthen.
export function splitAtCursor(before, token, unfinished) {
  const tokens = before.match(token) ?? [];
  const last = tokens.at(-1) ?? "";
  const typed = before.endsWith(last) && unfinished.test(last) ? tokens.pop() : "";
  return { tokens, typed };
}

const offer = (kind) => (text) => ({ text, kind });
const unquoted = (word) => word.replace(/^["'“„‘[](.*).$/, "$1");

export const keywords = (...words) => words.map(offer("keyword"));
export const names = (parameters) => parameters.map(({ name }) => name).map(offer("parameter"));
export const named = (parameters, word = "") => parameters.find(({ name }) => unquoted(name) === unquoted(word));
export const isComparison = (token) => /^(?:[=!<>]=|<>|[=<>])$/.test(token);

// What a parameter can be compared with.
export function comparisons(compared, parameters) {
  const values = new Set(compared.values);
  const comparable = (other) =>
    other !== compared &&
    other.kind === compared.kind &&
    (other.kind !== "enumeration" || other.values.some((value) => values.has(value)));
  const choices = [...compared.values.map(offer("value")), ...names(parameters.filter(comparable))];
  return { choices, eager: true };
}

// Inside the braces of `name in { … }`, the values that are not yet listed.
export function members(tokens, parameters) {
  const brace = tokens.lastIndexOf("{");
  const name = tokens.slice(0, brace).findLast((token) => !/^(?:not|in)$/i.test(token));
  const listed = tokens.slice(brace);
  const values = [",", "{"].includes(listed.at(-1)) ? (named(parameters, name)?.values ?? []) : [];
  const choices = values.filter((value) => !listed.includes(value)).map(offer("value"));
  return { choices, eager: choices.length > 0 };
}

export const inBraces = (tokens) => tokens.lastIndexOf("{") > tokens.lastIndexOf("}");
