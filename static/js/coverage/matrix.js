// The pair matrix: parameter by parameter, opening into value by value.

import { percentOf } from "./curve.js";
import { createGrid } from "./grid.js";
import { pagedList } from "./lists.js";
import { counted, element, number } from "../web/dom.js";
import { showError } from "../web/toast.js";

// In the order of the engine's `PairState`.
const STATES = ["infeasible", "missing", "covered", "seed"];
const MARKS = { infeasible: "×", missing: "!", covered: "✓", seed: "●", none: "" };
const WORDS = { infeasible: "Infeasible", missing: "Missing", covered: "Covered", seed: "Covered by a seed" };
const NO_PAIR = "A parameter makes no pair with itself";

function parameterCells(parameters, buffer) {
  const width = parameters.length;
  const Numbers = { 1: Uint8Array, 2: Uint16Array, 4: Uint32Array }[buffer.byteLength / (3 * width ** 2)];
  const numbers = new Numbers(buffer);
  const counts = (row, column) => [0, 1, 2].map((layer) => numbers[(layer * width + row) * width + column]);
  const axis = parameters.map(({ name }, parameter) => ({ label: name, parameter }));

  function state(row, column) {
    const [feasible, covered, bySeeds] = counts(row, column);
    if (row === column) return "none";
    if (covered < feasible) return covered ? "partly" : "missing";
    return bySeeds === feasible ? "seed" : "covered";
  }

  function cell(row, column) {
    if (row === column) return { text: "", words: NO_PAIR };
    const [feasible, covered, bySeeds] = counts(row, column);
    const infeasible = parameters[row].values.length * parameters[column].values.length - feasible;
    const title = `${axis[row].label} × ${axis[column].label}`;
    const facts = [
      `${number(covered)} of ${counted(feasible, "pair")} covered`,
      bySeeds && `${number(bySeeds)} by seeds`,
      infeasible && `${number(infeasible)} more infeasible`,
    ].filter(Boolean).join(", ");
    const share = Math.floor(percentOf(covered, feasible));
    return { text: MARKS[state(row, column)] ?? String(share), share, title, facts, words: `${title}: ${facts}` };
  }
  return { rows: axis, columns: axis, state, cell };
}

function valueCells(parameters, level, buffer) {
  const states = new Uint8Array(buffer);
  const [rows, columns] = [level.row, level.column].map((only) =>
    parameters.flatMap(({ name, values }, parameter) =>
      (only ?? parameter) !== parameter ? [] : values.map((text, value) => {
        const whole = `${name} = ${text}`;
        return { parameter, value, whole, label: only === undefined ? whole : text, first: !value && only === undefined };
      }),
    ),
  );
  const state = (row, column) =>
    rows[row].parameter === columns[column].parameter ? "none" : STATES[states[row * columns.length + column]];

  function cell(row, column) {
    const facts = WORDS[state(row, column)];
    if (!facts) return { text: "", words: NO_PAIR };
    const title = `${rows[row].whole}, ${columns[column].whole}`;
    return { text: MARKS[state(row, column)], title, facts, words: `${title}: ${facts}` };
  }
  return { rows, columns, state, cell };
}

export function startMatrix(review) {
  const part = (name) => document.getElementById(`matrix-${name}`);
  const [box, slider, side] = [part("grid"), part("tests"), document.getElementById("pair")];
  if (!box) return;
  const { parameters } = review;
  const grid = createGrid(box, part("map"), { onMove: describe, onOpen: open });
  const explain = pagedList(side, review, "pair/");
  // `wanted` runs ahead of `level` while an answer is on its way.
  let wanted = { query: {}, at: [1, 0] };
  let level, shown, loading, outdated, explained;

  // One request at a time, and one more if the slider has moved meanwhile.
  async function load() {
    outdated = true;
    if (loading) return;
    box.ariaBusy = loading = true;
    try {
      while (outdated) {
        outdated = false;
        const [asked, after] = [wanted, slider.valueAsNumber];
        const response = await review.get(`matrix/?${new URLSearchParams({ ...asked.query, after })}`);
        show(asked, after, await response.arrayBuffer());
      }
    } catch (error) {
      showError(error);
    }
    box.ariaBusy = loading = false;
  }

  function show(asked, after, buffer) {
    const { values, row, column } = asked.query;
    const reading = `${number(after)} of ${counted(Number(slider.max), "test")}`;
    if (!box.isConnected) return;
    part("reading").textContent = slider.ariaValueText = reading;
    // The first reading is the longest. A slider that changed its width would slip under the hand.
    part("reading").style.minWidth ||= `${reading.length}ch`;
    shown = values ? valueCells(parameters, asked.query, buffer) : parameterCells(parameters, buffer);
    grid.show(shown);
    if (asked === level) return explained || describe(...grid.active());
    level = asked;
    box.closest(".matrix").dataset.level = values ? "values" : "parameters";
    part("back").hidden = !values;
    part("values").hidden = Boolean(values);
    part("find").hidden = row !== undefined;
    part("title").textContent = row === undefined ? "" : `${parameters[row].name} × ${parameters[column].name}`;
    grid.moveTo(...level.at);
  }

  function describe(row, column) {
    const { title, facts } = shown.cell(row, column);
    const hint = level.query.values
      ? "Click a cell, or press Enter, for the tests that cover it or the constraints that forbid it."
      : "Click a cell, or press Enter, to see it value by value.";
    explained = false;
    explain(null);
    side.replaceChildren(
      title ? element("h3", {}, title) : "",
      element("p", {}, `${facts ?? NO_PAIR}.`),
      element("p", { class: "muted" }, hint),
    );
  }

  function go(query, at, from) {
    wanted = { query, at, from };
    box.focus();
    load();
  }

  function open(row, column) {
    if (shown.state(row, column) === "none") return;
    if (!level.query.values) return go({ values: true, row, column }, [0, 0], [row, column]);
    const [one, other] = [shown.rows[row], shown.columns[column]];
    explained = true;
    explain({ row: one.parameter, row_value: one.value, column: other.parameter, column_value: other.value });
  }

  function nextGap() {
    const [row, column] = grid.active();
    const width = shown.columns.length;
    const cells = shown.rows.length * width;
    for (let step = 1; step <= cells; step++) {
      const index = (row * width + column + step) % cells;
      const place = [Math.floor(index / width), index % width];
      if (["missing", "partly"].includes(shown.state(...place))) return grid.moveTo(...place);
    }
    explain(null);
    side.replaceChildren(element("p", {}, "There is no gap here: every feasible pair is covered."));
  }

  function find() {
    const text = part("find").value.trim().toLowerCase();
    const rowWhere = (test) => shown.rows.findIndex(({ parameter }) => test(parameters[parameter].name.toLowerCase()));
    const row = [rowWhere((name) => name === text), rowWhere((name) => name.includes(text))].find((found) => found >= 0);
    if (text && row !== undefined) grid.moveTo(row, grid.active()[1]);
  }

  const back = () => level?.query.values && go({}, level.from);
  part("back").addEventListener("click", back);
  box.addEventListener("keydown", ({ key }) => key === "Escape" && back());
  part("values").addEventListener("click", () => go({ values: true }, [parameters[0].values.length, 0], grid.active()));
  part("gap").addEventListener("click", () => shown && nextGap());
  part("find").addEventListener("input", () => shown && find());
  part("find").addEventListener("keydown", ({ key }) => key === "Enter" && box.focus());
  slider.addEventListener("input", load);
  load();
}
