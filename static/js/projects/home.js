// The home page's entry point: searching the projects, and renaming one.

import "./actions.js";
import { offerDraft } from "../editor/draft.js";
import { offerOpening } from "../importing/opening.js";
import { get, post } from "../web/http.js";
import { onTyped } from "../workspace/parts.js";
import { clearError, showError } from "../web/toast.js";

const PAUSE_MS = 200;

const search = document.getElementById("project-search");
const renaming = document.querySelector("#rename form");
let asked = 0;

offerOpening(offerDraft());

// Back can bring the page out of the browser's memory, with the list of that time.
addEventListener("pageshow", ({ persisted }) => persisted && location.reload());

// Shows the list that the address asks for.
async function refresh() {
  const turn = ++asked;
  const html = await (await get(location.href)).text();
  if (turn !== asked) return;
  const page = new DOMParser().parseFromString(html, "text/html");
  document.getElementById("project-list").replaceWith(page.getElementById("project-list"));
  document.getElementById("projects-found").textContent = page.getElementById("projects-found").textContent;
  clearError();
}

function find() {
  history.replaceState(null, "", search.value ? `?${new URLSearchParams({ q: search.value })}` : location.pathname);
  refresh().catch(showError);
}
if (search) onTyped(search, find, PAUSE_MS);

document.addEventListener("click", ({ target }) => {
  const { renames, name } = target.closest("[data-renames]")?.dataset ?? {};
  if (!renames) return;
  // Closing the dialog gives the focus back to what had it.
  target.closest(".menu").querySelector("summary").focus();
  renaming.action = renames;
  renaming.querySelector(".error-text").textContent = "";
  renaming.elements.name.value = name;
  renaming.parentElement.showModal();
  renaming.elements.name.select();
});

renaming.addEventListener("submit", async (event) => {
  event.preventDefault();
  try {
    await post(renaming.action, new FormData(renaming));
    await refresh();
  } catch (error) {
    renaming.querySelector(".error-text").textContent = error.message;
    return;
  }
  renaming.parentElement.close();
  const button = document.querySelector(`[data-renames="${renaming.getAttribute("action")}"]`);
  (button?.closest("li").querySelector("a") ?? search).focus();
});
renaming.elements.cancel.addEventListener("click", () => renaming.parentElement.close());
