// The divider between the model and the tests: drag it, or use the arrow keys.

const splitter = document.querySelector(".splitter");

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

moveTo(Number(localStorage.getItem("citweb.split") ?? splitter.ariaValueNow));
