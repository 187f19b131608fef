// Menus, dialogs and file buttons, on every page.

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
