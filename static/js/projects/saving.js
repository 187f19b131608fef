// Keeps the tab and the server in step: saves edits, and takes in those of others.
//
// The server does all merging. For that, each part remembers its `base`, from which the text on
// screen was made, and the revision at which it was `seen` to be what is stored (0 if it is not).
// Others' edits replace a part only while it has none of its own.

import { emit, on, viewOnly } from "../web/dom.js";
import { ask } from "./connection.js";

const PAUSE_MS = 500;
const RETRY_MS = 2000;
const PATIENCE_MS = 8000;

const parts = new Map();
let revision = Number(document.getElementById("save-state").dataset.revision);
// The revision that the server last spoke of.
let latest = revision;
let saves = 0;
let newName = null;
let failure = null;
let queue = Promise.resolve();
let timer;
// Edits that have been asked for, and are not on screen yet.
const coming = new Set();

const isUnsaved = (part) => part.edited || part.unconfirmed !== null;
export const anyUnsaved = () => newName !== null || coming.size > 0 || [...parts.values()].some(isUnsaved);
export const onScreen = (name) => parts.get(name).read();

// `write` shows others' edits, unless the part `isBusy`. Returns what to call after each edit.
export function autosave(name, { read, write, isBusy = () => false }) {
  const part = { name, read, write, isBusy, base: read(), seen: revision, edited: false, unconfirmed: null };
  parts.set(name, part);
  return () => {
    if (viewOnly) return;
    part.edited = true;
    report();
    saveAfter(PAUSE_MS);
  };
}

export function rename(name) {
  newName = name;
  report();
  saveNow();
}

// Saving waits for this promise, which is returned.
export function saveAfterwards(promise) {
  const settled = promise.catch(() => {}).then(() => {
    coming.delete(settled);
    report();
  });
  coming.add(settled);
  return promise;
}

// Resolves, with the revision, once all that is on screen is stored. Rejects if it cannot be.
export function flush() {
  clearTimeout(timer);
  return inTurn(async () => {
    while (coming.size) await Promise.all(coming);
    await sendUnsaved();
    await takeChanges();
    if (conflicted()) throw new Error("First choose which side of the conflict to keep.");
    return revision;
  });
}

// A failure is already on screen.
export const saveNow = () => flush().catch(() => {});

export const catchUp = () => inTurn(takeChanges).catch(() => {});

// `winner` is "mine", "theirs" or "both".
export function settleConflict(winner) {
  const part = conflicted();
  if (part) part.winner = winner;
  return saveNow();
}

const conflicted = () => [...parts.values()].find((part) => part.conflict);

function inTurn(task) {
  queue = queue.catch(() => {}).then(task);
  return queue;
}

function saveAfter(milliseconds) {
  clearTimeout(timer);
  timer = setTimeout(saveNow, milliseconds);
}

function report() {
  const { name, conflict } = conflicted() ?? {};
  emit("saving:state", { unsaved: anyUnsaved(), failure, conflict: conflict && { ...conflict, part: name } });
}

async function sendUnsaved() {
  if (!anyUnsaved()) return;
  // One that is refused must not keep the others from being saved.
  const errors = [];
  for (const sending of [sendName, ...[...parts.values()].map((part) => () => sendPart(part))]) {
    await sending().catch((error) => errors.push(error));
  }
  failure = errors[0] ?? null;
  report();
  if (errors.some((error) => !error.isRefusal)) saveAfter(RETRY_MS);
  if (failure) throw failure;
  emit("project:saved");
}

async function sendName() {
  const name = newName;
  if (name === null) return;
  await ask({ ask: "rename", name }, PATIENCE_MS);
  if (newName === name) newName = null;
}

async function sendPart(part) {
  // A save that got no answer may have been stored. What was typed since would conflict with it.
  if (part.unconfirmed !== null) await send(part, part.unconfirmed);
  if (!part.edited) return;
  part.edited = false;
  await send(part, { content: part.read(), number: ++saves });
}

async function send(part, save) {
  const { name, seen, base, winner } = part;
  const message = { ask: "save", part: name, ...save, seen, winner };
  let answer;
  part.unconfirmed = save;
  try {
    answer = await ask(message, PATIENCE_MS);
    if (answer.needs_base) answer = await ask({ ...message, base }, PATIENCE_MS);
  } catch (error) {
    if (error.isRefusal) Object.assign(part, { unconfirmed: null, edited: true });
    throw error;
  }
  Object.assign(part, { unconfirmed: null, winner: undefined, conflict: answer.conflicts && answer });
  if (part.conflict) {
    part.edited = true;
    return;
  }
  Object.assign(part, { base: save.content, seen: answer.merged ? 0 : answer.revision });
  latest = Math.max(latest, answer.revision);
  if (answer.since === revision && !answer.merged) revision = answer.revision;
}

async function takeChanges() {
  const isFree = (part) => !isUnsaved(part) && !part.isBusy();
  const asked = [...parts.values()].filter(isFree);
  if (revision === latest && !asked.some((part) => part.isBehind || !part.seen)) return;
  const seen = Object.fromEntries(asked.map((part) => [part.name, part.seen]));
  const expected = latest;
  const answer = await ask({ ask: "changes", seen }, PATIENCE_MS);
  revision = answer.revision;
  if (latest === expected) latest = revision;
  for (const part of parts.values()) {
    part.isBehind = !asked.includes(part) || !isFree(part);
    const change = answer.parts[part.name];
    if (part.isBehind || !change) continue;
    Object.assign(part, { base: change.content, seen: answer.revision });
    part.write(change.content);
    emit("project:changed", { part: part.name, author: change.author });
  }
}

on("project:seen", (project) => {
  if (project.revision === revision) return;
  latest = project.revision;
  // A conflict that is on screen may have grown, or ended.
  if (conflicted()) saveNow();
  else catchUp();
});
on("project:connected", () => anyUnsaved() && saveNow());
document.addEventListener("visibilitychange", saveNow);

// Nobody is left to choose, so this tab's side of any conflict goes into the history.
addEventListener("pagehide", () => {
  for (const { name, read, seen, base } of [...parts.values()].filter(isUnsaved)) {
    ask({ ask: "save", part: name, content: read(), number: ++saves, seen, base, winner: "theirs" }).catch(() => {});
  }
});
