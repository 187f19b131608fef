// Autosave. The model and the seeds share one revision, so their saves go one at a time.

import { emit } from "./dom.js";
import { get, post } from "./http.js";
import { showError } from "./toast.js";

const PAUSE_MS = 500;
const RETRY_MS = 2000;

const state = document.getElementById("save-state");
const conflict = document.getElementById("conflict");
const parts = [];
const unsaved = new Set();
let revision = Number(state.dataset.revision);
let queue = Promise.resolve();
let sending = false;
let timer;

// Registers something to save, and returns the function to call whenever it changes.
export function autosave(url, read) {
  const part = { url, read };
  parts.push(part);
  return () => {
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
  if (!unsaved.size) return revision;
  // A part that changes while it is being sent joins the set again, and is visited again.
  for (const part of unsaved) {
    unsaved.delete(part);
    sending = true;
    try {
      const response = await post(`${part.url}?revision=${revision}`, part.read());
      ({ revision } = await response.json());
    } catch (error) {
      unsaved.add(part);
      reportFailure(error);
      throw error;
    } finally {
      sending = false;
    }
  }
  show("Saved");
  emit("project:saved");
  return revision;
}

function reportFailure(error) {
  if (error.status === 409) return showConflict();
  const refused = error.status >= 400 && error.status < 500;
  show(refused ? "Not saved" : "Not saved. Retrying…", true);
  if (error.status) showError(error);
  if (!refused) saveAfter(RETRY_MS);
}

function saveAfter(milliseconds) {
  clearTimeout(timer);
  timer = setTimeout(saveNow, milliseconds);
}

// A failure is already on screen.
export const saveNow = () => flush().catch(() => {});

function show(text, failed = false) {
  state.textContent = text;
  state.classList.toggle("failed", failed);
}

async function keepThisVersion() {
  const response = await get(state.dataset.url);
  ({ revision } = await response.json());
  conflict.hidden = true;
  parts.forEach((part) => unsaved.add(part));
  await flush();
}

conflict.addEventListener("click", ({ target }) => {
  if (target.dataset.choice === "mine") keepThisVersion().catch(showError);
  if (target.dataset.choice === "theirs") {
    unsaved.clear();
    location.reload();
  }
});

document.addEventListener("visibilitychange", saveNow);

addEventListener("beforeunload", (event) => {
  if (!unsaved.size && !sending) return;
  saveNow();
  event.preventDefault();
});
