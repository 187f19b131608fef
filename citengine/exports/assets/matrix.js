// The pair matrix: parameter by parameter, opening into value by value.

import { counted, element, number, percentOf } from "./dom.js";
import { createGrid } from "./grid.js";

// In the order of the engine's `PairState`.
const STATES = ["infeasible", "missing", "covered", "seed"];
const MARKS = { infeasible: "×", missing: "!", covered: "✓", seed: "●", exempt: "–", none: "" };
const WORDS = { infeasible: "Infeasible", missing: "Missing", covered: "Covered", seed: "Covered by a seed", exempt: "Not needed: each invalid input is tested once" };
const KEY = { seed: "By a seed", covered: "Covered", missing: "Missing", infeasible: "Infeasible", exempt: "Not needed", partly: "Partly, in %" };
const NO_PAIR = "A parameter makes no pair with itself";
const APART = "No valid test has a value for both, so there is no pair to cover";

// An abstract parameter has no pairs to cover, so it is on no axis.
const axisOf = (parameters) =>
  parameters.flatMap(({ name, values, exempt, abstract }, parameter) =>
    abstract ? [] : { label: name, values, paired: values.length - exempt.length, parameter });

function parameterCells(parameters, numbers) {
  const [width, axis] = [parameters.length, axisOf(parameters)];
  const counts = (row, column) =>
    [0, 1, 2].map((layer) => numbers[(layer * width + axis[row].parameter) * width + axis[column].parameter]);

  function state(row, column) {
    const [feasible, covered, bySeeds] = counts(row, column);
    if (row === column) return "none";
    if (!feasible) return "infeasible";
    if (covered < feasible) return covered ? "partly" : "missing";
    return bySeeds === feasible ? "seed" : "covered";
  }

  function cell(row, column) {
    if (row === column) return { text: "", words: NO_PAIR };
    const [feasible, covered, bySeeds] = counts(row, column);
    const infeasible = axis[row].paired * axis[column].paired - feasible;
    const title = `${axis[row].label} × ${axis[column].label}`;
    if (!feasible) return { text: MARKS.infeasible, title, facts: APART, words: `${title}: ${APART}` };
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

function valueCells(parameters, level, pair) {
  const [rows, columns] = [level.row, level.column].map((only) =>
    parameters.flatMap(({ name, values, exempt }, parameter) =>
      (only ?? parameter) !== parameter ? [] : values.map((text, value) => {
        const whole = `${name} = ${text}`;
        return { parameter, value, whole, exempt: exempt.includes(value), label: only === undefined ? whole : text, first: !value && only === undefined };
      }),
    ).map((entry, at) => ({ ...entry, at })).filter(({ parameter }) => !parameters[parameter].abstract),
  );
  const pairAt = (row, column) => pair(rows[row].at, columns[column].at);

  function state(row, column) {
    if (rows[row].parameter === columns[column].parameter) return "none";
    return rows[row].exempt || columns[column].exempt ? "exempt" : STATES[pairAt(row, column).state];
  }

  function cell(row, column) {
    const kind = state(row, column);
    if (kind === "none") return { text: "", words: NO_PAIR };
    const { first } = pairAt(row, column);
    const title = `${rows[row].whole}, ${columns[column].whole}`;
    const facts = WORDS[kind] + (first ? `, first in test ${number(first)}` : "");
    return { text: first && first < 1000 ? String(first) : MARKS[kind], title, facts, words: `${title}: ${facts}` };
  }
  return { rows, columns, state, cell };
}

// Draws in the page's .matrix, whose #matrix-… parts steer it. The page gives it these:
//   read({ values, row, column })  for parameters, { counts }: the engine's `PairCounts` in one array.
//       For values, of two parameters or else of all, { pair(y, x) }, which gives { state, first }.
//   explain(one, other)  fills #pair with what it knows of two values. Without them, it stops.
//   onError(error)  reports a failure to read.
export function drawMatrix({ parameters, curves }, { read, explain, onError = reportError }) {
  const part = (name) => document.getElementById(`matrix-${name}`);
  const box = part("grid");
  const map = element("canvas", { id: "matrix-map", "aria-hidden": true, title: "The whole matrix. Click to go there.", hidden: "" });
  const side = element("div", { class: "pair", id: "pair", "aria-live": "polite" });
  const key = Object.entries(KEY)
    .filter(([state]) => state !== "seed" || curves[0].bySeeds.length > 1)
    .filter(([state]) => state !== "exempt" || parameters.some(({ exempt }) => exempt.length))
    .map(([state, words]) => element("li", {}, element("span", { "data-state": state }, MARKS[state] ?? "75"), words));
  document.querySelector(".matrix-side").replaceChildren(map, side, element("ul", { class: "matrix-key", "aria-label": "Legend" }, ...key));
  const grid = createGrid(box, map, { onMove: describe, onOpen: open });
  // `wanted` runs ahead of `level` while an answer is on its way.
  let wanted = { query: {}, at: [1, 0] };
  let level, shown, loading, outdated, explained;

  // One reading at a time, and one more if it was asked for meanwhile.
  async function load() {
    outdated = true;
    if (loading) return;
    box.ariaBusy = loading = true;
    try {
      while (outdated) {
        outdated = false;
        const asked = wanted;
        show(asked, await read(asked.query));
      }
    } catch (error) {
      onError(error);
    }
    box.ariaBusy = loading = false;
  }

  function show(asked, { counts, pair }) {
    if (!box.isConnected) return;
    const { values, row, column } = asked.query;
    shown = values ? valueCells(parameters, asked.query, pair) : parameterCells(parameters, counts);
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
      ? explain && "Click a cell, or press Enter, to see the tests that cover it, to forbid it, or to see what does."
      : "Click a cell, or press Enter, to see it value by value.";
    explained = false;
    explain?.();
    side.replaceChildren(
      title ? element("h3", {}, title) : "",
      element("p", {}, `${facts ?? NO_PAIR}.`),
      hint ? element("p", { class: "muted" }, hint) : "",
    );
  }

  function go(query, at, from) {
    wanted = { query, at, from };
    box.focus();
    load();
  }

  const axis = axisOf(parameters);
  const placeOf = (position) => axis.findIndex(({ parameter }) => parameter === position);
  const openParameters = (row, column) => go({ values: true, row, column }, [0, 0], [row, column].map(placeOf));

  function open(row, column) {
    if (shown.state(row, column) === "none") return;
    if (!level.query.values) return openParameters(axis[row].parameter, axis[column].parameter);
    explained = true;
    explain?.(shown.rows[row], shown.columns[column]);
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
    explain?.();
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
  part("values").addEventListener("click", () => go({ values: true }, [axis[0].values.length, 0], grid.active()));
  part("gap").addEventListener("click", () => shown && nextGap());
  part("find").addEventListener("input", () => shown && find());
  part("find").addEventListener("keydown", ({ key }) => key === "Enter" && box.focus());
  return { load, openParameters, details: side };
}
