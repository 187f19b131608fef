// Copying a new token.

const secret = document.getElementById("secret");
const button = document.getElementById("copy-secret");

// Reloading the page should show the list, and not ask for the same token again.
history.replaceState(null, "");

secret?.addEventListener("focus", () => secret.select());
button?.addEventListener("click", async () => {
  try {
    await navigator.clipboard.writeText(secret.value);
    button.lastElementChild.textContent = "Copied";
  } catch {
    // A page may copy only from localhost or HTTPS.
    secret.focus();
    button.lastElementChild.textContent = "Press Ctrl+C";
  }
});
