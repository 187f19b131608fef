// Says which files the project is kept in, and asks what to do when one is not in step.

import { ask } from "../projects/connection.js";
import { flush } from "../projects/saving.js";
import { on } from "../web/dom.js";
import { showError } from "../web/toast.js";

const boxes = { summary: document.getElementById("files"), notices: document.getElementById("file-notices") };
const shown = {};

on("project:seen", ({ files }) => {
  for (const [name, box] of Object.entries(boxes)) {
    if (shown[name] === files[name]) continue;
    shown[name] = files[name];
    const wasOpen = box.querySelector(".menu[open]");
    box.replaceChildren(...new DOMParser().parseFromString(files[name], "text/html").body.children);
    if (wasOpen) box.querySelector(".menu")?.setAttribute("open", "");
  }
});

boxes.notices.addEventListener("click", ({ target }) => {
  const { choice } = target.dataset;
  if (!choice) return;
  const { file, question } = target.closest("[data-file]").dataset;
  flush().then(() => ask({ ask: "file", part: file, question: Number(question), choice })).catch(showError);
});
