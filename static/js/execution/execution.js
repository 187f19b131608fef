// The Execution tab: its head, its three views, and the buttons that they all have.

import { onDrop } from "../importing/source.js";
import { isConnected } from "../projects/connection.js";
import { element, number, on } from "../web/dom.js";
import { saveResponse } from "../web/files.js";
import { get, post } from "../web/http.js";
import { clearError, showError } from "../web/toast.js";
import { viewedRun } from "../workspace/address.js";
import { openDialog, openUpload } from "./dialog.js";
import { hasUnsaved, recorded, removeTests, whenSent } from "./marks.js";
import { look, panel, refresh, round, say } from "./round.js";
import { isTyping, saveRemarks } from "./test.js";
import { focusTests, showTests } from "./tests.js";

const POLL_MS = 5000;
const COUNTS = { passed: "passed", failed: "failed", blocked: "blocked", open: "not executed" };

const [head, body, picker] = ["head", "body", "file"].map((name) => document.getElementById(`round-${name}`));
const views = [...panel.querySelectorAll("[data-round-view]")];
const onlyPlanned = document.getElementById("only-planned");
let headHtml = "";
let isLoadingView = false;

function showView(name) {
  panel.querySelector(`[name="round-view"][value="${name}"]`).checked = true;
  for (const view of views) view.hidden = view.dataset.roundView !== name;
  loadView();
}

// A worker makes the diagnosis and the progress, so each is asked for only while it is on screen.
async function loadView() {
  const view = views.find((each) => !each.hidden && each.matches(".round-page"));
  const state = `${round?.url} ${round?.revision}`;
  if (!view || !round || isLoadingView || view.dataset.state === state) return;
  isLoadingView = view.ariaBusy = true;
  if (!view.dataset.state?.startsWith(round.url)) view.replaceChildren(element("div", { class: "counting" }, element("span", { class: "spinner" })));
  try {
    const html = await (await get(`${round.url}${view.dataset.roundView}/`)).text();
    const isOpen = view.querySelector("details[open]") !== null;
    view.innerHTML = html;
    view.querySelector("details")?.toggleAttribute("open", isOpen);
  } catch (error) {
    const again = element("button", { type: "button", class: "button", "data-again": "" }, "Try again");
    view.replaceChildren(element("div", { class: "empty" }, element("p", {}, error.message), again));
  }
  view.dataset.state = state;
  isLoadingView = view.ariaBusy = false;
  loadView();
}

function showTally() {
  const counts = Object.entries(COUNTS).filter(([status]) => round.tally[status]);
  const phrase = ([status, words]) => element("span", { class: status }, element("strong", {}, number(round.tally[status])), ` ${words}`);
  document.getElementById("round-tally").replaceChildren(...counts.map(phrase));
  for (const part of document.getElementById("round-bar").children) {
    part.style.flexGrow = round.tally[part.className];
    part.hidden = !round.tally[part.className];
  }
}

// A button's work may take a while, and follows all that was marked before it.
async function whileBusy(button, work) {
  if (button.ariaBusy === "true") return;
  button.ariaBusy = true;
  clearError();
  saveRemarks();
  await whenSent().then(work).catch(showError);
  button.ariaBusy = false;
}

async function afterChange({ message, ids, added, ...wanted }) {
  if (ids) recorded(round.url, ids, message);
  else if (added) recorded(round.url, added, message, undefined, removeTests);
  else say(message ?? "");
  if (Object.keys(wanted).length) {
    showView("tests");
    await showTests(wanted);
  } else await look({});
  if (!panel.hidden) focusTests();
}

function upload(file) {
  const button = head.querySelector("[data-upload]");
  if (file && button) whileBusy(button, () => openUpload(button.dataset.upload, file));
}

panel.addEventListener("click", ({ target }) => {
  const button = target.closest("button");
  const data = button?.dataset ?? {};
  if (data.dialog) {
    button.closest(".menu")?.removeAttribute("open");
    whileBusy(button, () => openDialog(`${data.dialog}?run=${viewedRun()}`));
  }
  if (data.download) whileBusy(button, () => get(data.download).then(saveResponse));
  if (data.adds) whileBusy(button, async () => afterChange(await (await post(data.adds)).json()));
  if (data.removes) whileBusy(button, () => removeTests([Number(data.removes)]).then(() => afterChange({ message: `Removed T${data.removes}.` })));
  if (data.upload) picker.click();
  if ("showTests" in data) afterChange({ show: data.showTests });
  if (data.showTest) afterChange({ test: Number(data.showTest) });
  if ("again" in data) {
    button.closest(".round-page").dataset.state = "";
    loadView();
  }
});

panel.addEventListener("change", ({ target }) => {
  if (target.name === "round-view") showView(target.value);
  if (target.id === "round-choice") {
    say("");
    showTests({ round: target.value });
  }
  if (target === picker) {
    upload(picker.files[0]);
    picker.value = "";
  }
});

onlyPlanned.querySelector("button").addEventListener("click", () => showView("progress"));

onDrop(panel, ([file]) => upload(file));

window.addEventListener("beforeunload", (event) => {
  if (isTyping() || hasUnsaved()) event.preventDefault();
  saveRemarks();
});

on("round:changed", afterChange);
on("round:loaded", (answer) => {
  if (answer.head !== headHtml) {
    const focused = head.contains(document.activeElement) && document.activeElement.id;
    head.innerHTML = headHtml = answer.head;
    if (focused) document.getElementById(focused)?.focus();
  }
  body.hidden = onlyPlanned.hidden = !round;
  if (!round) return;
  showTally();
  loadView();
});
setInterval(() => isConnected() || refresh(), POLL_MS);
refresh();
