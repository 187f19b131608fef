// The suite panel and its table. The search, the filters, the order and the page are in the address.

import { element, on } from "../web/dom.js";
import { get } from "../web/http.js";
import { showError } from "../web/toast.js";
import { remember, remembered } from "../workspace/address.js";
import { fill, onTyped } from "../workspace/parts.js";

const panel = document.getElementById("suite");
const part = (id) => document.getElementById(id);
const filterKeys = () => [...remembered().keys()].filter((key) => /^(origin$|(value|result|extra)\.)/.test(key));
const latest = new Map();
let made = 0;

// Of several answers for one box, only the last that was asked for is shown.
async function load(box, url, show = (html) => fill(box, html)) {
  const ticket = {};
  latest.set(box.id, ticket);
  box.ariaBusy = true;
  try {
    const html = await (await get(url)).text();
    if (latest.get(box.id) === ticket && box.isConnected) show(html);
  } catch (error) {
    if (latest.get(box.id) === ticket) showError(error);
  }
  if (latest.get(box.id) === ticket) box.ariaBusy = false;
}

function loadPanel() {
  const choices = made;
  load(panel, `${panel.dataset.url}?${remembered()}`, (html) => {
    // A filter that was set meanwhile is not in this answer.
    if (choices !== made) return loadPanel();
    fill(panel, html);
    if (!part("suite-tests")) return;
    const search = part("suite-search");
    search.value = remembered().get("search") ?? "";
    onTyped(search, () => choose({ search: search.value }));
    onTyped(part("filter-find"), loadValues);
    part("filter-column").selectedIndex = 0;
    part("suite-filter").addEventListener("toggle", ({ target }) => {
      // Notices above the table may have pushed it down.
      if (target.open) target.querySelector(".popup").scrollIntoView({ block: "nearest" });
      loadValues();
    });
    sayMatches();
  });
}

function choose(entries) {
  made++;
  remember({ page: null, ...entries });
  const box = part("suite-tests");
  load(box, `${box.dataset.url}tests/?${remembered()}`, (html) => {
    const left = box.querySelector(".sheet")?.scrollLeft;
    fill(box, html);
    box.querySelector(".sheet")?.scrollTo({ left });
    sayMatches();
  });
}

function sayMatches() {
  part("suite-matches").textContent = panel.querySelector("[data-matches]")?.dataset.matches ?? "";
}

function loadValues() {
  if (!part("suite-filter").open) return;
  const query = remembered();
  query.set("column", part("filter-column").value);
  query.set("find", part("filter-find").value);
  load(part("filter-values"), `${part("suite-tests").dataset.url}values/?${query}`);
}

function toggleValue({ name, value, checked }) {
  const others = remembered().getAll(name).filter((text) => text !== value);
  choose({ [name]: checked ? [...others, value] : others });
}

function unfilter(keys, instead) {
  if (keys.includes("search")) part("suite-search").value = "";
  if (!instead) part("suite-search").focus();
  choose({ ...Object.fromEntries(keys.map((key) => [key, null])), ...instead });
}

function showWholeTest(row) {
  const titles = [...row.closest("table").tHead.rows[0].cells].map((cell) => cell.textContent);
  const [, id, ...cells] = row.cells;
  part("whole-test-title").textContent = `Test ${id.textContent}`;
  part("whole-test").querySelector("dl").replaceChildren(
    ...cells.flatMap((cell) => [
      element("dt", {}, titles[cell.cellIndex]),
      element("dd", { class: cell.className }, ...cell.cloneNode(true).childNodes, cell.title && element("p", { class: "muted small" }, cell.title)),
    ]),
  );
  part("whole-test").showModal();
}

panel.addEventListener("click", ({ target }) => {
  const button = target.closest(":is(#suite-tests, .result-counts) button");
  const data = button?.dataset ?? {};
  if ("only" in data) unfilter(["search", ...filterKeys()], { [data.only]: [button.value] });
  if ("sort" in data) choose({ sort: data.sort });
  if ("page" in data) choose({ page: data.page });
  if ("unfilter" in data) unfilter([data.unfilter]);
  if ("showAll" in data) unfilter(["search", ...filterKeys()]);
  if ("wholeTest" in data) showWholeTest(target.closest("tr"));
});

panel.addEventListener("change", ({ target }) => {
  if (target.id === "suite-page") choose({ page: target.value });
  if (target.closest("#filter-values")) toggleValue(target);
  if (target.id === "filter-column") {
    part("filter-find").value = "";
    loadValues();
  }
});

on("suite:changed", () => {
  remember({ page: null });
  loadPanel();
});
loadPanel();
