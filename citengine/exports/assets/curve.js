// The coverage curve, and the slider that reads it.

import { counted, element, number, percentOf, shape } from "./dom.js";

const MARGIN = { top: 10, right: 10, bottom: 22, left: 42 };
const MOST_POINTS = 800;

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

// Draws in the page's .curve-chart, .curve-key, #curve-tests and #curve-reading. `onChoose` is told
// the number of tests that the user picks. Returns the function that moves the slider.
export function drawCurve({ curves }, onChoose = () => {}) {
  const svg = document.querySelector(".curve-chart");
  const slider = document.getElementById("curve-tests");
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
    // A page is not drawn again for printing, so the chart must scale.
    svg.setAttribute("viewBox", `0 0 ${width} ${height}`);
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
    const words = `Seeds: ${percentOf(share, main.feasible)}%`;
    const late = seeds > tests * 0.75;
    return [
      shape("path", { class: "area by-seeds", d: line(main.bySeeds, main.feasible) + floor() }),
      shape("path", { class: "seeds-end", d: `M${x(seeds)},${y(0)}V${y(1)}` }),
      shape("text", { class: "seeds-label", x: x(seeds) + (late ? -7 : 7), y: y(0) - 7, "text-anchor": late ? "end" : "start" }, words),
    ];
  }

  function read(count) {
    const shares = curves.flatMap(({ covered, feasible, noun }, index) => [
      index ? " and " : "",
      element("strong", {}, `${percentOf(covered[count], feasible)}%`),
      ` of ${noun}s`,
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

  function slideTo(count) {
    slider.value = count;
    read(slider.valueAsNumber);
  }

  function choose(count) {
    slideTo(count);
    onChoose(count);
  }

  function countAt({ clientX }) {
    const count = Math.round(((clientX - svg.getBoundingClientRect().left - MARGIN.left) / span()) * tests);
    return Math.max(0, Math.min(tests, count));
  }

  svg.addEventListener("pointerdown", (event) => choose(countAt(event)));
  svg.addEventListener("pointermove", (event) => (event.buttons ? choose : read)(countAt(event)));
  svg.addEventListener("pointerleave", () => read(slider.valueAsNumber));
  slider.addEventListener("input", () => choose(slider.valueAsNumber));

  const key = (kind, words) => element("li", {}, element("span", { class: kind }), words);
  document.querySelector(".curve-key").replaceChildren(
    ...curves.map(({ noun }, index) => key(`stroke line-${index}`, `${noun}s`)),
    seeds ? key("swatch by-seeds", "seeds’ share") : "",
  );
  choose(tests);
  new ResizeObserver(draw).observe(svg);
  return slideTo;
}
