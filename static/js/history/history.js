// The history panel loads when it is shown, and stays current while it is.

import { on } from "../web/dom.js";

const panel = document.getElementById("history");

function load() {
  if (!panel.hidden) htmx.ajax("GET", panel.dataset.url, { source: panel, target: panel });
}

// The entries that are being read stay open.
let open = [];
panel.addEventListener("htmx:beforeSwap", ({ target }) => {
  if (target === panel) open = [...panel.querySelectorAll(".entry[open] > summary")].map(({ id }) => id);
});
panel.addEventListener("htmx:afterSettle", ({ target }) => {
  if (target === panel) open.forEach((id) => document.getElementById(id)?.parentElement.setAttribute("open", ""));
});

on("tab:shown", load);
on("run:changed", load);
on("project:saved", () => {
  for (const entry of panel.querySelectorAll(".entry[open]")) htmx.trigger(entry, "outdated");
});
load();
