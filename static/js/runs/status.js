// Keeps the status of the latest run on screen. The same answer says how the project stands.

import { emit, on } from "../web/dom.js";
import { ask, isConnected } from "../projects/connection.js";
import { viewedRun } from "../workspace/address.js";
import { setTabCount } from "../workspace/tabs.js";

// Messages can be lost, so a page that is waiting, or that has no socket, also asks now and then.
const POLL_MS = 3000;

const generateButton = document.getElementById("generate");
const box = document.getElementById("run-status");
const status = () => box.firstElementChild.dataset;
export const running = () => ["queued", "running"].includes(status().status);
let refreshing = null;
let outdated = false;

// One request at a time, and one more if something changed meanwhile.
export function refresh() {
  outdated = true;
  refreshing ??= (async () => {
    while (outdated) {
      outdated = false;
      // If the server is away, the socket's return or the next poll tries again.
      const answer = await ask({ ask: "status", run: String(viewedRun()) }).catch(() => null);
      if (!answer) continue;
      show(answer.html);
      emit("project:seen", answer.project);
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
  if (fresh.dataset.suite !== old.dataset.suite || fresh.dataset.suiteName !== old.dataset.suiteName) emit("suite:changed");
  if (fresh.dataset.strength !== old.dataset.strength) showStrength(fresh.dataset.strength);
  emit("run:changed");
  if (fresh.dataset.status !== old.dataset.status || fresh.dataset.run !== old.dataset.run) {
    document.getElementById("run-announcement").textContent =
      status().status === "done" ? `Done: ${status().tests} tests.` : `Run ${status().status}.`;
  }
  reflectStatus();
}

// Or the next Generate, here or in a colleague's tab, would fall back from a raised strength.
function showStrength(strength) {
  const field = generateButton.form.elements.strength;
  if (field.value === strength) return;
  field.value = strength;
  field.dispatchEvent(new Event("change", { bubbles: true }));
}

function reflectStatus() {
  generateButton.ariaDisabled = running();
  setTabCount("suite", status().tests);
}

on("project:news", refresh);
on("project:saved", () => isConnected() || refresh());
setInterval(() => ("waiting" in status() || !isConnected()) && refresh(), POLL_MS);
reflectStatus();
