// Keeps a campaign's progress and its report up to date.

import { get, post } from "../web/http.js";
import { listen } from "../web/socket.js";
import { clearError, showError } from "../web/toast.js";

// Messages can be lost, so a page that is waiting also asks now and then.
const POLL_MS = 3000;
// A report takes work, which would disturb the times that are being measured.
const REPORT_MS = 10000;

const box = document.getElementById("campaign-status");
const findings = document.getElementById("findings");
const options = document.getElementById("report-options");
const status = () => box.firstElementChild.dataset.status;

async function fetched(url) {
  const html = await (await get(url)).text();
  return new DOMParser().parseFromString(html, "text/html").body.firstElementChild;
}

// One request at a time, and one more if it was asked for meanwhile.
function inTurn(work, onError) {
  let busy = false;
  let wanted = false;
  return async () => {
    wanted = true;
    if (busy) return;
    busy = true;
    while (wanted) {
      wanted = false;
      await work().catch(onError);
    }
    busy = false;
  };
}

const showReport = inTurn(async () => {
  const fresh = await fetched(`${findings.dataset.url}?${new URLSearchParams(new FormData(options))}`);
  const title = (details) => details.parentElement.ariaLabel;
  const opened = [...findings.querySelectorAll("details[open]")].map(title);
  for (const details of fresh.querySelectorAll("details")) details.open = opened.includes(title(details));
  findings.replaceChildren(fresh);
}, showError);

// If the server is away, the socket's return or the next poll tries again.
const showStatus = inTurn(async () => {
  const fresh = await fetched(box.dataset.url);
  document.getElementById("campaign-summary").textContent = fresh.dataset.summary;
  if (fresh.dataset.status === status()) {
    box.querySelector("[data-live]")?.replaceWith(fresh.querySelector("[data-live]"));
    return;
  }
  const hadFocus = box.contains(document.activeElement);
  box.replaceChildren(fresh);
  if (hadFocus) box.querySelector("button")?.focus();
  showReport();
}, () => {});

box.addEventListener("click", async ({ target }) => {
  const button = target.closest("[data-action]");
  if (!button) return;
  clearError();
  await post(button.dataset.action).catch(showError);
  showStatus();
});

options.addEventListener("input", () => options.checkValidity() && showReport());
// Enter would press the first of the download buttons.
options.addEventListener("keydown", (event) => event.key === "Enter" && event.preventDefault());

listen(box.dataset.socket, showStatus);
setInterval(() => status() === "running" && showStatus(), POLL_MS);
setInterval(() => status() === "running" && showReport(), REPORT_MS);
if (status() !== "running") showReport();
