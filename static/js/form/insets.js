// An inset is a small form that opens in a row. Drawing the model again never touches it.

import { element, viewOnly } from "../web/dom.js";
import { button, pointerReleased } from "./controls.js";
import { perform } from "./model.js";
import { sayNotes } from "./notice.js";

const open = new Set();

export const anyInsetEdited = () => [...open].some((inset) => inset.isEdited);

export class Inset {
  isEdited = false;
  isSaving = false;
  #message = element("p", { class: "error-text", role: "alert" });

  // `read` gives the operation, or throws what is missing. `onApplied` gets that operation.
  // `onClose` gets whether the inset had the focus.
  constructor({ label, fields, extra = "", read, onApplied, onClose }) {
    Object.assign(this, { read, onApplied, onClose });
    this.done = element("button", { class: "button primary" }, "Done");
    const actions = element(
      "div",
      { class: "actions" },
      this.done,
      button({ class: "button" }, () => this.close(), "Cancel"),
      extra,
    );
    this.element = element(
      "form",
      { class: "inset", "aria-label": label, tabindex: -1 },
      ...fields,
      this.#message,
      actions,
    );
    this.element.addEventListener("input", () => {
      this.isEdited = true;
      this.#message.textContent = "";
    });
    this.element.addEventListener("submit", (event) => {
      event.preventDefault();
      this.save(true);
    });
    this.element.addEventListener("keydown", (event) => {
      if (event.key === "Escape") this.close();
      if (event.key !== "Enter" || event.isComposing || event.shiftKey || event.target.matches("button")) return;
      if (event.target.matches("select, .takes-lines") && !event.ctrlKey && !event.metaKey) return;
      event.preventDefault();
      // Elsewhere Ctrl+Enter generates, which would replace the suite.
      event.stopPropagation();
      this.save(true);
    });
  }

  showIn(parent) {
    if (viewOnly) return null;
    open.add(this);
    parent.append(this.element);
    this.element.querySelector("input, select, textarea").focus({ preventScroll: true });
    this.element.scrollIntoView({ block: "nearest" });
    return this;
  }

  async save(isAsked) {
    if (this.isSaving) return;
    this.isSaving = true;
    try {
      this.read();
      let operation;
      const applied = () => {
        this.onApplied?.(operation);
        this.close();
      };
      sayNotes(await perform(() => (operation = this.read()), applied));
    } catch (error) {
      this.tell(isAsked ? error.message : `Not in the model yet. ${error.message}`);
      if (isAsked) error.control?.focus();
    }
    this.isSaving = false;
  }

  tell(text) {
    this.#message.textContent = text;
  }

  close() {
    if (!open.delete(this)) return;
    const hadFocus = this.element.contains(document.activeElement);
    this.element.remove();
    this.onClose(hadFocus);
  }
}

// Moving on saves an inset, as it does a field.
document.addEventListener("focusin", async ({ target }) => {
  const left = [...open].filter(
    (inset) => !inset.element.contains(target) && !target.contains(inset.element) && !target.closest("dialog"),
  );
  for (const inset of left) if (inset.isEdited) inset.save(false);
  await pointerReleased();
  for (const inset of left) if (!inset.isEdited && !inset.element.contains(document.activeElement)) inset.close();
});
