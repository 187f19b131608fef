// The coverage panel: chooses the tests to review, and loads the review when it is on screen.

import { completeSuite, onOtherSuite, saveFile } from "./actions.js";
import { startCurve } from "./curve.js";
import { failure, fill, startInvalid, startMissing, waiting } from "./lists.js";
import { startMatrix } from "./matrix.js";
import { embedded, on } from "../web/dom.js";
import { get } from "../web/http.js";
import { showTab } from "../workspace/tabs.js";
import { showError } from "../web/toast.js";

const panel = document.getElementById("coverage");
const frame = panel.querySelector(".coverage-frame");
const body = document.getElementById("coverage-body");
const strength = document.getElementById("coverage-strength");
const reportButton = document.getElementById("coverage-report");
const otherKey = `other suite ${frame.dataset.url}`;
const starters = { overview: startCurve, matrix: startMatrix, missing: startMissing, invalid: startInvalid };

let asked = { source: "suite" };
let view = "overview";
let outdated = true;
let loads = 0;
// What each view is started with, once the workers have answered.
let review = null;
const started = new Set();

function ask(choices) {
  asked = choices;
  frame.querySelector(`[name="coverage-source"][value="${asked.source}"]`).checked = true;
  return refresh();
}

function refresh() {
  outdated = true;
  return loadIfShown();
}

async function loadIfShown() {
  if (panel.hidden || !outdated) return;
  outdated = false;
  const load = ++loads;
  const query = new URLSearchParams({
    ...asked,
    other: sessionStorage.getItem(otherKey) ?? "",
    run: new URLSearchParams(location.search).get("run") ?? "",
  });
  const fetchPart = async (path) => {
    const html = await (await get(`${frame.dataset.url}${path}?${query}`)).text();
    if (load === loads) show(html);
  };
  const focused = body.contains(document.activeElement) && document.activeElement.id;
  review = null;
  reportButton.disabled = true;
  body.replaceChildren(waiting("Loading…"));
  try {
    await fetchPart("");
    if (load === loads && body.querySelector("[data-pending]")) await fetchPart("review/");
    if (focused && document.activeElement === document.body) document.getElementById(focused)?.focus();
  } catch (error) {
    if (load !== loads) return;
    (body.querySelector("#counting") ?? body.firstElementChild).replaceWith(failure(error, refresh));
  }
}

function show(html) {
  fill(body, html);
  const { url, strength: counted } = body.firstElementChild.dataset;
  if (counted) strength.value = counted;
  if (!url) return;
  review = { ...embedded("coverage-data"), url, get: (path) => getPart(url + path) };
  reportButton.disabled = false;
  started.clear();
  showView(document.getElementById(`view-${view}`) ? view : "overview");
}

// The server keeps only recent reviews, and none across a restart.
async function getPart(url) {
  try {
    return await get(url);
  } catch (error) {
    if (error.status === 410) refresh();
    throw error;
  }
}

function showView(name) {
  view = name;
  document.getElementById(`view-${name}`).checked = true;
  for (const part of body.querySelectorAll("[data-view]")) part.hidden = part.dataset.view !== name;
  if (!started.has(name)) starters[name](review);
  started.add(name);
}

function uncut() {
  const { tests, percent, ...rest } = asked;
  return rest;
}

frame.addEventListener("change", ({ target }) => {
  if (target === strength) ask({ ...asked, strength: target.value });
  if (target.name === "coverage-view") showView(target.value);
  if (target.name === "coverage-source") ask({ source: target.value });
});

frame.addEventListener("submit", (event) => {
  if (event.target.id !== "cut-form") return;
  event.preventDefault();
  const [amount, unit] = event.target.elements;
  ask({ ...uncut(), [unit.value]: amount.valueAsNumber });
});

frame.addEventListener("click", async ({ target }) => {
  const button = target.closest("button");
  if (!button) return;
  const { showView: toView, showTab: toTab, file, complete } = button.dataset;
  if (toTab) showTab(toTab);
  if (toView) {
    showView(toView);
    document.getElementById(`view-${toView}`).focus();
  }
  if (file) saveFile(button, () => review.get(file)).catch(showError);
  if (complete !== undefined) completeSuite(button, review).catch(showError);
  if (button.id === "undo-cut") {
    await ask(uncut());
    document.getElementById(`view-${view}`)?.focus();
  }
});

onOtherSuite(`${frame.dataset.url}other/`, (token) => {
  sessionStorage.setItem(otherKey, token);
  view = "overview";
  ask({ source: "other" });
});

on("tab:shown", loadIfShown);
on("suite:changed", () => ask({ source: "suite" }));
// A run is measured against its own model, and anything else against today's.
on("project:saved", () => asked.source !== "suite" && refresh());
loadIfShown();
