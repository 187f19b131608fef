// Starts a campaign. A refusal leaves the form as it was filled in.

import { post } from "../web/http.js";

const form = document.getElementById("new-campaign");
const refusal = form.querySelector(".error-text");

form.addEventListener("submit", async (event) => {
  event.preventDefault();
  const button = form.querySelector(".primary");
  button.disabled = true;
  refusal.textContent = "";
  try {
    location.assign((await post(form.action, new FormData(form))).url);
  } catch (error) {
    refusal.textContent = error.message;
    refusal.scrollIntoView({ block: "nearest" });
    button.disabled = false;
  }
});
// The Back button can bring this page back as it was left.
addEventListener("pageshow", ({ persisted }) => persisted && location.reload());
