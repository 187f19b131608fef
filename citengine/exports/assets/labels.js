// Long labels, shortened so that they still differ.

// In letters: how far a word is followed, either way.
const WORD = 8;

const pen = document.createElement("canvas").getContext("2d");
const widthOf = (text, font) => Object.assign(pen, { font }).measureText(text).width;
const startsWord = (letters, at) => /[^\p{L}\p{N}~][\p{L}\p{N}~]|\p{Ll}\p{Lu}/u.test(letters.slice(Math.max(0, at - 1), at + 1).join(""));

// The places at which a label parts from each of the others, in order.
function partings(own, axis) {
  const [letters, places] = [[...own], new Set()];
  for (const { label } of axis) {
    let at = 0;
    for (const letter of label) {
      if (letter !== letters[at]) break;
      at++;
    }
    if (label !== own) places.add(Math.min(at, letters.length - 1));
  }
  return [...places].sort((a, b) => a - b);
}

// A label that is too long keeps what tells it from the others, and loses what they share.
function shortened(label, axis, fits) {
  if (fits(label)) return label;
  const letters = [...label];
  const places = partings(label, axis);
  // Where the starts differ, the style sheet cuts off the end.
  if (!places.some((place) => place >= WORD / 2)) return label;
  const kept = new Set(places);
  const written = () => letters.map((letter, at) => (kept.has(at) ? letter : !at || kept.has(at - 1) ? "…" : "")).join("");
  function keep(at) {
    if (kept.has(at)) return true;
    if (at in letters && kept.add(at) && fits(written())) return true;
    kept.delete(at);
    return false;
  }
  // First the words that differ, from the last, and then as much as fits of what follows them.
  places.reverse();
  for (const place of places) {
    for (let at = place; at > place - WORD && !startsWord(letters, at) && keep(at - 1); ) at--;
    for (let at = place + 1; at < place + WORD && !startsWord(letters, at) && keep(at); ) at++;
  }
  for (let ends = places; ends.length; ) ends = ends.map((at) => at + 1).filter(keep);
  for (let at = 0; keep(at); ) at++;
  return written();
}

export const longestWidth = (axis, font) =>
  Math.ceil(widthOf(axis.reduce((longest, { label }) => (label.length > longest.length ? label : longest), ""), font));

// Gives the function that fits one of an axis's labels into so many pixels.
export function labeller(axis, font, pixels) {
  const fits = (text) => widthOf(text, font) <= pixels;
  const known = new Map();
  return (label) => known.get(label) ?? known.set(label, shortened(label, axis, fits)).get(label);
}
