// Keeps the status of the latest run on screen.

import { emit, on } from "../web/dom.js";
import { get } from "../web/http.js";
import { listen } from "../web/socket.js";
import { viewedRun } from "../workspace/address.js";
import { setTabCount } from "../workspace/tabs.js";

// Messages can be lost, so a page that is waiting also asks now and then.
const POLL_MS = 3000;

const generateButton = document.getElementById("generate");
const box = document.getElementById("run-status");
export const status = () => box.firstElementChild.dataset;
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
      await get(`status/?run=${viewedRun()}`)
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

function reflectStatus() {
  generateButton.ariaDisabled = running();
  setTabCount("suite", status().tests);
}

on("project:saved", refresh);
listen(`${location.pathname}news/`, refresh);
setInterval(() => "waiting" in status() && refresh(), POLL_MS);
reflectStatus();
