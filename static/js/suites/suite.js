// The suite's downloads and its copy to the clipboard. A large file takes a while, and may be refused.

import "./tests.js";
import { flush } from "../projects/saving.js";
import { element } from "../web/dom.js";
import { saveResponse } from "../web/files.js";
import { get } from "../web/http.js";
import { clearError, showError } from "../web/toast.js";

const COPIED_MS = 2000;

const panel = document.getElementById("suite");
const markBox = () => document.getElementById("mark-invalid");
const withChoices = (url) => url + (markBox()?.checked ? "?mark_invalid=1" : "");

async function download({ download: url, hasSteps }) {
  // The server takes the steps from the saved model.
  if (hasSteps !== undefined) await flush();
  await saveResponse(await get(withChoices(url)));
}

async function copy(url, label) {
  if (!navigator.clipboard) {
    throw new Error("This browser copies only from localhost or HTTPS. Download the suite instead.");
  }
  // Safari wants the clipboard claimed during the click, before the text has arrived.
  const text = get(url).then(async (response) => new Blob([await response.text()], { type: "text/plain" }));
  await Promise.all([text, navigator.clipboard.write([new ClipboardItem({ "text/plain": text })])]);
  label.textContent = "Copied";
  setTimeout(() => (label.textContent = "Copy"), COPIED_MS);
}

async function whileBusy(control, work) {
  if (control.ariaBusy === "true") return;
  const [icon, spinner] = [control.querySelector(".icon"), element("span", { class: "spinner" })];
  control.ariaBusy = true;
  icon.replaceWith(spinner);
  clearError();
  await work().catch(showError);
  spinner.replaceWith(icon);
  control.ariaBusy = false;
}

// The choice outlasts the panel, which each run replaces.
let isMarking = false;
panel.addEventListener("change", ({ target }) => target === markBox() && (isMarking = target.checked));
panel.addEventListener("htmx:afterSwap", () => markBox() && (markBox().checked = isMarking));

panel.addEventListener("click", ({ target }) => {
  const button = target.closest("button");
  if (button?.dataset.copy) whileBusy(button, () => copy(withChoices(button.dataset.copy), button.lastElementChild));
  if (button?.dataset.download) {
    const menu = button.closest(".menu");
    menu.open = false;
    menu.firstElementChild.focus();
    whileBusy(menu.firstElementChild, () => download(button.dataset));
  }
});
