// Where the dialog's table comes from: a text that is typed or pasted, or a file.

// A text box is slow with more than this.
const EDITABLE_CHARACTERS = 100_000;
const copies = new WeakMap();

export class Source {
  // A File or a text.
  value = "";
  // Whether the text was put in by hand, and so may exist nowhere else.
  typed = false;

  // `onTyped` follows each edit of the text, and is told if every cell is still in its place.
  // `onBrought` gets any other table.
  constructor(dialog, { onTyped, onBrought }) {
    this.box = dialog.querySelector("textarea");
    this.chip = dialog.querySelector(".import-source");
    this.mostBytes = Number(dialog.dataset.mostBytes);
    const picker = dialog.querySelector("[type=file]");
    const take = (event, value) => {
      event.preventDefault();
      onBrought(value);
    };
    this.box.addEventListener("input", ({ inputType }) => {
      const cellsStay = inputType !== "insertFromPaste" && shapeOf(this.value) === shapeOf(this.box.value);
      Object.assign(this, { value: this.box.value, typed: true });
      onTyped(cellsStay);
    });
    dialog.addEventListener("paste", (event) => {
      // Excel copies a picture of the cells too.
      const value = event.clipboardData.getData("text/plain") || event.clipboardData.files[0];
      const field = document.activeElement;
      const edits = field.matches("input") || (field === this.box && isEditable(value ?? ""));
      if (value && !edits) take(event, value);
    });
    onDrop(dialog, ([file]) => onBrought(file));
    picker.addEventListener("change", (event) => {
      if (picker.files.length) take(event, picker.files[0]);
      picker.value = "";
    });
    dialog.querySelector("[name=choose]").addEventListener("click", () => picker.click());
    this.chip.querySelector("button").addEventListener("click", () => onBrought(""));
  }

  get isEmpty() {
    return !(this.value instanceof File) && !this.value.trim();
  }

  set(value) {
    Object.assign(this, { value, typed: false });
    this.box.value = isEditable(value) ? value : "";
    this.box.hidden = !isEditable(value);
    this.chip.hidden = isEditable(value);
    const name = this.chip.querySelector("strong");
    name.textContent = name.title = value.name ?? "Pasted text";
  }

  async asForm() {
    const { value, mostBytes } = this;
    if ((value.size ?? value.length) > mostBytes) throw new Error(`That is larger than the limit of ${mostBytes / 1e6} MB.`);
    const body = new FormData();
    if (value instanceof File) body.set("file", await copyOf(value), value.name);
    else body.set("text", value);
    return body;
  }
}

// Only the innermost place that takes files gets them.
export function onDrop(place, listener) {
  place.addEventListener("dragover", (event) => {
    if (event.dataTransfer.types.includes("Files")) event.preventDefault();
  });
  place.addEventListener("drop", (event) => {
    if (!event.dataTransfer.files.length) return;
    event.preventDefault();
    event.stopPropagation();
    listener([...event.dataTransfer.files]);
  });
}

const shapeOf = (text) => text.replace(/[^\t\n,;|"]/g, "");

const isEditable = (value) => !(value instanceof File) && value.length <= EDITABLE_CHARACTERS;

// A browser will not read a file again once Excel has saved it anew.
export async function copyOf(file) {
  if (!copies.has(file)) {
    const bytes = await file.arrayBuffer().catch(() => {
      throw new Error(`“${file.name}” cannot be read. Choose a file, not a folder, and close it in other programs.`);
    });
    copies.set(file, new Blob([bytes]));
  }
  return copies.get(file);
}
