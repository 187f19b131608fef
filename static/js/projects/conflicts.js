// Shows both sides of a conflict, and asks which to keep.

import { counted, element, on } from "../web/dom.js";
import { settleConflict } from "./saving.js";

const PLACES = { model_text: "the model", seeds: "the seeds" };

const banner = document.getElementById("conflict");
const part = (selector) => banner.querySelector(selector);
const account = document.body.dataset.account ?? "";
let shown;

function side(lines) {
  const text = lines.join("\n");
  return element("td", {}, text.trim() ? text : element("em", { class: "muted" }, "Deleted"));
}

on("saving:state", ({ conflict }) => {
  banner.hidden = !conflict;
  if (!conflict || shown === JSON.stringify(conflict)) return;
  shown = JSON.stringify(conflict);
  const { conflicts, count, author } = conflict;
  const who = author && author !== account ? author : "";
  part("strong").textContent =
    `${who || "Another tab"} changed the same ${conflict.part === "seeds" ? "rows" : "lines"} of ${PLACES[conflict.part]}.`;
  part("[data-theirs]").textContent = who ? `${who}’s` : "The other tab’s";
  part("[data-winner=theirs]").textContent = who ? `Keep ${who}’s` : "Keep the other tab’s";
  const rows = conflicts.map(({ place, mine, theirs }) =>
    element("tr", {}, element("th", { scope: "row" }, place), side(mine), side(theirs)),
  );
  const more = element("td", { colspan: 3, class: "muted" }, `And ${counted(count - rows.length, "more conflict")}.`);
  part("tbody").replaceChildren(...rows, count > rows.length ? element("tr", {}, more) : "");
});

banner.addEventListener("click", ({ target }) => {
  if (target.dataset.winner) settleConflict(target.dataset.winner);
});
