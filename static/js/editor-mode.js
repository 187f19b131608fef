// Highlighting for the model language.

const { Mode } = ace.require("ace/mode/text");
const { TextHighlightRules } = ace.require("ace/mode/text_highlight_rules");

// Ace's tokenizer has no Unicode classes, so everything beyond ASCII counts as a letter.
const WORD = "[\\w\\u00c0-\\uffff]+";

class Rules extends TextHighlightRules {
  $rules = {
    start: [
      { token: "comment", regex: "//.*$" },
      { token: "comment", regex: "/\\*", next: "comment" },
      { token: "keyword", regex: "^\\s*Model\\b(?!\\s*:)|\\b(?:Parameters|Constraints)\\s*:" },
      { token: "variable", regex: `(?:${WORD}|"[^"]*")(?=\\s*:)` },
      { token: "string", regex: '"[^"]*"' },
      { token: "keyword.operator", regex: "\\b(?:Boolean|step|and|AND|or|OR|not|NOT)\\b" },
      { token: "constant", regex: "\\b(?:true|TRUE|false|FALSE|\\d+)\\b" },
      { token: "identifier", regex: WORD },
      { token: "keyword.operator", regex: "[-=<>!&|+*/%]" },
      { token: "punctuation", regex: "[#:,;.{}()[\\]]" },
    ],
    comment: [{ token: "comment", regex: "\\*/", next: "start" }, { defaultToken: "comment" }],
  };
}

export const mode = Object.assign(new Mode(), {
  HighlightRules: Rules,
  lineCommentStart: "//",
  blockComment: { start: "/*", end: "*/" },
});
