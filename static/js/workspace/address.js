// The page's address remembers what is on screen, so that a reload or a link returns to it.

import { emit } from "../web/dom.js";

export const remembered = () => new URLSearchParams(location.search);

// Each entry is a text or a list of texts. Null, or an empty text, forgets it.
export function remember(entries) {
  const address = new URL(location);
  for (const [name, value] of Object.entries(entries)) {
    address.searchParams.delete(name);
    for (const text of [value || []].flat()) address.searchParams.append(name, text);
  }
  if (address.href !== location.href) history.replaceState(null, "", address);
}

// The number of an earlier run whose suite is shown, or nothing for the latest.
export const viewedRun = () => remembered().get("run") ?? "";

export function viewRun(run) {
  remember({ run });
  emit("run:chosen");
}

document.addEventListener("htmx:configRequest", ({ detail }) => {
  if (viewedRun() && detail.verb === "get" && !/[?&]run=/.test(detail.path)) detail.parameters.run ??= viewedRun();
});
