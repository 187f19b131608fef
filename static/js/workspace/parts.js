// Parts of a panel that the server renders.

// The control that had the focus gets it back.
export function fill(box, html) {
  const focused = box.contains(document.activeElement) && document.activeElement.id;
  box.replaceChildren(...new DOMParser().parseFromString(html, "text/html").body.childNodes);
  if (focused) document.getElementById(focused)?.focus({ preventScroll: true });
}

const TYPING_MS = 250;

// For a field that asks the server, once typing pauses.
export function onTyped(field, listener, pause = TYPING_MS) {
  let timer;
  field.addEventListener("input", () => {
    clearTimeout(timer);
    timer = setTimeout(listener, pause);
  });
}
