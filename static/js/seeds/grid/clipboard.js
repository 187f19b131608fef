// Blocks of cells as spreadsheets put them on the clipboard: tabs, line ends and quotes.

// As in downloads, an apostrophe keeps a spreadsheet from running text as a formula.
const looksLikeFormula = (text) => /^'*(?:[\t\r]|\s*[=+\-@])/.test(text) && !/^-\d+(?:\.\d+)?$/.test(text);
const guard = (text) => (looksLikeFormula(text) ? `'${text}` : text);
const unguard = (text) => (text.startsWith("'") && looksLikeFormula(text.slice(1)) ? text.slice(1) : text);

export function blockToText(block) {
  const quote = (text) => (/[\t\n"]/.test(text) ? `"${text.replaceAll('"', '""')}"` : text);
  const text = block.map((cells) => cells.map((cell) => quote(guard(cell))).join("\t")).join("\n");
  // One line end closes the last row, so an empty last row needs its own.
  return text === "" || text.endsWith("\n") ? `${text}\n` : text;
}

export function textToBlock(pasted) {
  const text = pasted.replace(/\r\n?/g, "\n").replace(/\n$/, "");
  const cell = /(?:"([^"]*(?:""[^"]*)*)"|([^\t\n]*))(\t|\n|$)/y;
  const block = [[]];
  for (;;) {
    const [, quoted, plain, end] = cell.exec(text);
    block.at(-1).push(unguard(plain ?? quoted.replaceAll('""', '"')));
    if (!end) return block;
    if (end === "\n") block.push([]);
  }
}
