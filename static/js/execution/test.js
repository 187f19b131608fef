// The chosen test: what to do, what to expect, and what has been said of it.

import { element, icon, on, viewOnly } from "../web/dom.js";
import { get } from "../web/http.js";
import { showError } from "../web/toast.js";
import { record, withdraw } from "./marks.js";
import { refresh, round } from "./round.js";

export const STATUSES = { passed: "Passed", failed: "Failed", blocked: "Blocked", "": "Not executed" };
// Steps come from a worker, so those of the next tests are fetched with them.
const STEPS_AHEAD = 10;

const article = document.getElementById("round-test");
const part = (name) => document.getElementById(`round-test-${name}`);
const fields = [...article.querySelectorAll("[name]")];
const link = document.getElementById("round-defect-link");
let shown = null;
let drawn = "";
let steps = new Map();
let stepsFor = "";

const isEdited = (field) => field.value !== (field.dataset.seen ?? "");
export const isTyping = () => fields.some(isEdited);

export function saveRemarks() {
  for (const field of fields.filter(isEdited)) {
    const { seen } = field.dataset;
    field.dataset.seen = field.value;
    record(shown, { [field.name]: field.value.trim() }, { [field.name]: seen.trim() }, shown.url);
  }
}

// `next` are the tests that follow it in the list.
export function showTest(test, next) {
  const isAnother = test?.id !== shown?.id || test?.digest !== shown?.digest || round.url !== shown?.url;
  if (isAnother) saveRemarks();
  article.hidden = !test;
  shown = test && { ...test, url: round.url };
  if (!test) return;
  showSteps(test, next);
  // What is being typed stays. If a colleague wrote there meanwhile, saving it will say so.
  for (const field of fields.filter((each) => !isEdited(each))) {
    if (field.value.trim() !== test[field.name]) field.value = test[field.name];
    field.dataset.seen = field.value;
  }
  if (drawn === JSON.stringify(shown)) return;
  drawn = JSON.stringify(shown);
  draw(test);
  if (isAnother) article.querySelector(".round-test-body").scrollTop = 0;
}

function draw(test) {
  part("title").textContent = `T${test.id}`;
  const tags = [viewOnly && STATUSES[test.status], test.purpose].filter(Boolean);
  part("tags").replaceChildren(...tags.map((text) => element("span", { class: "tag" }, text)));
  part("added").hidden = !test.purpose;
  part("reason").textContent = test.reason || "It was added to this round, and is not in the suite.";
  part("remove").hidden = viewOnly || Boolean(test.status);
  part("remove").dataset.removes = test.id;
  const latest = test.history.find(({ status, withdrawn, outdated }) => status && !withdrawn && !outdated);
  part("latest").textContent = latest ? `${STATUSES[latest.status]}${latest.author && ` by ${latest.author}`}, ${moment(latest)}` : "";
  for (const button of article.querySelectorAll("[data-mark]")) button.ariaPressed = button.dataset.mark === test.status;
  part("notes").replaceChildren(...notes(test).map((text) => element("div", { class: "notice warning" }, icon("info"), element("p", {}, text))));
  const kind = (name) => (test.invalid.includes(name) ? "negative" : test.absent.includes(name) ? "muted" : null);
  part("values").replaceChildren(...[...test.values, ...test.extras].map(([name, text]) => cell(name, text, kind(name))));
  part("expected").replaceChildren(...test.expected.map(([name, text]) => cell(`Expected ${name}`, text)));
  part("history").replaceChildren(...test.history.map(entry));
  link.hidden = !test.link;
  link.href = test.link;
}

const moment = ({ created }) => new Date(created).toLocaleString(undefined, { dateStyle: "medium", timeStyle: "short" });

const cell = (name, text, kind) => element("div", {}, element("dt", {}, name), element("dd", { class: kind }, text));

function notes(test) {
  return [
    test.flaky && "Flaky: this test has both passed and failed. If one of those was a slip, or came before a fix, withdraw it below.",
    test.changed && "This test has changed since it was executed, so it has no outcome.",
    test.brokenRule && `This test breaks the rule “${test.brokenRule}” on purpose. It passes if the system refuses it.`,
    test.invalid.length && `The input ${test.values.find(([name]) => name === test.invalid[0]).join(" = ")} is invalid on purpose. The test passes if the system refuses it.`,
  ].filter(Boolean);
}

function entry(outcome) {
  const remark = (name) => outcome[name] !== null && (outcome[name] ? `${name} “${outcome[name]}”` : `${name} removed`);
  const said = [STATUSES[outcome.status ?? "none"], remark("comment"), remark("defect")].filter(Boolean).join(", ");
  const facts = [
    outcome.author,
    moment(outcome),
    outcome.source && `from ${outcome.source}`,
    outcome.withdrawn && `withdrawn${outcome.withdrawnBy && ` by ${outcome.withdrawnBy}`}`,
    outcome.outdated && `before the test changed${outcome.was.length ? `, with ${outcome.was.map((each) => each.join(" = ")).join(", ")}` : ""}`,
  ];
  const item = element(
    "li",
    { class: outcome.withdrawn || outcome.outdated ? "void" : outcome.status },
    element("p", {}, element("span", {}, said), " ", element("small", {}, facts.filter(Boolean).join(" · "))),
  );
  if (viewOnly || outcome.outdated) return item;
  const button = element("button", { type: "button", class: "link" }, outcome.withdrawn ? "Restore" : "Withdraw");
  button.addEventListener("click", () => {
    article.focus();
    withdraw([outcome.id], outcome.withdrawn || "").then(refresh, showError);
  });
  item.append(button);
  return item;
}

async function showSteps(test, next) {
  if (stepsFor !== round.steps) [steps, stepsFor] = [new Map(), round.steps];
  if (!round.steps) return part("steps").replaceChildren();
  const known = steps;
  if (!known.has(test.id)) {
    const ids = [test, ...next.slice(0, STEPS_AHEAD)].map(({ id }) => id);
    const answer = get(`${round.url}steps/?${new URLSearchParams(ids.map((id) => ["test", id]))}`).then((response) => response.json());
    for (const id of ids) known.set(id, answer);
    answer.catch(() => ids.forEach((id) => known.delete(id)));
  }
  const list = part("steps");
  const subject = `${stepsFor} ${test.id}`;
  if (list.dataset.subject === subject && list.childElementCount) return;
  list.dataset.subject = subject;
  list.replaceChildren();
  const items = await known.get(test.id).then(
    (answer) => (answer[test.id] ?? []).map(step),
    (error) => [element("li", { class: "error-text" }, `The steps cannot be shown. ${error.message}`)],
  );
  if (list.dataset.subject === subject) list.replaceChildren(...items);
}

const step = ({ action, expected }) => element("li", {}, action, expected && element("p", {}, element("span", {}, "Expected: "), expected));

for (const field of fields) field.addEventListener("change", saveRemarks);
on("tab:shown", saveRemarks);
