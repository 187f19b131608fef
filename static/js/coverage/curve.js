// The form that cuts the suite, which follows the engine's curve and steers it.

import { drawCurve } from "../../engine/curve.js";
import { percentOf } from "../../engine/dom.js";

export function startCurve(review) {
  const [{ covered, feasible }] = review.curves;
  const slider = document.getElementById("curve-tests");
  const [amount, unit, cut] = document.getElementById("cut-form").elements;

  function offer(count) {
    const byTests = unit.value === "tests";
    Object.assign(amount, byTests ? { min: 1, max: cut.dataset.uncut - 1, step: 1 } : { min: 0.1, max: 100, step: "any" });
    amount.value = byTests ? count : percentOf(covered[count], feasible);
    // All of the tests, or none, is no cut.
    if (!amount.validity.valid) amount.value = "";
  }

  const slideTo = drawCurve(review, offer);
  unit.addEventListener("change", () => offer(slider.valueAsNumber));
  amount.addEventListener("input", () => {
    if (!amount.validity.valid) return;
    const wanted = amount.valueAsNumber;
    const enough = covered.findIndex((count) => count * 100 >= wanted * feasible);
    slideTo(unit.value === "tests" ? wanted : enough < 0 ? slider.max : enough);
  });
}
