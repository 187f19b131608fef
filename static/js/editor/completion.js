// Offers, in Ace's popup, what the language says may come next.

const { Autocomplete } = ace.require("ace/autocomplete");
const { Range } = ace.require("ace/range");

// The text above the cursor that is read, so that typing is as quick in a long model.
const CONTEXT_LINES = 200;

// Returns the function to call with the model's language and parameters, whenever they change.
export function completeIn(editor) {
  const { session } = editor;
  let language;
  let parameters = [];

  function suggestion() {
    const { row, column } = editor.getCursorPosition();
    if (session.getTokenAt(row, column)?.type === "comment") return { typed: "", choices: [] };
    const above = new Range(Math.max(row - CONTEXT_LINES, 0), 0, row, column);
    return language.suggest(session.getTextRange(above), parameters);
  }

  const completer = {
    getCompletions(_editor, _session, _cursor, _prefix, done) {
      const { typed, choices } = suggestion();
      // Ace matches only the last word, so the words before it are matched here.
      const start = typed.replace(/[^ ]*$/, "").toLowerCase();
      const fitting = choices.filter(({ text }) => text.toLowerCase().startsWith(start));
      const items = fitting.map(({ text, kind }, index) => ({
        value: text,
        meta: kind,
        score: -index,
        completer,
      }));
      done(null, items);
    },
    // Ace would replace only the last word of a quoted name that has spaces.
    insertMatch(_editor, { value }) {
      const { row, column } = editor.getCursorPosition();
      const { typed } = suggestion();
      // Ace may have closed the bracket or the quote that was typed.
      const closed = /^["[]/.test(typed) && session.getLine(row)[column] === value.at(-1);
      session.replace(new Range(row, column - typed.length, row, column + closed), value);
    },
  };

  editor.setOptions({
    enableBasicAutocompletion: [completer],
    enableLiveAutocompletion: [completer],
  });
  // Enter accepts what is selected. So nothing is, in a popup that only typing opened.
  const popup = Autocomplete.for(editor);
  editor.commands.on("exec", ({ command }) => {
    if (command.name === "insertstring" && !popup.activated) popup.autoSelect = false;
  });
  editor.commands.on("afterExec", ({ command, args }) => {
    if (command.name !== "insertstring" || args !== " " || !suggestion().eager) return;
    popup.autoSelect = false;
    popup.showPopup(editor);
  });
  // Ace's own binding swallows this key even when nothing is selected.
  popup.keyboardHandler.bindKey("Shift-Return", () => popup.insertMatch());
  popup.keyboardHandler.bindKey("Tab", () => {
    const list = popup.getPopup();
    return popup.insertMatch(list.getData(Math.max(list.getRow(), 0)));
  });
  return (...latest) => {
    [language, parameters] = latest;
    completer.identifierRegexps = [language.wordCharacter];
  };
}
