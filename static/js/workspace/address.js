// What the page's address remembers.

// The number of an earlier run whose suite is shown, or nothing for the latest.
let viewed = "";

export const viewedRun = () => viewed;

export function viewRun(run) {
  viewed = run;
  const address = new URL(location);
  if (run) address.searchParams.set("run", run);
  else address.searchParams.delete("run");
  history.replaceState(null, "", address);
}

document.addEventListener("htmx:configRequest", ({ detail }) => {
  if (viewed && detail.verb === "get" && !/[?&]run=/.test(detail.path)) detail.parameters.run ??= viewed;
});

// A change of tab rewrites the address. Capturing puts the run back before any panel looks.
document.addEventListener("tab:shown", () => viewRun(viewed), { capture: true });
