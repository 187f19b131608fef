// The dialog that shows the model in each language, with what that language rewrites or loses.

import { element, on } from "../web/dom.js";
import { get } from "../web/http.js";
import { flush } from "../projects/saving.js";
import { showError } from "../web/toast.js";

const dialog = document.getElementById("conversion");
const body = document.getElementById("converted");
const choice = dialog.querySelector("form").elements.language;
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

on("model:language", (language) => (own = language));
dialog.addEventListener("change", show);
document.getElementById("model-language").addEventListener("click", () => {
  choice.value = own;
  dialog.showModal();
  dialog.querySelector(":checked").focus();
  show();
});
