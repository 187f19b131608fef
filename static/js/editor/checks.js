// Checks the text whenever typing pauses: first its syntax, then its meaning and its measures.

import { counted, emit, on } from "../web/dom.js";
import { markProblemsOutdated, showProblems, showVerdict } from "./problems.js";
import { ask } from "../projects/connection.js";
import { negativeTests } from "../runs/planning.js";

const PAUSE_MS = 300;

const measures = document.getElementById("measures");

export function checkAsTyped(editor, onWords) {
  // An edit outdates a check, and so does a newer check, whose questions take the place of its own.
  let latest = 0;
  let timer;
  let failed = false;
  let showingMeaning = false;

  async function check() {
    const [own, text] = [++latest, editor.getValue()];
    const current = () => own === latest;
    const checked = async (what) => {
      const answer = await ask({ ask: what, text });
      if (answer.unanswered) throw new Error(answer.unanswered);
      return answer;
    };
    failed = false;
    try {
      const syntax = await checked("syntax");
      // Words that are a few keystrokes old are still worth offering.
      onWords(syntax);
      if (!current()) return;
      showSyntax(syntax, text);
      // These are asked even of a text with errors, which ends the work on an older text.
      const measuring = ask({ ask: "measures", text, negative_tests: negativeTests() });
      measuring.then((html) => current() && showMeasures(html), () => (failed = true));
      const { problems } = await checked("meaning");
      if (!current() || !syntax.outline) return;
      showProblems(editor, problems);
      showingMeaning = true;
    } catch (error) {
      failed = true;
      if (current()) showVerdict(`Not fully checked. ${error.message}`, "info");
    }
  }

  function showSyntax({ problems, outline }, text) {
    const blank = !text.trim();
    // Warnings of meaning stay until they are confirmed or gone, so that the list does not flicker.
    if (!outline || !showingMeaning) {
      showProblems(editor, blank ? [] : problems);
      showingMeaning = false;
    }
    document.getElementById("model-size").textContent = outline ? sizeOf(outline) : "";
    if (blank) showVerdict("List your parameters to begin", "info");
    if (!outline) return;
    showVerdict("Checking…", "more");
    emit("model:parsed", outline);
  }

  editor.on("change", () => {
    latest += 1;
    markProblemsOutdated();
    measures.classList.add("outdated");
    clearTimeout(timer);
    timer = setTimeout(check, PAUSE_MS);
  });
  // Either shows that the server is back.
  for (const event of ["project:saved", "project:connected"]) on(event, () => failed && check());
  on("plan:negative-tests", check);
  check();
}

const sizeOf = ({ parameters, constraints }) =>
  `${counted(parameters.length, "parameter")} · ${counted(constraints, "constraint")}`;

function showMeasures(html) {
  measures.replaceChildren(...new DOMParser().parseFromString(html, "text/html").body.children);
  measures.classList.remove("outdated");
}
