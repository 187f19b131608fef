// What can be done in the coverage panel: complete a suite, and download.

import { saveResponse } from "../web/files.js";
import { post } from "../web/http.js";
import { flush } from "../projects/saving.js";
import { clearError } from "../web/toast.js";
import { viewRun } from "../workspace/address.js";
import { fill } from "../workspace/parts.js";

// A button that is already at work ignores a second press.
async function whileBusy(button, work) {
  if (button.ariaBusy === "true") return;
  button.ariaBusy = true;
  try {
    await work();
  } finally {
    button.ariaBusy = false;
  }
}

function inDialog(button, work) {
  const message = button.closest("dialog").querySelector(".error-text");
  message.textContent = "";
  whileBusy(button, work).catch((error) => (message.textContent = error.message));
}

// A plain link would show no progress, and would leave the page if the download failed.
export const saveFile = (button, request) =>
  whileBusy(button, async () => {
    clearError();
    await saveResponse(await request());
  });

export const completeSuite = (button, review) => whileBusy(button, () => confirmCompletion(review));

async function confirmCompletion(review) {
  const dialog = document.getElementById("complete-suite");
  const revision = await flush();
  fill(dialog, await (await review.get("complete/")).text());
  dialog.showModal();
  const button = document.getElementById("complete-confirm");
  button.addEventListener("click", () =>
    inDialog(button, async () => {
      const options = new FormData(document.getElementById("run-options"));
      if (options.get("effort") !== "timed") options.delete("time_limit");
      options.set("revision", revision);
      options.set("seeds", new FormData(button.form).get("seeds") ?? "keep");
      await post(`${review.url}complete/`, options);
      viewRun("");
      // The seeds and the revision have changed on the server.
      location.reload();
    }),
  );
}
