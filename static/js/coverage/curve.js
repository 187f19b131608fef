// The coverage curve, the slider that reads it, and the form that cuts the suite.

import { counted, element, number } from "../web/dom.js";

const MARGIN = { top: 10, right: 10, bottom: 22, left: 42 };
const MOST_POINTS = 800;

const NOUNS = ["value", "pair", "triple"];

// Rounded down, so that 100% always means all.
export const percentOf = (part, whole) => (whole ? Math.floor((part * 1000) / whole) / 10 : 100);

function shape(tag, attributes, ...children) {
  const node = document.createElementNS("http://www.w3.org/2000/svg", tag);
  for (const [name, value] of Object.entries(attributes)) node.setAttribute(name, value);
  node.append(...children);
  return node;
}

// Evenly spaced numbers from 0 to `last`, both included.
function sampled(last) {
  const steps = Math.min(last, MOST_POINTS);
  return Array.from({ length: steps + 1 }, (_, step) => Math.round((step * last) / (steps || 1)));
}

function ticks(last, room) {
  const magnitude = 10 ** Math.floor(Math.log10(Math.max(1, last / room)));
  const step = magnitude * [1, 2, 5, 10].find((factor) => magnitude * factor * room >= last);
  return Array.from({ length: Math.floor(last / step) + 1 }, (_, index) => index * step);
}

export function startCurve({ curves, mixed }) {
  const nounOf = (strength) =>
    mixed ? `strength-${strength} combination` : (NOUNS[strength - 1] ?? `${strength}-way combination`);
  const svg = document.querySelector(".curve-chart");
  const slider = document.getElementById("curve-tests");
  const [amount, unit, cut] = document.getElementById("cut-form").elements;
  const [main] = curves;
  const [tests, seeds] = [main.covered.length - 1, main.bySeeds.length - 1];
  const marker = shape("g", { class: "marker" });
  let [width, height] = [0, 0];

  const span = () => width - MARGIN.left - MARGIN.right;
  const x = (count) => MARGIN.left + (span() * count) / (tests || 1);
  const y = (share) => MARGIN.top + (height - MARGIN.top - MARGIN.bottom) * (1 - share);
  const line = (counts, feasible) =>
    `M${sampled(counts.length - 1).map((n) => `${x(n)},${y(counts[n] / feasible)}`).join("L")}`;
  const floor = () => `H${x(tests)}V${y(0)}Z`;

  function draw() {
    ({ width, height } = svg.getBoundingClientRect());
    if (!width) return;
    svg.replaceChildren(
      shape("path", { class: "area by-tests", d: line(main.covered, main.feasible) + floor() }),
      ...[0, 25, 50, 75, 100].flatMap((percent) => [
        shape("path", { class: "rule", d: `M${x(0)},${y(percent / 100)}h${span()}` }),
        shape("text", { x: x(0) - 7, y: y(percent / 100) + 4, "text-anchor": "end" }, `${percent}%`),
      ]),
      ...ticks(tests, Math.max(2, span() / 60)).map((n) =>
        shape("text", { x: x(n), y: height - 6, "text-anchor": x(n) > width - 24 && n > 99 ? "end" : "middle" }, number(n)),
      ),
      ...(seeds ? seedShare() : []),
      ...curves.map((curve, index) => shape("path", { class: `line line-${index}`, d: line(curve.covered, curve.feasible) })),
      marker,
    );
    read(slider.valueAsNumber);
  }

  function seedShare() {
    const share = main.bySeeds[seeds];
    const words = `${counted(seeds, "seed")}: ${percentOf(share, main.feasible)}%`;
    const late = seeds > tests * 0.75;
    return [
      shape("path", { class: "area by-seeds", d: line(main.bySeeds, main.feasible) + floor() }),
      shape("path", { class: "seeds-end", d: `M${x(seeds)},${y(0)}V${y(1)}` }),
      shape("text", { class: "seeds-label", x: x(seeds) + (late ? -7 : 7), y: y(0) - 7, "text-anchor": late ? "end" : "start" }, words),
    ];
  }

  function read(count) {
    const shares = curves.flatMap(({ covered, feasible, strength }, index) => [
      index ? " and " : "",
      element("strong", {}, `${percentOf(covered[count], feasible)}%`),
      ` of ${nounOf(strength)}s`,
    ]);
    const reading = document.getElementById("curve-reading");
    reading.replaceChildren(element("strong", {}, counted(count, "test")), count === 1 ? " covers " : " cover ", ...shares);
    marker.replaceChildren(
      shape("path", { d: `M${x(count)},${y(0)}V${y(1)}` }),
      ...curves.map(({ covered, feasible }, index) =>
        shape("circle", { class: `line-${index}`, cx: x(count), cy: y(covered[count] / feasible), r: 4 }),
      ),
    );
    slider.ariaValueText = reading.textContent;
  }

  function choose(count) {
    slider.value = count;
    read(count);
    const byTests = unit.value === "tests";
    Object.assign(amount, byTests ? { min: 1, max: cut.dataset.uncut - 1, step: 1 } : { min: 0.1, max: 100, step: "any" });
    amount.value = byTests ? count : percentOf(main.covered[count], main.feasible);
    // All of the tests, or none, is no cut.
    if (!amount.validity.valid) amount.value = "";
  }

  function countAt({ clientX }) {
    const count = Math.round(((clientX - svg.getBoundingClientRect().left - MARGIN.left) / span()) * tests);
    return Math.max(0, Math.min(tests, count));
  }

  svg.addEventListener("pointerdown", (event) => choose(countAt(event)));
  svg.addEventListener("pointermove", (event) => (event.buttons ? choose : read)(countAt(event)));
  svg.addEventListener("pointerleave", () => read(slider.valueAsNumber));
  slider.addEventListener("input", () => choose(slider.valueAsNumber));
  unit.addEventListener("change", () => choose(slider.valueAsNumber));
  amount.addEventListener("input", () => {
    if (!amount.validity.valid) return;
    const wanted = amount.valueAsNumber;
    const enough = main.covered.findIndex((covered) => covered * 100 >= wanted * main.feasible);
    slider.value = unit.value === "tests" ? wanted : enough < 0 ? tests : enough;
    read(slider.valueAsNumber);
  });

  const key = (kind, words) => element("li", {}, element("span", { class: kind }), words);
  document.querySelector(".curve-key").replaceChildren(
    ...curves.map(({ strength }, index) => key(`stroke line-${index}`, `${nounOf(strength)}s`)),
    seeds ? key("swatch by-seeds", "seeds’ share") : "",
  );
  choose(tests);
  new ResizeObserver(draw).observe(svg);
}
