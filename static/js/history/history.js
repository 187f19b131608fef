// The history panel loads when it is shown, and stays current while it is.

import { on } from "../web/dom.js";
import { post } from "../web/http.js";
import { showError } from "../web/toast.js";

const panel = document.getElementById("history");

function load() {
  const isNaming = panel.contains(document.activeElement) && document.activeElement.matches("[data-names-run]");
  if (panel.hidden || isNaming) return;
  const query = panel.querySelector("[data-query]")?.dataset.query ?? "";
  htmx.ajax("GET", panel.dataset.url + query, { source: panel, target: panel });
}

// The entries that are being read stay open, and in place.
let open = [];
let scrolled = 0;
panel.addEventListener("htmx:beforeSwap", ({ target, detail }) => {
  if (target !== panel) return;
  open = [...panel.querySelectorAll(".entry[open]")].map(({ children: [{ id }, body] }) => ({ id, body }));
  scrolled = detail.requestConfig.elt === panel ? (panel.querySelector(".entries")?.scrollTop ?? 0) : 0;
});
panel.addEventListener("htmx:afterSwap", ({ target }) => {
  if (target !== panel) return;
  for (const { id, body } of open) {
    const summary = document.getElementById(id);
    summary?.nextElementSibling.replaceWith(body);
    summary?.parentElement.setAttribute("open", "");
  }
  panel.querySelector(".entries")?.scrollTo(0, scrolled);
});
panel.addEventListener("htmx:afterSettle", ({ target }) => {
  if (target === panel) panel.querySelectorAll(".entry[open]").forEach((entry) => htmx.trigger(entry, "outdated"));
});

panel.addEventListener("change", async ({ target }) => {
  if (!target.dataset.namesRun) return;
  target.blur();
  await post(target.dataset.namesRun, new URLSearchParams({ name: target.value })).then(load, showError);
});

for (const event of ["tab:shown", "run:changed", "project:saved", "project:changed"]) on(event, load);
load();
