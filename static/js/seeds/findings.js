// What the review found: a summary above the grid, and the active row's details below it.

import { counted, element, icon, number } from "../web/dom.js";
import { HEADER } from "./grid/selection.js";
import { grid, STATUSES } from "./table.js";
import { coverageIsCurrent, review } from "./status.js";
import { panel, sheet } from "./store.js";

const MOST_OFFERS = 3;

const part = (name) => document.getElementById(`seed-${name}`);
const DECLINED_KEY = `${location.pathname}seeds/`;
const declined = new Set(JSON.parse(localStorage.getItem(DECLINED_KEY)) ?? []);

function button(label, action, data = {}, style = "button") {
  const node = element("button", { type: "button", class: style, "data-action": action }, label);
  Object.assign(node.dataset, data);
  return node;
}

// What has not changed is left alone, so that it keeps the focus and is not announced again.
function fill(name, ...children) {
  const fresh = element("div", {}, ...children.filter(Boolean));
  if (fresh.innerHTML !== part(name).innerHTML) part(name).replaceChildren(...fresh.childNodes);
}

export function drawSummary() {
  const counts = Object.groupBy(sheet.rows, (cells) => review.verdicts.get(cells)?.status);
  const words = { valid: "valid", partial: "partial", duplicate: "duplicate", conflict: "in conflict" };
  const tags = Object.entries(words).map(([status, word]) => {
    const count = counts[status]?.length;
    if (!count) return null;
    const label = status === "duplicate" ? counted(count, word) : `${number(count)} ${word}`;
    const tag = button(label, "next-status", { status }, "tag");
    tag.prepend(icon(STATUSES[status].icon));
    tag.title = "Go to the next one";
    return tag;
  });
  const waiting = counts.undefined && !review.problem && element("span", { class: "muted small" }, "Checking…");
  fill("counts", ...tags, counts.conflict && button("Repair all", "repair-all"), waiting);
  drawCoverage();
  drawOffers();
}

function drawCoverage() {
  const { covered, feasible, noun, idle, unanswered } = review.coverage ?? {};
  part("coverage").ariaBusy = !review.problem && !coverageIsCurrent();
  if (!noun) return fill("coverage", unanswered ?? (review.problem ? "" : "Counting what the seeds cover…"));
  // Rounded down, so that 100% always means all.
  const percent = Math.floor((covered * 1000) / feasible) / 10;
  const idlers = `${counted(idle.size, "seed")} ${idle.size === 1 ? "adds" : "add"} nothing`;
  fill(
    "coverage",
    element("progress", { value: covered, max: feasible, "aria-hidden": "true" }),
    element(
      "span",
      {},
      "The seeds alone cover ",
      element("strong", {}, `${percent}%`),
      `: ${number(covered)} of ${counted(feasible, noun)}.`,
    ),
    idle.size && button(idlers, "next-idle", {}, "link"),
    idle.size && button(idle.size === 1 ? "Delete it" : "Delete them", "delete-idle", {}, "link"),
  );
}

function drawOffers() {
  const banner = (tone, text, ...buttons) =>
    element("div", { class: `notice banner ${tone}` }, icon(tone || "info"), element("p", {}, text), ...buttons);
  const placed = (tone, { message, cell }) => banner(tone, message, ...(cell ? [button("Show", "show-cell", cell)] : []));
  const offers = review.nearHeaders.flatMap(([title, parameter]) => {
    const column = sheet.header.findIndex((name) => name.trim() === title);
    const offer = JSON.stringify([title, parameter]);
    if (column < 0 || declined.has(offer)) return [];
    return banner(
      "warning",
      `The column “${title}” is not a parameter. Did you mean “${parameter}”?`,
      button(`Use as ${parameter}`, "attach", { column, parameter }),
      element("button", { type: "button", class: "button quiet", "data-decline": offer }, "No"),
    );
  });
  const problem = review.problem ? [placed("warning", review.problem)] : [];
  fill("offers", ...[...problem, ...offers, ...review.notes.map((note) => placed("", note))].slice(0, MOST_OFFERS));
}

part("offers").addEventListener("click", ({ target }) => {
  if (!target.dataset.decline) return;
  declined.add(target.dataset.decline);
  localStorage.setItem(DECLINED_KEY, JSON.stringify([...declined]));
  drawOffers();
  grid.focus();
});

export function drawDetails() {
  const { row, column } = grid.selection.active;
  const cells = sheet.rows[row];
  const verdict = review.verdicts.get(cells);
  part("details").dataset.status = verdict?.status ?? "";
  const say = (text, ...buttons) => fill("details", element("p", {}, text), ...buttons);
  if (row === HEADER && grid.source.columns[column]?.renamable) {
    const buttons = [button("Rename", "rename-column"), button("Delete column", "delete-column")];
    return say("This column is not a parameter. It stays with its rows, in the suite and in downloads.", ...buttons);
  }
  if (row === HEADER) return say("This column is a parameter, and follows the model.");
  if (!cells) return say("Type or paste here to add a seed.");
  if (verdict?.status === "conflict") return drawConflict(row, verdict);
  const original = verdict?.original ? sheet.rows.indexOf(verdict.original) : -1;
  const remove = button("Delete row", "delete-row");
  if (original >= 0) return say(`Row ${row + 1} has the same values as row ${original + 1}.`, remove);
  if (verdict?.breaks) return say(`Row ${row + 1} breaks “${verdict.breaks}” on purpose. It goes into the suite, and covers nothing.`);
  if (coverageIsCurrent() && review.coverage.idle.has(cells)) {
    return say(`Row ${row + 1} covers no ${review.coverage.noun} beyond the rows above it.`, remove);
  }
  const texts = {
    valid: `Row ${row + 1} is a valid test, and goes into the suite as it is.`,
    partial: `Row ${row + 1} is valid so far. Generation fills in its empty cells.`,
  };
  say(texts[verdict?.status] ?? "Type a value, or press Enter to pick one. An empty cell means any value.");
}

function drawConflict(row, { repairs, leftOut }) {
  const reasons = new Map(repairs.map(reasonFor).map((node) => [node.textContent, node]));
  const [{ parameter, replacement }] = repairs;
  const single = repairs.length === 1;
  const changes = repairs.map((cell) => `${cell.parameter} to ${cell.replacement}`).join(", ");
  const fix = button(single ? `Change ${parameter} to ${replacement}` : `Change ${repairs.length} cells`, "repair-row", {}, "button primary");
  const release = button(single ? `Clear ${parameter}` : "Clear them", "release-row");
  fix.title = "Ctrl+.";
  release.title = "Generation then picks the value";
  fill(
    "details",
    element(
      "div",
      { class: "reasons" },
      element("strong", {}, icon("warning"), `Row ${row + 1} ${leftOut ? "is left out of the suite" : "conflicts with the model"}`),
      leftOut ? element("p", {}, `${leftOut} The change offered here makes it an ordinary test.`) : "",
      ...reasons.values(),
      ...(single ? [] : [element("p", { class: "muted" }, `The repair changes ${changes}.`)]),
    ),
    element("div", { class: "actions" }, fix, release),
  );
}

function reasonFor({ parameter, text, nearest, replacement, reason, constraints }) {
  if (!constraints.length) {
    const plain = reason.replace(`'${parameter}'`, () => parameter);
    const said = [text, nearest].reduce((words, value) => words.replace(`'${value}'`, () => `“${value}”`), plain);
    const obstacle = nearest && nearest !== replacement ? " That does not go with the row’s other cells." : "";
    return element("p", {}, said + obstacle);
  }
  const quotes = constraints.flatMap(({ text, line, name }, i) => [i ? " and " : "", element("code", {}, text), ` (${name ?? `line ${line}`})`]);
  const several = constraints.length > 1;
  return element("p", {}, several ? "It cannot satisfy " : "It breaks ", ...quotes, several ? " together." : ".");
}
