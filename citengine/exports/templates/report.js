// Draws the report's curve and matrix from the data in the page.

import { drawCurve } from "../assets/curve.js";
import { drawMatrix } from "../assets/matrix.js";

const data = JSON.parse(document.getElementById("data").textContent);

async function unpack(text) {
  const bytes = Uint8Array.from(atob(text), (letter) => letter.charCodeAt(0));
  const stream = new Blob([bytes]).stream().pipeThrough(new DecompressionStream("deflate"));
  return new Uint32Array(await new Response(stream).arrayBuffer());
}

async function startMatrix() {
  const [counts, pairs] = await Promise.all([data.counts, data.pairs].map(unpack));
  const { starts, parameters } = data;

  function read({ values, row, column }) {
    if (!values) return { counts };
    const [top, left] = [starts[row] ?? 0, starts[column] ?? 0];
    return {
      pair(y, x) {
        const entry = pairs[Math.max(top + y, left + x) * starts.at(-1) + Math.min(top + y, left + x)];
        return { state: entry % 4, first: entry >>> 2 };
      },
    };
  }

  const box = document.querySelector(".matrix");
  box.style.setProperty("--parameters", parameters.length);
  const matrix = drawMatrix(data, { read });
  matrix.load();
  for (const button of document.querySelectorAll("button[data-row]")) {
    button.addEventListener("click", () => matrix.openParameters(Number(button.dataset.row), Number(button.dataset.column)));
  }
}

for (const drawing of document.querySelectorAll(".drawn")) drawing.hidden = false;
if (document.getElementById("curve")) drawCurve(data);
if (data.pairs) startMatrix();

// The grid is laid out again when the theme changes, and so is drawn in the size of the paper.
addEventListener("beforeprint", () => (document.documentElement.dataset.theme = "paper"));
addEventListener("afterprint", () => delete document.documentElement.dataset.theme);
