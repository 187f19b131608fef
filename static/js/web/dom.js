// Small helpers for building the page. Text is only ever added as text.

export function element(tag, attributes = {}, ...children) {
  const node = document.createElement(tag);
  for (const [name, value] of Object.entries(attributes)) {
    if (value != null) node.setAttribute(name, value);
  }
  node.append(...children);
  return node;
}

export function icon(name) {
  const svg = document.createElementNS("http://www.w3.org/2000/svg", "svg");
  const use = document.createElementNS(svg.namespaceURI, "use");
  use.setAttribute("href", new URL(`../../icons.svg#${name}`, import.meta.url));
  svg.setAttribute("class", "icon");
  svg.setAttribute("aria-hidden", "true");
  svg.append(use);
  return svg;
}

export const embedded = (id) => JSON.parse(document.getElementById(id).textContent);

export const number = (n) => n.toLocaleString("en");

export const counted = (n, noun) => `${number(n)} ${noun}${n === 1 ? "" : "s"}`;

// Panels know each other through these events.
export const emit = (name, detail) => document.dispatchEvent(new CustomEvent(name, { detail }));

export const on = (name, listener) =>
  document.addEventListener(name, (event) => listener(event.detail));

export const viewOnly = "viewOnly" in document.body.dataset;
