// The divider between the model and the tests: drag it, or use the arrow keys.
// The model can also be folded away. Only the address remembers that, so no project opens without it.

import { remember, remembered } from "./address.js";

const splitter = document.querySelector(".splitter");
const foldButton = document.getElementById("fold-model");

function moveTo(percent) {
  percent = Math.min(Math.max(percent, splitter.ariaValueMin), splitter.ariaValueMax);
  splitter.ariaValueNow = percent;
  splitter.parentElement.style.setProperty("--split", `${percent}%`);
  localStorage.setItem("citweb.split", percent);
}

splitter.addEventListener("pointerdown", (event) => {
  event.preventDefault();
  splitter.setPointerCapture(event.pointerId);
});
splitter.addEventListener("pointermove", ({ pointerId, clientX }) => {
  if (splitter.hasPointerCapture(pointerId)) moveTo((100 * clientX) / innerWidth);
});
splitter.addEventListener("keydown", ({ key }) => {
  const step = { ArrowLeft: -2, ArrowRight: 2 }[key];
  if (step) moveTo(Number(splitter.ariaValueNow) + step);
});

function fold(isFolded) {
  splitter.parentElement.classList.toggle("folded", isFolded);
  const words = foldButton.lastElementChild;
  words.textContent = foldButton.title = isFolded ? "Show the model" : "Fold the model away";
  words.classList.toggle("offscreen", !isFolded);
  remember({ model: isFolded ? "folded" : null });
}

foldButton.addEventListener("click", () => fold(!remembered().has("model")));

fold(remembered().get("model") === "folded");
moveTo(Number(localStorage.getItem("citweb.split") ?? splitter.ariaValueNow));
