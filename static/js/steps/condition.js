// A step's condition, in the form's pickers. Each complete choice is kept at once.

import { conditionPicker } from "../form/conditions.js";
import { button } from "../form/controls.js";
import { described } from "../form/model.js";
import { flush, saveAfterwards } from "../projects/saving.js";
import { element } from "../web/dom.js";
import { post } from "../web/http.js";

const url = `${document.getElementById("steps-view").dataset.url}condition/`;

async function textOf(condition) {
  if (!condition?.clauses.length) return condition?.text ?? "";
  const response = await post(url, new URLSearchParams({ condition: JSON.stringify(condition) }));
  return (await response.json()).text;
}

// `keep` takes the condition's text, which is empty for none.
export async function conditionDraft(condition, { keep, close }) {
  await Promise.all([described(), flush()]);
  const picker = conditionPicker(condition, { lead: "Only if", withInvalid: true, optional: true });
  const refusal = element("p", { class: "error-text small", role: "alert" });
  let turn = Promise.resolve();

  function apply(read) {
    refusal.textContent = "";
    turn = turn.catch(() => {}).then(async () => keep(await textOf(read())));
    return saveAfterwards(turn);
  }

  function refuse(error) {
    refusal.textContent = error.message;
    error.control?.focus();
  }

  const done = button({ class: "button primary" }, () => apply(picker.read).then(close, refuse), "Done");
  const always = button({ class: "button" }, () => apply(() => null).then(close, refuse), "In every test");
  const draft = element("div", { class: "draft" }, picker.element, refusal, element("div", { class: "actions" }, done, always));
  // While a part is unfinished, the last whole condition stands.
  const applyIfWhole = () => apply(picker.read).catch((error) => error.control || refuse(error));
  for (const event of ["input", "change"]) picker.element.addEventListener(event, applyIfWhole);
  draft.addEventListener("keydown", ({ key }) => key === "Escape" && close());
  return draft;
}
