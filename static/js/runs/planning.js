// The run options for error tests, the suite's size and its order.

import { element, emit, on } from "../web/dom.js";

const form = document.getElementById("run-options");
const costly = document.getElementById("costly");
const boxes = () => [...costly.querySelectorAll("input")];

// A name that is being typed is gone for a moment, so a choice outlives its box.
const chosen = new Set(boxes().map((box) => box.value));

// What is counted before a run, such as the seeds' coverage, goes by this too.
export const negativeTests = () => form.elements.negative_tests.value;
let announced = negativeTests();

function offer(names) {
  const before = boxes().map((box) => box.value);
  if (JSON.stringify(names) === JSON.stringify(before)) return;
  // One name in the place of another is a rename.
  const changed = names.filter((name, at) => name !== before[at]);
  if (names.length === before.length && changed.length === 1 && chosen.has(before[names.indexOf(changed[0])])) chosen.add(changed[0]);
  costly.replaceChildren(
    ...names.map((name) => {
      const box = element("input", { type: "checkbox", name: "costly", value: name, checked: chosen.has(name) ? "" : null });
      return element("label", { title: name }, box, element("span", {}, name));
    }),
  );
  summarise();
}

// What is chosen changes the next suite, so it must show while the menu is shut.
function summarise() {
  const fields = new FormData(form);
  const count = [fields.get("negative_tests") === "once", fields.has("break_rules"), fields.get("max_tests"), fields.has("costly")].filter(Boolean).length;
  document.getElementById("plan-count").textContent = count || "";
  if (announced !== negativeTests()) emit("plan:negative-tests", (announced = negativeTests()));
}

// Sets some options, given as fields of a run.
export function choose(options, { show }) {
  for (const [name, value] of Object.entries(options)) {
    if (name === "costly") {
      chosen.clear();
      value.forEach((each) => chosen.add(each));
      boxes().forEach((box) => (box.checked = chosen.has(box.value)));
    } else if (typeof value === "boolean") form.elements[name].checked = value;
    else form.elements[name].value = value ?? "";
  }
  // After the click, which shuts every menu that it is outside.
  if (show) setTimeout(() => (document.getElementById("plan-options").open = true));
  summarise();
}

on("model:parsed", ({ parameters }) => offer(parameters.map(({ name }) => name)));
costly.addEventListener("change", ({ target }) => (target.checked ? chosen.add(target.value) : chosen.delete(target.value)));
form.addEventListener("input", summarise);
summarise();
