// The languages that are only read. A text stays in one just until its errors are mended.

import { anyOf, LETTER, modeOf } from "./words.js";

const markup = {
  start: [
    { token: "keyword.operator", regex: "</?[\\w-]+|/?>" },
    { token: "string", regex: '"[^"]*"' },
  ],
};
const uvl = {
  start: [
    { token: "comment", regex: "//.*$" },
    { token: "keyword", regex: "^(?:namespace|include|imports|features|constraints)\\b" },
    { token: "string", regex: `"[^"]*"|'[^']*'` },
    { token: "keyword.operator", regex: anyOf("mandatory", "optional", "or", "alternative", "abstract") },
    { token: "identifier", regex: `(?:${LETTER})+` },
  ],
};
const dimacs = { start: [{ token: "comment", regex: "^c.*$" }, { token: "keyword", regex: "^p cnf" }] };

const language = (title, rules) => ({
  title,
  mode: modeOf(rules, {}),
  wordCharacter: new RegExp(LETTER),
  suggest: () => ({ typed: "", choices: [] }),
});

export const readOnly = {
  "acts-xml": language("ACTS XML", markup),
  featureide: language("FeatureIDE XML", markup),
  uvl: language("UVL", uvl),
  dimacs: language("DIMACS", dimacs),
};
