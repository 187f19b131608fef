// The buttons that make a project, and a project's menu.

// A page is normally left sooner. If the request failed, the button must work again.
const BUSY_MS = 5000;

let busyUntil = 0;

// Until the next page arrives, a second click would make a second project.
document.addEventListener("submit", (event) => {
  if (!event.target.matches("[data-makes-project]")) return;
  if (event.timeStamp < busyUntil) {
    event.preventDefault();
    event.stopImmediatePropagation();
  } else {
    busyUntil = event.timeStamp + BUSY_MS;
  }
}, { capture: true });
addEventListener("pageshow", () => (busyUntil = 0));

// A download leaves the page as it is, so the menu would stay open.
document.addEventListener("submit", ({ target }) => {
  const menu = target.closest(".menu");
  if (!menu || target.method !== "get") return;
  menu.open = false;
  menu.querySelector("summary").focus();
});
