// Hands a file to the browser, to save.

import { element } from "./dom.js";

// The browser may still be reading it.
const KEPT_MS = 60000;

export function saveFile(blob, name) {
  const href = URL.createObjectURL(blob);
  element("a", { href, download: name }).click();
  setTimeout(() => URL.revokeObjectURL(href), KEPT_MS);
}

// Under the name that the server gave it.
export async function saveResponse(response) {
  const [, encoded, plain] = response.headers
    .get("Content-Disposition")
    .match(/filename\*=utf-8''(.*)|filename="(.*)"/);
  saveFile(await response.blob(), plain ?? decodeURIComponent(encoded));
}
