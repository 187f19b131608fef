// Starts a campaign. A refusal leaves the form as it was filled in.

import { post } from "../web/http.js";
import { clearError, showError } from "../web/toast.js";

const form = document.getElementById("new-campaign");

form.addEventListener("submit", async (event) => {
  event.preventDefault();
  const button = form.querySelector(".primary");
  button.disabled = true;
  clearError();
  try {
    location.assign((await post(form.action, new FormData(form))).url);
  } catch (error) {
    showError(error);
  }
  button.disabled = false;
});
