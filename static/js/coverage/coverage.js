// The coverage panel: chooses the tests to review, and loads the review when it is on screen.
// What is chosen is in the address.

import { completeSuite, saveFile } from "./actions.js";
import { startCurve } from "./curve.js";
import { onOtherSuite } from "./importing.js";
import { failure, startInvalid, startMissing, waiting } from "./lists.js";
import { startMatrix } from "./matrix.js";
import { negativeTests } from "../runs/planning.js";
import { embedded, on } from "../web/dom.js";
import { get, post } from "../web/http.js";
import { remember, remembered, viewedRun } from "../workspace/address.js";
import { fill } from "../workspace/parts.js";
import { showTab } from "../workspace/tabs.js";
import { showError } from "../web/toast.js";

const panel = document.getElementById("coverage");
const frame = panel.querySelector(".coverage-frame");
const body = document.getElementById("coverage-body");
const strength = document.getElementById("coverage-strength");
const reportButton = document.getElementById("coverage-report");
// Tells this page's questions from those of the same person's other tabs.
const asker = Math.random();
const starters = { overview: startCurve, matrix: startMatrix, missing: startMissing, invalid: startInvalid };

const UNCUT = { tests: null, percent: null };
const DEFAULTS = { source: null, other: null, strength: null, negatives: null, ...UNCUT };

let outdated = true;
let loads = 0;
// What each view is started with, once the workers have answered.
let review = null;
const started = new Set();

const source = () => remembered().get("source") ?? "suite";
const view = () => remembered().get("view") ?? "overview";

function ask(choices) {
  remember(choices);
  for (const radio of frame.querySelectorAll('[name="coverage-source"]')) radio.checked = radio.value === source();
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
  const query = new URLSearchParams([...remembered()].filter(([name]) => name in DEFAULTS));
  // A run has its own goal. Other tests are held to that of the next run.
  if (source() !== "suite" && !query.has("negatives") && negativeTests() === "once") query.set("negatives", "once");
  query.set("run", viewedRun());
  query.set("asker", asker);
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
  const { url, revision, other, strength: counted } = body.firstElementChild.dataset;
  if (counted) strength.value = counted;
  if (other) remember({ other });
  offerCorrection(other);
  if (!url) return;
  const shown = { ...embedded("coverage-data"), url, revision, get: (path, query) => getPart(shown, path, query) };
  review = shown;
  reportButton.disabled = false;
  started.clear();
  showView(document.getElementById(`view-${view()}`) ? view() : "overview");
}

// An edit that this page has not yet heard of would put new figures under old labels.
async function getPart(shown, path, query) {
  const response = await get(`${shown.url}${path}?${new URLSearchParams({ ...query, asker })}`);
  if (response.headers.get("Reviewed-Revision") === shown.revision) return response;
  if (shown === review) refresh();
  throw new Error("The project has just changed, so its coverage is counted again. Try once more.");
}

function showView(name) {
  remember({ view: name === "overview" ? null : name });
  document.getElementById(`view-${name}`).checked = true;
  for (const part of body.querySelectorAll("[data-view]")) part.hidden = part.dataset.view !== name;
  if (!started.has(name)) starters[name](review);
  started.add(name);
}

frame.addEventListener("change", ({ target }) => {
  if (target === strength) ask({ strength: target.value });
  if (target.id === "coverage-other") ask({ other: target.value, ...UNCUT });
  if (target.name === "coverage-view") showView(target.value);
  if (target.name === "coverage-source") ask({ ...DEFAULTS, source: target.value });
});

frame.addEventListener("submit", (event) => {
  if (event.target.id !== "cut-form") return;
  event.preventDefault();
  const [amount, unit] = event.target.elements;
  ask({ ...UNCUT, [unit.value]: amount.valueAsNumber });
});

frame.addEventListener("click", async ({ target }) => {
  const button = target.closest("button");
  if (!button) return;
  const { showView: toView, showTab: toTab, file, complete, negatives } = button.dataset;
  if (toTab) showTab(toTab);
  if (toView) {
    showView(toView);
    document.getElementById(`view-${toView}`).focus();
  }
  if (negatives) ask({ negatives });
  if (file) saveFile(button, () => review.get(file)).catch(showError);
  if (complete !== undefined) completeSuite(button, review).catch(showError);
  if (button.id === "latest-other") ask({ other: null, ...UNCUT });
  if (button.id === "remove-other-confirm") {
    const removal = post(`${frame.dataset.url}other/remove/`, new URLSearchParams({ other: remembered().get("other") }));
    removal.then(() => ask({ other: null, ...UNCUT }), showError);
  }
  if (button.id === "undo-cut") {
    await ask(UNCUT);
    document.getElementById(`view-${view()}`)?.focus();
  }
});

const offerCorrection = onOtherSuite(`${frame.dataset.url}other/`, (other) => ask({ ...DEFAULTS, source: "other", other, view: null }));

on("tab:shown", loadIfShown);
// Someone else's run does not take this page away from the tests that it is reviewing.
on("run:chosen", () => source() !== "suite" && ask(DEFAULTS));
on("suite:changed", () => source() === "suite" && ask(DEFAULTS));
// A run is measured against its own model, and anything else against today's.
for (const event of ["project:saved", "project:changed"]) on(event, () => source() !== "suite" && refresh());
ask({});
on("plan:negative-tests", () => source() !== "suite" && refresh());
