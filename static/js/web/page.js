// Menus, dialogs, forms and file buttons, on every page.

import { csrfToken } from "./http.js";

const openMenus = () => document.querySelectorAll(".menu[open]");

function closeMenusAwayFrom({ target }) {
  for (const menu of openMenus()) {
    if (!menu.contains(target)) menu.open = false;
  }
}
document.addEventListener("focusin", closeMenusAwayFrom);
document.addEventListener("pointerdown", closeMenusAwayFrom);

document.addEventListener("keydown", ({ key }) => {
  if (key !== "Escape") return;
  for (const menu of openMenus()) {
    menu.open = false;
    menu.querySelector("summary").focus();
  }
});

document.addEventListener("click", ({ target }) => {
  const opener = target.closest("[data-opens]");
  if (opener) document.getElementById(opener.dataset.opens).showModal();
});

document.addEventListener("change", ({ target }) => {
  if (target.matches("[data-submit]") && target.value) target.form.submit();
});

// The token that a form was drawn with is void after signing in again in another tab.
document.addEventListener("formdata", ({ formData }) => {
  if (formData.has("csrfmiddlewaretoken")) formData.set("csrfmiddlewaretoken", csrfToken());
});
