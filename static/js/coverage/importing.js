// Another suite into the coverage panel, by way of the import dialog.

import { ImportDialog } from "../importing/dialog.js";
import { onDrop } from "../importing/source.js";
import { post } from "../web/http.js";
import { flush } from "../projects/saving.js";

// `listener` gets the ID of each suite that is brought.
export function onOtherSuite(url, listener) {
  const importer = new ImportDialog(document.getElementById("other-suite"), {
    mustFit: true,
    prepare: flush,
    async accept(body, earlier) {
      if (earlier) body.set("replaces", earlier);
      return (await (await post(url, body)).json()).other;
    },
    done: listener,
  });
  onDrop(document.getElementById("coverage"), ([file]) => importer.show(file));
  // Only the page that brought a suite still has its file.
  return function offerCorrection(other) {
    const button = document.getElementById("other-how-read");
    if (!button || other !== importer.lastResult) return;
    button.hidden = false;
    button.addEventListener("click", () => importer.reopen());
  };
}
