// The small controls that the form is made of.

import { element, icon } from "../web/dom.js";

// A drop-down's own list swallows the release.
const LONGEST_CLICK_MS = 400;

let released = null;
document.addEventListener(
  "pointerdown",
  () => {
    released = new Promise((resolve) => {
      const settle = () => setTimeout(resolve);
      document.addEventListener("pointerup", settle, { once: true });
      setTimeout(settle, LONGEST_CLICK_MS);
    });
  },
  { capture: true },
);

// Leaving a field saves it, and nothing may move under the click that left it.
export const pointerReleased = () => released;

export function button(attributes, onClick, ...children) {
  const node = element("button", { type: "button", ...attributes }, ...children);
  node.addEventListener("click", onClick);
  return node;
}

export const tool = (name, label, onClick) =>
  button({ class: "button quiet square tool", title: label, "aria-label": label }, onClick, icon(name));

export const link = (text, onClick) => button({ class: "link" }, onClick, text);

export const field = (label, value = "", attributes = {}) =>
  element("input", {
    type: "text",
    "aria-label": label,
    value,
    autocomplete: "off",
    spellcheck: "false",
    ...attributes,
  });

export const labelled = (text, ...controls) =>
  element("label", { class: "line" }, element("span", { class: "lead" }, text), ...controls);

// Each of `options` is [value, words].
export function select(label, options, value) {
  const node = element(
    "select",
    { "aria-label": label },
    ...options.map(([key, words]) => element("option", { value: key }, words)),
  );
  node.value = value ?? options[0][0];
  return node;
}

export function checkboxes(label, names, chosen) {
  const box = (name) => element("input", { type: "checkbox", value: name, checked: chosen.includes(name) ? "" : null });
  const boxes = names.map((name) => element("label", {}, box(name), name));
  return element("div", { class: "choices", role: "group", "aria-label": label }, ...boxes);
}

export const checkedIn = (node) => [...node.querySelectorAll("input:checked")].map(({ value }) => value);

export const tidy = (text) => text.replace(/\s*[\t\r\n]\s*/g, " ").trim();

// What is still missing from an inset, and the control in which to give it.
export class Unfinished extends Error {
  constructor(message, control) {
    super(message);
    this.control = control;
  }
}

export function required(control, message) {
  const text = tidy(control.value);
  if (!text) throw new Unfinished(message, control);
  return text;
}

// Calls back on Enter, and when the focus moves on within the page.
export function onEntered(input, listener) {
  input.addEventListener("keydown", (event) => {
    if (event.key !== "Enter" || event.isComposing) return;
    // Or the key would go on to act on whatever takes the focus.
    event.preventDefault();
    listener(true);
  });
  input.addEventListener("blur", () => document.activeElement !== input && listener(false));
}
