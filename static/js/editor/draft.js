// Turns a table into a first model, which is shown before anything is stored.

import { ImportDialog } from "../importing/dialog.js";
import { post } from "../web/http.js";

// `query` resolves with what the address needs added to it.
export function offerDraft(query = async () => "") {
  const dialog = document.getElementById("draft");
  const [model, offer] = [".draft-model", ".draft-seeds"].map((selector) => dialog.querySelector(selector));
  const asSeeds = offer.querySelector("input");
  // Whether the user has said that the rows are tests. Until then it is guessed.
  let said = null;

  const importer = new ImportDialog(dialog, {
    holdsTests: () => asSeeds.checked,
    show({ text = "", tests = 0, holds_tests: guess = false, rows }) {
      if (!rows) said = null;
      model.textContent = text;
      offer.hidden = !tests;
      asSeeds.checked = tests > 0 && (said ?? guess);
    },
    async accept(body) {
      if (asSeeds.checked) body.set("as_seeds", "on");
      return (await (await post(model.dataset.url + (await query()), body)).json()).url;
    },
    done: (url) => location.assign(url),
  });
  asSeeds.addEventListener("change", () => {
    said = asSeeds.checked;
    importer.draw();
  });
  return importer;
}
