// The user's corrections, as the engine takes them. What they leave open is guessed.

// A choice outdates those of the later steps, whose rows and columns may now be others.
const STEPS = [["sheet", "encoding"], ["delimiter"], ["layout"], ["header_row", "band"], ["last_row", "rows", "columns", "parameters"]];

// Where names run down the side, a parameter is a row.
export const axisOfNames = ({ layout = "tests-in-rows" }) => (layout === "tests-in-rows" ? "columns" : "rows");

// `settled` are the choices that the preview was made with, guesses included.
export function withChoices(choices, changes, settled) {
  const step = STEPS.findIndex((keys) => keys.some((key) => key in changes));
  const outdated = STEPS.slice(step + 1).flat();
  const kept = Object.fromEntries(Object.entries(choices).filter(([key]) => !outdated.includes(key)));
  // The engine refuses a choice about a row that is past the end.
  for (const key of changes.last_row ? ["rows", axisOfNames(settled) === "rows" && "parameters"] : []) {
    if (kept[key]) kept[key] = only(kept[key], (number) => number <= changes.last_row);
  }
  // What the user is looking at must not be guessed anew under their hands.
  const held = step > 2 ? { layout: settled.layout } : {};
  return { ...kept, ...held, ...changes };
}

// Gives one row or column a part. A parameter may come with its name.
export function withPart(choices, { axis, number, part, name }, settled) {
  const next = { ...choices, [axis]: { ...choices[axis], [number]: part } };
  if (axis === axisOfNames(settled)) {
    // A column gives its parameter up to another, but several rows may hold the values of one.
    const rivals = axis === "columns" ? Object.keys(only(choices.parameters, (_, other) => other === name)) : [];
    for (const rival of rivals) if (Number(rival) !== number) next.columns[rival] = "note";
    next.parameters = only(choices.parameters, (other) => other !== number && !rivals.includes(String(other)));
    if (name) next.parameters[number] = name;
  }
  return { layout: settled.layout, header_row: settled.header_row, band: settled.band, ...next };
}

const only = (byNumber = {}, test) =>
  Object.fromEntries(Object.entries(byNumber).filter(([number, value]) => test(Number(number), value)));
