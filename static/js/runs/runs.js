// Starts runs, keeps their status on screen, and chooses whose suite the panels show.

import { emit, on } from "../web/dom.js";
import { get, post } from "../web/http.js";
import { listen } from "../web/socket.js";
import { flush, showConflict } from "../projects/saving.js";
import { setTabCount, showTab } from "../workspace/tabs.js";
import { clearError, showError } from "../web/toast.js";

// Messages can be lost, so a page that is waiting also asks now and then.
const POLL_MS = 3000;

const form = document.getElementById("run-options");
const generateButton = document.getElementById("generate");
const box = document.getElementById("run-status");
const status = () => box.firstElementChild.dataset;
const running = () => ["queued", "running"].includes(status().status);
let acting = false;
let refreshing = null;
let outdated = false;
// The number of an earlier run whose suite is shown, or nothing for the latest. The panels
// read it from the address.
let viewed = "";

// One request at a time, and one more if something changed meanwhile.
function refresh() {
  outdated = true;
  refreshing ??= (async () => {
    while (outdated) {
      outdated = false;
      // If the server is away, the socket's return or the next poll tries again.
      await get(`${box.dataset.url}?run=${viewed}`)
        .then((response) => response.text())
        .then(show)
        .catch(() => {});
    }
    refreshing = null;
  })();
  return refreshing;
}

function show(html) {
  const old = box.firstElementChild;
  const fresh = new DOMParser().parseFromString(html, "text/html").body.firstElementChild;
  if (fresh.dataset.state === old.dataset.state) {
    old.querySelector("[data-live]")?.replaceWith(fresh.querySelector("[data-live]"));
    return;
  }
  const focused = old.contains(document.activeElement) && document.activeElement;
  old.replaceWith(fresh);
  if (focused) (document.getElementById(focused.id) ?? generateButton).focus();
  if (fresh.dataset.suite !== old.dataset.suite) emit("suite:changed");
  emit("run:changed");
  if (fresh.dataset.status !== old.dataset.status || fresh.dataset.run !== old.dataset.run) {
    document.getElementById("run-announcement").textContent =
      status().status === "done" ? `Done: ${status().tests} tests.` : `Run ${status().status}.`;
  }
  reflectStatus();
}

function view(run = viewed) {
  viewed = run;
  const address = new URL(location);
  if (run) address.searchParams.set("run", run);
  else address.searchParams.delete("run");
  history.replaceState(null, "", address);
}

function reflectStatus() {
  generateButton.ariaDisabled = running();
  setTabCount("suite", status().tests);
}

async function act(action) {
  if (acting) return;
  acting = true;
  clearError();
  try {
    await action();
  } catch (error) {
    if (error.status === 409) showConflict();
    else showError(error);
  }
  await refresh();
  acting = false;
}

// Acts on the project as it is on screen. If that changes its model or seeds, the page reloads.
async function actOnProject(url, { withSeeds, thenTab }) {
  const options = new FormData(form);
  options.set("revision", await flush());
  options.set("with_seeds", withSeeds !== undefined);
  if (options.get("effort") !== "timed") options.delete("time_limit");
  const response = await post(url, options);
  form.querySelector(".menu").open = false;
  view("");
  if (thenTab) showTab(thenTab);
  if (response.headers.has("HX-Refresh")) location.reload();
}

const resultTab = () => (document.getElementById("coverage").hidden ? "suite" : "coverage");

form.addEventListener("submit", (event) => {
  event.preventDefault();
  if (!running()) act(() => actOnProject(form.action, { thenTab: resultTab() }));
});

document.addEventListener("click", ({ target }) => {
  const data = target.closest("button")?.dataset ?? {};
  if (data.runAction) act(() => post(data.runAction).then(() => view("")));
  if (data.projectAction) act(() => actOnProject(data.projectAction, data));
  if (data.viewRun !== undefined) {
    view(data.viewRun);
    showTab(resultTab());
    document.getElementById(`tab-${resultTab()}`).focus();
    refresh();
  }
});

document.addEventListener("htmx:configRequest", ({ detail }) => {
  if (viewed && detail.verb === "get" && !/[?&]run=/.test(detail.path)) detail.parameters.run ??= viewed;
});

document.addEventListener("keydown", (event) => {
  if (event.key !== "Enter" || !(event.ctrlKey || event.metaKey)) return;
  if (document.querySelector("dialog[open]")) return;
  event.preventDefault();
  form.requestSubmit();
});

// A change of tab rewrites the address. Capturing puts the run back before any panel looks.
document.addEventListener("tab:shown", () => view(), { capture: true });
on("project:saved", refresh);
listen(box.dataset.socket, refresh);
setInterval(() => "waiting" in status() && refresh(), POLL_MS);
reflectStatus();
generateButton.disabled = false;
