// Before an action, shows what it will do and asks what the server cannot know.

import { on } from "../web/dom.js";
import { post } from "../web/http.js";

// An answer that comes sooner needs no word about waiting.
const PATIENCE_MS = 400;

const dialog = document.getElementById("preview");
const waiting = dialog.innerHTML;
let reload = null;

const answers = () => [...new FormData(dialog.querySelector("form"))];

function show(html) {
  const focused = document.activeElement;
  const scrolled = dialog.querySelector(".preview-body")?.scrollTop ?? 0;
  dialog.innerHTML = html;
  if (!dialog.open) dialog.showModal();
  const same = [...dialog.querySelectorAll("input")].find(({ name, value }) => name === focused.name && value === focused.value);
  (same ?? dialog.querySelector("[autofocus]"))?.focus();
  dialog.querySelector(".preview-body")?.scrollTo(0, scrolled);
}

// Resolves with the fields to post, which include the answers, or with null if the user cancels.
// They are those of the preview on screen, so that what is done is what was shown.
export function preview(url, currentFields) {
  dialog.innerHTML = waiting;
  dialog.returnValue = "";
  const timer = setTimeout(() => dialog.showModal(), PATIENCE_MS);
  let [shown, latest] = [null, null];

  return new Promise((resolve, reject) => {
    async function load() {
      const mine = (latest = {});
      dialog.ariaBusy = true;
      const given = answers();
      const fields = await currentFields();
      const response = await post(url, new URLSearchParams([...fields, ...given]));
      const html = await response.text();
      if (mine !== latest) return;
      clearTimeout(timer);
      if (response.status === 204) return resolve(fields);
      shown = fields;
      dialog.ariaBusy = false;
      show(html);
    }
    reload = () => load().catch(reject);
    dialog.onclose = () => {
      if (dialog.open) return;
      resolve(dialog.returnValue === "go" ? new URLSearchParams([...shown, ...answers()]) : null);
    };
    reload();
  }).finally(() => {
    clearTimeout(timer);
    [reload, latest, dialog.onclose] = [null, null, null];
    dialog.close();
  });
}

// Cancel is no submit button, or Enter in a question would press it.
dialog.addEventListener("click", ({ target }) => "cancel" in target.dataset && dialog.close());
dialog.addEventListener("change", () => reload?.());
on("project:changed", () => reload?.());
