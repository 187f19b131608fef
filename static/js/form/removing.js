// Deletes a parameter, a value or a result. If something uses it, the user decides first.

import { counted, element } from "../web/dom.js";
import { constraintWords } from "./constraints.js";
import { description, perform, undo } from "./model.js";
import { refuse, say } from "./notice.js";

const MOST_LISTED = 12;
const dialog = document.getElementById("in-use");

// `seeds` is how many seeds have it.
export async function remove(name, operation, seeds = 0) {
  try {
    const { uses } = await perform(operation);
    if (uses) {
      const choice = await askAbout(name, uses);
      if (!choice) return;
      await perform(() => ({ ...operation(), uses: choice }));
    }
    const kept = seeds ? ` It stays in ${counted(seeds, "seed")}: see the Seeds tab.` : "";
    say(`“${name}” is deleted.${kept}`, { Undo: undo });
  } catch (error) {
    refuse(error);
  }
}

function askAbout(name, uses) {
  dialog.querySelector("h2").textContent = `“${name}” is in use`;
  const lines = uses.slice(0, MOST_LISTED).map(({ what, key, effect }) => {
    const constraint = description.constraints.find((each) => each.key === key && each.is_readable);
    const words = constraint ? [": ", ...constraintWords(constraint)] : [];
    return element("li", {}, element("span", {}, what, ...words), element("span", { class: "muted" }, effect));
  });
  if (uses.length > MOST_LISTED) lines.push(element("li", { class: "muted" }, `and ${uses.length - MOST_LISTED} more`));
  dialog.querySelector("ul").replaceChildren(...lines);
  dialog.returnValue = "";
  dialog.showModal();
  return new Promise((resolve) => dialog.addEventListener("close", () => resolve(dialog.returnValue), { once: true }));
}
