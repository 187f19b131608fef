// Autosave. The model and the seeds share one revision, so their saves go one at a time.

import { emit, icon, viewOnly } from "../web/dom.js";
import { get, post } from "../web/http.js";
import { clearError, showError } from "../web/toast.js";

const PAUSE_MS = 500;
const RETRY_MS = 2000;

const state = document.getElementById("save-state");
const conflict = document.getElementById("conflict");
const parts = [];
const unsaved = new Set();
let revision = Number(state.dataset.revision);
let queue = Promise.resolve();
let unconfirmed = null;
let timer;

const anyUnsaved = () => unsaved.size > 0 || unconfirmed !== null;

// Registers something to save, and returns the function to call whenever it changes.
export function autosave(url, read) {
  const part = { url, read };
  parts.push(part);
  return () => {
    if (viewOnly) return;
    unsaved.add(part);
    if (!state.classList.contains("failed")) show("Saving…");
    saveAfter(PAUSE_MS);
  };
}

// Resolves, with the revision, once all that is on screen is stored. Rejects if it cannot be.
export function flush() {
  clearTimeout(timer);
  queue = queue.catch(() => {}).then(sendUnsaved);
  return queue;
}

export function showConflict() {
  conflict.hidden = false;
  show("Not saved", true);
}

async function sendUnsaved() {
  if (!conflict.hidden) throw new Error("First choose which version of the project to keep.");
  if (!anyUnsaved()) return revision;
  if (unconfirmed) await send(unconfirmed);
  // A part that changes while it is being sent joins the set again, and is visited again.
  for (const part of unsaved) {
    unsaved.delete(part);
    await send({ part, body: part.read() });
  }
  if (state.classList.contains("failed")) clearError();
  show("Saved");
  emit("project:saved");
  return revision;
}

// A save that got no answer may have been stored. Only the same body can go again without a conflict.
async function send(save) {
  unconfirmed = save;
  try {
    const response = await post(`${save.part.url}?revision=${revision}`, save.body);
    ({ revision } = await response.json());
    unconfirmed = null;
  } catch (error) {
    const refused = error.status >= 400 && error.status < 500;
    if (refused) {
      unconfirmed = null;
      unsaved.add(save.part);
    }
    reportFailure(error, refused);
    throw error;
  }
}

function reportFailure(error, refused) {
  if (error.status === 409) return showConflict();
  if (refused || !state.classList.contains("failed")) showError(error);
  show(refused ? "Not saved" : "Not saved. Retrying…", true);
  if (!refused) saveAfter(RETRY_MS);
}

function saveAfter(milliseconds) {
  clearTimeout(timer);
  timer = setTimeout(saveNow, milliseconds);
}

// A failure is already on screen.
export const saveNow = () => flush().catch(() => {});

function show(text, failed = false) {
  state.replaceChildren(failed ? icon("warning") : "", text);
  state.classList.toggle("failed", failed);
}

async function keepThisVersion() {
  const response = await get(state.dataset.url);
  ({ revision } = await response.json());
  conflict.hidden = true;
  unconfirmed = null;
  parts.forEach((part) => unsaved.add(part));
  await flush();
}

conflict.addEventListener("click", ({ target }) => {
  if (target.dataset.choice === "mine") keepThisVersion().catch(showError);
  if (target.dataset.choice === "theirs") {
    unsaved.clear();
    unconfirmed = null;
    location.reload();
  }
});

document.addEventListener("visibilitychange", saveNow);

addEventListener("beforeunload", (event) => {
  if (!anyUnsaved()) return;
  saveNow();
  event.preventDefault();
});
