// A classic script, not a module: it must run before the page is first painted.
document.documentElement.dataset.theme = localStorage.getItem("citweb.theme") ?? "";

document.addEventListener("click", ({ target }) => {
  if (!target.closest("#theme")) return;
  const { dataset } = document.documentElement;
  const system = matchMedia("(prefers-color-scheme: dark)").matches ? "dark" : "light";
  const chosen = (dataset.theme || system) === "dark" ? "light" : "dark";
  // Choosing what the system has goes back to following the system.
  dataset.theme = chosen === system ? "" : chosen;
  localStorage.setItem("citweb.theme", dataset.theme);
});
