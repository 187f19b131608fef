// Sends what the user says of tests, in order, and takes it back. Until the server's answer has it,
// it is laid over that answer, so that nobody waits. It emits round:marked when that changes.

import { element, emit, icon, on } from "../web/dom.js";
import { post } from "../web/http.js";
import { showError } from "../web/toast.js";
import { look, panel, query, refresh, round, say } from "./round.js";

const RETRY_MS = 3000;

const troubles = document.getElementById("round-troubles");
let marks = [];
let sending = Promise.resolve();
// For Undo: what was recorded from this tab, oldest first.
const done = [];

export const hasUnsaved = () => troubles.childElementCount > 0 || marks.some((mark) => !mark.revision);
export const whenSent = () => sending;

export function asMarked(test) {
  const own = marks.filter((mark) => mark.url === round.url && mark.test === test.id);
  return Object.assign({}, test, ...own.map((mark) => mark.said));
}

// `said` has a status, a comment or a defect, and `seen` what was on screen in its place.
export function record(test, said, seen, url = round.url) {
  send({ url, test: test.id, digest: test.digest, said, seen });
}

function send(mark) {
  marks.push(mark);
  emit("round:marked");
  sending = sending.then(async () => {
    try {
      const { ids, revision } = await deliver(mark);
      mark.revision = revision;
      const text = mark.said.status ? `T${mark.test} ${mark.said.status}.` : `The ${Object.keys(mark.said)} of T${mark.test} is saved.`;
      recorded(mark.url, ids, text, mark.test);
    } catch (error) {
      marks = marks.filter((other) => other !== mark);
      emit("round:marked");
      showTrouble(mark, error);
    }
    refresh();
  });
}

async function deliver({ url, test, digest, said, seen }) {
  const before = Object.entries(seen).map(([name, text]) => [`seen_${name}`, text]);
  const body = new URLSearchParams([...Object.entries(said), ...before, ["seen_digest", digest]]);
  for (;;) {
    try {
      return await (await post(`${url}tests/${test}/`, body)).json();
    } catch (error) {
      if (error.status) throw error;
      say("Not saved yet: the server cannot be reached. Keep this tab open.");
      await new Promise((resolve) => setTimeout(resolve, RETRY_MS));
    }
  }
}

// It stays, with the user's words, until they have decided.
function showTrouble(mark, error) {
  const isConflict = error.status === 409;
  const yours = mark.said.status ? `You marked T${mark.test} ${mark.said.status}.` : `You wrote: “${Object.values(mark.said)}”`;
  const again = element("button", { type: "button", class: "button" }, isConflict ? "Record mine" : "Try again");
  const drop = element("button", { type: "button", class: "button" }, isConflict ? "Keep theirs" : "Discard");
  const notice = element("div", { class: "notice warning banner" }, icon("warning"), element("p", {}, element("strong", {}, error.message), " ", yours), again, drop);
  again.addEventListener("click", () => send(isConflict ? { ...mark, seen: {} } : mark));
  notice.addEventListener("click", ({ target }) => {
    if (!target.closest("button")) return;
    panel.focus();
    notice.remove();
  });
  troubles.append(notice);
  say("");
}

export function recorded(url, ids, text, test, takeBack = withdraw) {
  if (ids.length) done.push({ url, ids, text, test, takeBack });
  say(text, ids.length > 0);
}

export const withdraw = (ids, restore = "") => post(`${round.url}withdraw/`, new URLSearchParams({ ids: JSON.stringify(ids), restore }));

export const removeTests = (ids) => post(`${round.url}remove/`, new URLSearchParams({ ids: JSON.stringify(ids) }));

// It ends on the test that it was about, so the next key must wait for it.
export function undo() {
  sending = sending.then(async () => {
    const at = done.findLastIndex(({ url }) => url === round.url);
    if (at < 0) return say("There is nothing to undo.");
    const { ids, text, test, takeBack } = done[at];
    await takeBack(ids).catch((error) => {
      // What can no longer be undone must not bar the way to what came before it.
      if (error.isRefusal) done.splice(at, 1);
      throw error;
    });
    done.splice(at, 1);
    say(`Undone: ${text}`);
    await look({ test: test ?? query.test });
  }).catch(showError);
  return sending;
}

document.getElementById("round-undo").addEventListener("click", () => {
  panel.focus();
  undo();
});

on("round:loaded", () => {
  marks = marks.filter(({ url, revision }) => !revision || (url === round?.url && revision > round.revision));
});
