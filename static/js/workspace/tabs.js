// The tabs. The chosen one is kept in the address, so that a reload returns to it.

import { emit } from "../web/dom.js";
import { remember, remembered } from "./address.js";

const list = document.querySelector('[role="tablist"]');
const tabs = [...list.querySelectorAll('[role="tab"]')];
const nameOf = (tab) => tab.getAttribute("aria-controls");

export function showTab(name) {
  for (const tab of tabs) {
    const chosen = nameOf(tab) === name;
    tab.setAttribute("aria-selected", chosen);
    tab.tabIndex = chosen ? 0 : -1;
    document.getElementById(nameOf(tab)).hidden = !chosen;
  }
  remember({ tab: name });
  emit("tab:shown", name);
}

export function setTabCount(name, text) {
  document.querySelector(`#tab-${name} .count`).textContent = text;
}

tabs.forEach((tab, index) => {
  tab.addEventListener("click", () => showTab(nameOf(tab)));
  tab.addEventListener("keydown", ({ key }) => {
    const to = { ArrowLeft: index - 1, ArrowRight: index + 1, Home: 0, End: -1 }[key];
    if (to === undefined) return;
    const next = tabs.at(to % tabs.length);
    showTab(nameOf(next));
    next.focus();
  });
});

const asked = remembered().get("tab");
showTab(tabs.map(nameOf).includes(asked) ? asked : list.dataset.first);
