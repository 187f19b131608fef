// The list of a round's tests, and the keys that work through it.

import { element, number, on, viewOnly } from "../web/dom.js";
import { asMarked, record, undo } from "./marks.js";
import { look, panel, query, round } from "./round.js";
import { isTyping, saveRemarks, showTest, STATUSES } from "./test.js";

const SEARCH_MS = 200;
const MARKS = { p: "passed", f: "failed", b: "blocked" };
const FIELDS = { c: "round-comment", d: "round-defect" };
const MOVES = { arrowdown: 1, j: 1, arrowup: -1, k: -1 };

const view = panel.querySelector('[data-round-view="tests"]');
const [list, pager, show, find] = ["tests", "pager", "show", "find"].map((name) => document.getElementById(`round-${name}`));
const remarks = view.querySelector(".remarks");
// Keys that are pressed while a page turns wait for it, or they would mark the wrong test.
let keys = Promise.resolve();
let drawn = "";

const position = () => round.tests.findIndex(({ id }) => id === query.test);

function draw() {
  if (!round) return;
  const tests = round.tests.map(asMarked);
  const at = position();
  const state = JSON.stringify([round.url, tests.map((test) => [test.id, test.digest, test.status, test.flaky])]);
  if (state !== drawn) list.replaceChildren(...tests.map(row));
  drawn = state;
  [...list.children].forEach((item, index) => (item.ariaSelected = index === at));
  list.setAttribute("aria-activedescendant", list.children[at]?.id ?? "");
  // The chosen test is not on this page while its own is on the way.
  if (at >= 0 || !tests.length) showTest(tests[at], tests.slice(at + 1));
  document.getElementById("round-no-test").hidden = tests.length > 0;
}

function row(test) {
  const summary = test.values.filter(([name]) => !test.absent.includes(name)).slice(0, 8).map(([, text]) => text);
  const tag = test.flaky ? "Flaky" : test.purpose;
  return element(
    "li",
    { role: "option", id: `round-test-${test.id}`, "data-test": test.id, "data-status": test.status },
    element("i", { class: `outcome-mark ${test.status}`, role: "img", "aria-label": STATUSES[test.status], title: STATUSES[test.status] }),
    element("strong", {}, `T${test.id}`),
    tag && element("em", {}, tag),
    element("span", {}, summary.join(", ")),
  );
}

function choose(test) {
  query.test = test?.id ?? "";
  draw();
  list.children[position()]?.scrollIntoView({ block: "nearest" });
}

async function turn(by) {
  const page = round.page + by;
  if (page < 1 || page > round.pages) return;
  await look({ page, test: "" });
}

async function move(by) {
  const to = position() + by;
  if (round.tests[to]) return choose(round.tests[to]);
  const beyond = by > 0 ? round.after : round.before;
  if (beyond) await look({ test: beyond });
}

function mark(status) {
  const test = round.tests[position()];
  if (!test) return;
  saveRemarks();
  record(test, { status }, { status: asMarked(test).status });
  if (status === "passed") return move(1);
  // People go on to type what went wrong, and its letters must not mark the next tests.
  document.getElementById(FIELDS.c).focus();
  remarks.dataset.goesOn = "";
}

function act(key) {
  if (key in MOVES) return move(MOVES[key]);
  if (key === "home" || key === "end") return choose(round.tests.at(key === "home" ? 0 : -1));
  if (key === "u") return undo();
  return mark(MARKS[key]);
}

export function showTests(changes) {
  const wanted = { show: "", find: "", page: "", test: "", ...changes };
  [show.value, find.value] = [wanted.show, wanted.find];
  return look(wanted);
}

export const focusTests = () => list.focus();

// The keys work anywhere in the panel, and right after a click on its tab.
panel.tabIndex = -1;
document.addEventListener("keydown", (event) => {
  const { target } = event;
  const isHere = panel.contains(target) || target.matches("#tab-execution");
  if (!isHere || !view.checkVisibility() || target.closest("dialog, .menu, select") || event.altKey || event.isComposing) return;
  let key = event.key.toLowerCase();
  const goesOn = "goesOn" in remarks.dataset;
  // Right after a mark, there is no typing for Ctrl+Z to take back.
  const undoesMark = goesOn && key === "z" && (event.ctrlKey || event.metaKey) && !isTyping();
  if (target.matches(".remarks [name], #round-find") && !undoesMark) {
    if (key !== "escape" && (key !== "enter" || event.shiftKey || event.ctrlKey || event.metaKey)) return;
    event.preventDefault();
    list.focus();
    if (goesOn && key === "enter") keys = keys.then(() => move(1));
    return;
  }
  if (event.ctrlKey || event.metaKey) key = key === "z" && !event.shiftKey ? "u" : "";
  const isMove = key in MOVES || (target === list && ["home", "end"].includes(key));
  const isEdit = !viewOnly && (key in MARKS || key in FIELDS || key === "u");
  if (!(isMove || isEdit) || (target.matches("input") && key.startsWith("arrow"))) return;
  event.preventDefault();
  if (key in FIELDS) return document.getElementById(FIELDS[key]).focus();
  list.focus();
  // A key that is held down must not pass a whole suite.
  if (isMove || !event.repeat) keys = keys.then(() => act(key));
});

view.addEventListener("click", ({ target, detail: clicks }) => {
  const { test, mark: status, turn: by } = target.closest("[data-test], [data-mark], [data-turn]")?.dataset ?? {};
  if (test) choose(round.tests.find(({ id }) => id === Number(test)));
  // The second of a double click would mark the next test.
  if (status && clicks < 2) keys = keys.then(() => mark(status));
  if (by) turn(Number(by));
});

remarks.addEventListener("focusout", ({ relatedTarget }) => {
  // A visit to another window, such as the defect tracker's, is no end to the remarks.
  if (document.hasFocus() && !remarks.contains(relatedTarget)) delete remarks.dataset.goesOn;
});

show.addEventListener("change", () => look({ show: show.value, page: "", test: "" }));
let searching;
find.addEventListener("input", () => {
  clearTimeout(searching);
  searching = setTimeout(() => look({ find: find.value, page: "", test: "" }), SEARCH_MS);
});

let lastChosen = "";
on("round:loaded", () => {
  if (!round) return saveRemarks();
  pager.hidden = round.pages < 2;
  pager.firstElementChild.textContent = `${number(round.first)}–${number(round.first + round.tests.length - 1)} of ${number(round.matches)}`;
  for (const button of pager.querySelectorAll("button")) button.ariaDisabled = !(button.dataset.turn > 0 ? round.after : round.before);
  if (position() < 0) query.test = (round.tests.find(({ status }) => !status) ?? round.tests[0])?.id ?? "";
  // A colleague's mark must not scroll the list.
  if (query.test === lastChosen) draw();
  else choose(round.tests[position()]);
  lastChosen = query.test;
});
on("round:marked", draw);
