// Parts of the coverage panel that the server renders, a page at a time.

import { element, icon } from "../web/dom.js";
import { remember, remembered } from "../workspace/address.js";
import { fill, onTyped } from "../workspace/parts.js";

export const waiting = (text) =>
  element("div", { class: "counting", role: "status" }, element("span", { class: "spinner" }), element("p", {}, text));

export function failure(error, retry) {
  const button = element("button", { type: "button", class: "button" }, "Try again");
  button.addEventListener("click", retry);
  const words = [element("strong", {}, "Coverage could not be counted"), element("p", {}, error.message)];
  return element("div", { class: "counting failed", role: "alert" }, icon("warning"), ...words, button);
}

// Returns the function that shows a query's answer in the box. Without a query it stops waiting.
export function pagedList(box, review, path) {
  let latest;

  async function load(query) {
    latest = query;
    box.ariaBusy = Boolean(query);
    if (!query) return;
    if (!query.page) box.replaceChildren(waiting("Looking…"));
    try {
      const html = await (await review.get(path, query)).text();
      if (query === latest) fill(box, html);
    } catch (error) {
      if (query === latest) box.replaceChildren(failure(error, () => load(query)));
    }
    if (query === latest) box.ariaBusy = false;
  }

  box.addEventListener("click", ({ target }) => {
    const page = target.closest("[data-page]")?.dataset.page;
    if (page) load({ ...latest, page });
  });
  return load;
}

export function startMissing(review) {
  const box = document.getElementById("missing-list");
  if (!box) return;
  const fields = ["parameter", "value"].map((name) => document.getElementById(`missing-${name}`));
  const load = pagedList(box, review, "missing/");
  function filter() {
    remember(Object.fromEntries(fields.map(({ id, value }) => [id, value])));
    load({ parameter: fields[0].value, value: fields[1].value });
  }
  for (const field of fields) {
    field.value = remembered().get(field.id) ?? "";
    onTyped(field, filter);
  }
  filter();
}

export function startInvalid(review) {
  pagedList(document.getElementById("invalid-list"), review, "invalid/")({});
}
