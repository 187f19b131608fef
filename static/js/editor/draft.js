// The dialog that turns a table into a first model, which it shows before anything is stored.

import { counted, element } from "../web/dom.js";
import { post } from "../web/http.js";

const PAUSE_MS = 300;

const form = document.querySelector("#draft form");
const { text, file, as_seeds: asSeeds, accept } = form.elements;
const part = (selector) => form.querySelector(selector);
let changes = 0;
let previewed = Promise.resolve();

// `query` resolves with what the form's address needs added to it.
export function offerDraft(query = async () => "") {
  text.addEventListener("input", () => {
    file.value = "";
    previewed = preview(PAUSE_MS);
  });
  file.addEventListener("change", () => {
    if (file.value) text.value = "";
    previewed = preview(0);
  });
  accept.addEventListener("click", async () => {
    if (accept.ariaDisabled) return;
    accept.ariaDisabled = true;
    try {
      // The preview decides whether the rows become seeds.
      await previewed;
      const response = await post(form.action + (await query()), new FormData(form));
      location.assign((await response.json()).url);
    } catch (error) {
      part(".error-text").textContent = error.message;
      accept.ariaDisabled = null;
    }
  });
  // The Back button can bring this page back as it was left.
  addEventListener("pageshow", () => (accept.ariaDisabled = null));
}

async function preview(pause) {
  const change = ++changes;
  part(".draft-file").textContent = file.files[0]?.name ?? "";
  await new Promise((resolve) => setTimeout(resolve, pause));
  if (change !== changes) return;
  if (!file.value && !text.value.trim()) return show({});
  const draft = await post(form.dataset.preview, new FormData(form))
    .then((response) => response.json())
    .catch(({ message }) => ({ error: message }));
  if (change === changes) show(draft);
}

function show({ text = "", notes = [], rows = 0, holds_tests: holdsTests = false, error = "" }) {
  part("pre").textContent = text;
  part(".draft-notes").replaceChildren(...notes.map((note) => element("li", {}, note)));
  part(".draft-seeds").hidden = !rows;
  part(".draft-seeds span").textContent =
    `These are tests: keep the ${counted(rows, "row")} as seeds, so that they stay in the suite`;
  asSeeds.checked = holdsTests;
  part(".error-text").textContent = error;
}
