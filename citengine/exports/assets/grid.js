// A grid of any size that draws only the cells in view, with arrow keys and a map of the whole.

import { element } from "./dom.js";
import { labeller, longestWidth } from "./labels.js";

const PADDING = 18;
const MAP_SIZE = 200;

const clamp = (value, least, most) => Math.max(least, Math.min(most, value));

// A canvas keeps the colours that it was painted with. There is one grid at a time.
let repaint = () => {};
matchMedia("(prefers-color-scheme: dark)").addEventListener("change", () => repaint());
new MutationObserver(() => repaint()).observe(document.documentElement, { attributeFilter: ["data-theme"] });

// What is shown has `rows` and `columns`, each a list of { label, first }, and two functions of a
// row and a column: `state`, and `cell`, which gives { text, words } and perhaps a `share` in percent.
export function createGrid(box, map, { onMove, onOpen }) {
  const table = element("table", { role: "presentation" });
  const view = element("div", { class: "grid-view" }, table);
  const extent = element("div", {}, view);
  const picture = element("canvas");
  let shown, size, labels;
  let active = [0, 0];
  box.append(extent);

  function measure() {
    const { rows, columns } = shown;
    const font = `600 12px ${getComputedStyle(box).fontFamily}`;
    const room = (axis) => PADDING + longestWidth(axis, font);
    const side = clamp(room(rows), 50, Math.max(160, Math.floor(box.clientWidth / 3)));
    const share = Math.floor((box.clientWidth - side - 4) / columns.length);
    const upright = room(columns) <= clamp(share, PADDING + 18, 120);
    const top = upright ? 32 : clamp(room(columns), 40, Math.max(132, Math.floor(box.clientHeight / 3)));
    const width = clamp(share, 24, upright ? Math.max(72, room(columns)) : 56);
    const height = clamp(Math.floor((box.clientHeight - top - 4) / rows.length), 24, 44);
    const across = Math.max(1, Math.floor((box.clientWidth - side) / width));
    const down = Math.max(1, Math.floor((box.clientHeight - top) / height));
    size = { width, height, across, down };
    labels = { rowheader: labeller(rows, font, side - 8), columnheader: labeller(columns, font, upright ? width : top - 6) };
    table.classList.toggle("upright", upright);
    table.classList.toggle("roomy", width >= 44);
    for (const [name, pixels] of Object.entries({ side, top, width, height })) {
      box.style.setProperty(`--${name}`, `${pixels}px`);
    }
    view.style.width = `${box.clientWidth}px`;
    view.style.height = `${box.clientHeight}px`;
    extent.style.width = `${box.clientWidth + Math.max(0, columns.length - across) * width}px`;
    extent.style.height = `${box.clientHeight + Math.max(0, rows.length - down) * height}px`;
  }

  const corner = () => [Math.round(box.scrollTop / size.height), Math.round(box.scrollLeft / size.width)];

  function draw() {
    const [top, left] = corner();
    const inView = (axis, start, count) => axis.slice(start, start + count + 1).map((_, index) => start + index);
    const columns = inView(shown.columns, left, size.across);
    const heading = (role, { label }, current) =>
      element("th", { role, title: label, class: current ? "current" : null }, element("span", {}, labels[role](label)));
    const cell = (row, column) => {
      const { text, words, share } = shown.cell(row, column);
      const current = row === active[0] && column === active[1];
      const edges = [shown.rows[row].first && "first-row", shown.columns[column].first && "first-column"];
      const attributes = {
        id: `matrix-${row}-${column}`,
        role: "gridcell",
        class: edges.filter(Boolean).join(" "),
        title: words,
        "aria-label": words,
        "aria-colindex": column + 2,
        "aria-selected": current,
        "data-state": shown.state(row, column),
      };
      const node = element("td", attributes, text);
      if (share) node.style.setProperty("--share", `${share}%`);
      return node;
    };
    table.style.width = `calc(var(--side) + ${columns.length} * var(--width))`;
    table.replaceChildren(
      element("tr", { role: "row", "aria-rowindex": 1 }, element("th", { role: "presentation" }),
        ...columns.map((column) => heading("columnheader", shown.columns[column], column === active[1]))),
      ...inView(shown.rows, top, size.down).map((row) =>
        element("tr", { role: "row", "aria-rowindex": row + 2 }, heading("rowheader", shown.rows[row], row === active[0]),
          ...columns.map((column) => cell(row, column)))),
    );
    box.setAttribute("aria-activedescendant", `matrix-${active.join("-")}`);
    drawMap(top, left);
  }

  // One pixel for each cell, or for a sample of them.
  function paintPicture() {
    const { rows, columns } = shown;
    [picture.width, picture.height] = [Math.min(columns.length, MAP_SIZE), Math.min(rows.length, MAP_SIZE)];
    const context = picture.getContext("2d");
    const colours = {};
    const colourOf = (state) => {
      const probe = box.appendChild(element("span", { "data-state": state }));
      const { borderColor } = getComputedStyle(probe);
      probe.remove();
      return borderColor;
    };
    for (let y = 0; y < picture.height; y++) {
      for (let x = 0; x < picture.width; x++) {
        const state = shown.state(Math.floor((y * rows.length) / picture.height), Math.floor((x * columns.length) / picture.width));
        context.fillStyle = colours[state] ??= colourOf(state);
        context.fillRect(x, y, 1, 1);
      }
    }
  }

  function drawMap(top, left) {
    if (map.hidden) return;
    map.width = map.height = MAP_SIZE;
    const context = map.getContext("2d");
    const [wide, high] = [MAP_SIZE / shown.columns.length, MAP_SIZE / shown.rows.length];
    context.imageSmoothingEnabled = false;
    context.drawImage(picture, 0, 0, MAP_SIZE, MAP_SIZE);
    context.strokeStyle = getComputedStyle(map).color;
    context.lineWidth = 2;
    context.strokeRect(left * wide, top * high, size.across * wide, size.down * high);
  }

  function layOut() {
    if (!shown || !box.clientWidth) return;
    measure();
    map.hidden = size.across >= shown.columns.length && size.down >= shown.rows.length;
    if (!map.hidden) paintPicture();
    draw();
  }

  function moveTo(row, column) {
    active = [clamp(row, 0, shown.rows.length - 1), clamp(column, 0, shown.columns.length - 1)];
    if (box.clientWidth) {
      const [top, left] = corner();
      box.scrollTop = clamp(top, active[0] - size.down + 1, active[0]) * size.height;
      box.scrollLeft = clamp(left, active[1] - size.across + 1, active[1]) * size.width;
      draw();
    }
    onMove(...active);
  }

  box.addEventListener("keydown", (event) => {
    if (!shown || event.altKey) return;
    const [row, column] = active;
    const far = event.ctrlKey || event.metaKey;
    const to = {
      ArrowUp: [row - 1, column],
      ArrowDown: [row + 1, column],
      ArrowLeft: [row, column - 1],
      ArrowRight: [row, column + 1],
      PageUp: [row - size.down, column],
      PageDown: [row + size.down, column],
      Home: [far ? 0 : row, 0],
      End: [far ? Infinity : row, Infinity],
    }[event.key];
    if (to) moveTo(...to);
    else if (["Enter", " "].includes(event.key) && !far) onOpen(row, column);
    else return;
    event.preventDefault();
  });

  box.addEventListener("click", ({ target }) => {
    if (!target.matches("td")) return;
    moveTo(...target.id.split("-").slice(1).map(Number));
    onOpen(...active);
  });

  function jump({ buttons, offsetX, offsetY }) {
    if (!buttons) return;
    box.scrollTop = ((offsetY / map.clientHeight) * shown.rows.length - size.down / 2) * size.height;
    box.scrollLeft = ((offsetX / map.clientWidth) * shown.columns.length - size.across / 2) * size.width;
  }
  map.addEventListener("pointerdown", jump);
  map.addEventListener("pointermove", jump);
  box.addEventListener("scroll", () => size && draw());
  new ResizeObserver(layOut).observe(box);
  repaint = layOut;

  return {
    show(content) {
      shown = content;
      box.ariaRowCount = shown.rows.length + 1;
      box.ariaColCount = shown.columns.length + 1;
      layOut();
    },
    moveTo,
    active: () => active,
  };
}
