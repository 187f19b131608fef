// Opens a cell of the pair matrix into its values. The rest of the report needs no script.

const STATES = ["infeasible", "missing", "covered", "seed"];
const MARKS = { infeasible: "–", missing: "!" };

async function unpack(text) {
  const bytes = Uint8Array.from(atob(text), (letter) => letter.charCodeAt(0));
  const stream = new Blob([bytes]).stream().pipeThrough(new DecompressionStream("deflate"));
  const parts = [];
  for (const reader = stream.getReader(); ; ) {
    const { done, value } = await reader.read();
    if (done) return new DataView(await new Blob(parts).arrayBuffer());
    parts.push(value);
  }
}

function add(parent, name, textContent = "", className = "") {
  const child = Object.assign(document.createElement(name), { textContent, className });
  return parent.appendChild(child);
}

async function start(panel) {
  const { names, values, starts, pairs } = JSON.parse(document.getElementById("pairs").textContent);
  const packed = await unpack(pairs);
  const [rows, columns] = panel.querySelectorAll("select");
  const cells = document.getElementById("cells");
  const cursor = cells.querySelector(".cursor");

  function pair(one, other) {
    const [high, low] = one > other ? [one, other] : [other, one];
    const entry = packed.getUint32(4 * ((high * (high + 1)) / 2 + low), true);
    return { state: STATES[entry % 4], first: entry >>> 2 };
  }

  function open(row, column) {
    rows.selectedIndex = row;
    columns.selectedIndex = column;
    cursor.setAttribute("x", Math.min(row, column));
    cursor.setAttribute("y", Math.max(row, column) - 1);
    cursor.setAttribute("visibility", row === column ? "hidden" : "visible");
    const table = panel.querySelector("table");
    const status = panel.querySelector("[role=status]");
    table.replaceChildren();
    status.textContent = "Choose two different parameters.";
    if (row === column) return;

    const head = add(table.createTHead(), "tr");
    for (const text of ["", ...values[column]]) add(head, "th", text);
    const body = table.createTBody();
    const counts = { infeasible: 0, missing: 0, covered: 0, seed: 0 };
    values[row].forEach((text, y) => {
      const line = add(body, "tr");
      add(line, "th", text);
      values[column].forEach((_, x) => {
        const { state, first } = pair(starts[row] + y, starts[column] + x);
        add(line, "td", MARKS[state] ?? first, state).title = first ? `Test ${first}` : state;
        counts[state] += 1;
      });
    });
    const { covered, seed, missing, infeasible } = counts;
    status.textContent = `${covered + seed} covered, ${missing} missing, ${infeasible} infeasible.`;
  }

  function cellAt({ clientX, clientY }) {
    const { x, y } = new DOMPoint(clientX, clientY).matrixTransform(cells.getScreenCTM().inverse());
    const row = Math.min(Math.max(Math.floor(y) + 1, 1), names.length - 1);
    return [row, Math.min(Math.max(Math.floor(x), 0), row - 1)];
  }

  const openNamed = ({ dataset }) => open(Number(dataset.row), Number(dataset.column));
  for (const select of [rows, columns]) {
    for (const name of names) add(select, "option", name);
    select.addEventListener("change", () => open(rows.selectedIndex, columns.selectedIndex));
  }
  for (const button of document.querySelectorAll("button[data-row]")) {
    button.addEventListener("click", () => openNamed(button));
  }
  cells.addEventListener("click", (event) => open(...cellAt(event)));
  cells.addEventListener("pointermove", (event) => {
    cells.querySelector("title").textContent = cellAt(event).map((at) => names[at]).join(" × ");
  });
  openNamed(panel);
  panel.hidden = false;
}

const panel = document.getElementById("values");
if (panel) start(panel);
