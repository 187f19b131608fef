// Feeds the engine's pair matrix from the server, as it was after any number of tests.

import { counted, number } from "../../engine/dom.js";
import { drawMatrix } from "../../engine/matrix.js";
import { embedded, emit } from "../web/dom.js";
import { showError } from "../web/toast.js";
import { pagedList } from "./lists.js";

// A run keeps its own model, so the matrix cannot show the new constraint until the next one.
function forbid(button) {
  const place = button.parentElement;
  function done(added) {
    if (!added) return;
    if (document.activeElement === button) document.getElementById("matrix-grid").focus();
    place.textContent = "The model now forbids this pair. Update the suite to take it out.";
  }
  emit("model:forbid", { pairs: embedded("pair-values"), done });
}

export function startMatrix(review) {
  const [slider, reading] = ["tests", "reading"].map((name) => document.getElementById(`matrix-${name}`));
  if (!slider) return;
  const { parameters } = review;

  async function read(query) {
    const after = slider.valueAsNumber;
    const response = await review.get("matrix/", { ...query, after });
    const buffer = await response.arrayBuffer();
    reading.textContent = slider.ariaValueText = `${number(after)} of ${counted(Number(slider.max), "test")}`;
    // The first reading is the longest. A slider that changed its width would slip under the hand.
    reading.style.minWidth ||= `${reading.textContent.length}ch`;
    if (!query.values) {
      const Numbers = { 1: Uint8Array, 2: Uint16Array, 4: Uint32Array }[buffer.byteLength / (3 * parameters.length ** 2)];
      return { counts: new Numbers(buffer) };
    }
    const states = new Uint8Array(buffer);
    const width = parameters[query.column]?.values.length ?? Math.sqrt(states.length);
    return { pair: (y, x) => ({ state: states[y * width + x] }) };
  }

  const explain = (one, other) =>
    listDetails(one && { row: one.parameter, row_value: one.value, column: other.parameter, column_value: other.value });
  // A review that has been replaced has nothing more to say.
  const onError = (error) => slider.isConnected && showError(error);
  const matrix = drawMatrix(review, { read, explain, onError });
  const listDetails = pagedList(matrix.details, review, "pair/");
  matrix.details.addEventListener("click", ({ target }) => target.id === "forbid-pair" && forbid(target));
  slider.addEventListener("input", matrix.load);
  matrix.load();
}
