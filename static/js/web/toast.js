// The message for an action that failed.

const toast = document.getElementById("toast");

export function showError(error) {
  toast.querySelector("p").textContent = error.message;
  toast.hidden = false;
}

export function clearError() {
  toast.hidden = true;
}

toast.querySelector("button").addEventListener("click", clearError);
