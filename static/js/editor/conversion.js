// The dialog that shows the model in each language, with what that language rewrites or loses,
// and the offer to convert a language that is only read.

import { element, on, viewOnly } from "../web/dom.js";
import { readOnly } from "./languages/read_only.js";
import { get } from "../web/http.js";
import { flush } from "../projects/saving.js";
import { showError } from "../web/toast.js";

const dialog = document.getElementById("conversion");
const body = document.getElementById("converted");
const choice = dialog.querySelector("form").elements.language;
const offer = document.getElementById("read-only");
let own;
let requests = 0;

async function show() {
  const request = ++requests;
  body.replaceChildren(element("div", { class: "empty" }, element("span", { class: "spinner" })));
  try {
    await flush();
    const html = await (await get(`${dialog.dataset.url}?language=${choice.value}`)).text();
    if (request !== requests) return;
    body.replaceChildren(...new DOMParser().parseFromString(html, "text/html").body.children);
  } catch (error) {
    dialog.close();
    showError(error);
  }
}

// A whole model that is pasted in such a language is converted unasked, as an opened file is.
export function convertPastesIn(editor) {
  const squeezed = (text) => text.replace(/\s+/g, "");
  let pasted = null;
  editor.on("paste", ({ text }) => (pasted = text));
  on("model:parsed", () => {
    const isWhole = pasted && !offer.hidden && squeezed(pasted) === squeezed(editor.getValue());
    pasted = null;
    if (isWhole) offer.querySelector("button").click();
  });
}

on("model:language", (language) => {
  own = readOnly[language] ? "ctwedge" : language;
  offer.hidden = viewOnly || !readOnly[language];
  offer.querySelector("p span").textContent = readOnly[language]?.title ?? "";
});
dialog.addEventListener("change", show);
document.getElementById("model-language").addEventListener("click", () => {
  choice.value = own;
  dialog.showModal();
  dialog.querySelector(":checked").focus();
  show();
});
