// The one way in for a table: shows how it was read, takes corrections, and hands it over.

import { post } from "../web/http.js";
import { withChoices, withPart } from "./choices.js";
import { PreviewGrid, WORDS } from "./grid.js";
import { LineMenu } from "./menu.js";
import { Source } from "./source.js";
import { drawChoices, drawNotes, drawWindow, headerChoice, summary } from "./view.js";

const PAUSE_MS = 300;

export class ImportDialog {
  #choices = {};
  #preview = {};
  #changes = 0;
  #previewed = Promise.resolve();
  #accepting = false;
  // The last table that was taken, and its result while that is being corrected.
  #last = null;
  #earlier = null;

  // `use` says what the table is for. Only `accept` is needed.
  //   prepare(body, earlier)  adds to the request for a preview.
  //   show(preview, earlier)  draws more of the dialog.
  //   accept(body, earlier)   takes the table, and returns a result.
  //   done(result)            follows once the dialog has closed.
  //   holdsTests()            is false for lists of values.
  //   mustFit                 refuses tests that do not fit the model.
  constructor(dialog, use) {
    Object.assign(this, { dialog, use });
    this.source = new Source(dialog, {
      onTyped: (cellsStay) => this.#correct(cellsStay ? this.#choices : {}, PAUSE_MS),
      onBrought: (value) => this.#read(value),
    });
    const menu = new LineMenu(this.#find(".import-menu"), {
      setPart: (line) => this.#correct(withPart(this.#choices, line, this.#preview.choices)),
      choose: (changes) => this.#choose(changes),
    });
    this.grid = new PreviewGrid(this.#find("table"), (...line) => menu.open(...line, this.#preview, this.#words()));
    this.#listen();
  }

  // Takes a clean table at once, and asks about any other.
  async bring(value) {
    await this.#read(value);
    if (!this.#preview.clean || !(await this.#accept())) this.#open();
  }

  show(value, choices) {
    this.#read(value, choices);
    this.#open();
  }

  get lastResult() {
    return this.#last?.result;
  }

  // Shows the last table again, for its reading to be corrected.
  reopen() {
    this.#earlier = this.#last.result;
    this.show(this.#last.value, this.#last.choices);
  }

  draw() {
    const { dialog, use } = this;
    const preview = this.#preview;
    const hasCells = Boolean(preview.rows?.length);
    use.show?.(preview, this.#earlier);
    dialog.classList.toggle("reading", hasCells);
    this.#part("intro").hidden = hasCells;
    this.#part("advice").hidden = this.#part("result").hidden = !hasCells;
    drawChoices(dialog, preview, this.#choices);
    this.grid.draw(hasCells ? preview : { rows: [], columns: [] }, this.#words());
    drawWindow(this.#part("window"), preview);
    drawNotes(this.#find(".import-notes"), preview);
    this.#part("summary").textContent = summary(preview, use.holdsTests?.() === false ? 0 : preview.tests);
    this.#find(".error-text").textContent = preview.error ?? "";
    this.#named("accept").ariaDisabled = Boolean(preview.error);
    const focused = document.activeElement;
    if (dialog.open && !(dialog.contains(focused) && focused.checkVisibility())) this.#focus();
  }

  #find = (selector) => this.dialog.querySelector(selector);
  #part = (name) => this.#find(`[data-part="${name}"]`);
  #named = (name) => this.#find(`[name="${name}"]`);
  #words = () => (this.use.holdsTests?.() === false ? { ...WORDS, test: "Values" } : WORDS);
  #focus = () => (this.source.isEmpty ? this.source.box : this.#named("accept")).focus();

  #open() {
    if (!this.dialog.open) this.dialog.showModal();
    this.#focus();
  }

  #listen() {
    const { dialog } = this;
    this.#part("choices").addEventListener("change", ({ target: { name, value } }) => {
      if (name === "header_row") this.#choose(headerChoice(value));
      else this.#choose({ [name]: name === "last_row" ? rowNumber(value) : value });
    });
    this.#part("window").addEventListener("change", async () => {
      await this.#correct(this.#choices);
      this.#find(".import-grid").scrollTo(0, 0);
    });
    this.#named("reset").addEventListener("click", () => this.#correct({}));
    this.#named("cancel").addEventListener("click", () => dialog.close());
    this.#named("accept").addEventListener("click", () => this.#accept());
    dialog.addEventListener("keydown", (event) => {
      if (event.key !== "Enter" || !(event.ctrlKey || event.metaKey)) return;
      event.preventDefault();
      // Leaving a field commits what was typed in it.
      this.#named("accept").focus();
      this.#accept();
    });
    dialog.addEventListener("close", () => {
      const keep = this.source.typed && !this.#earlier;
      this.#earlier = null;
      if (!keep) this.#read("");
    });
  }

  #read(value, choices = {}) {
    this.source.set(value);
    this.#named("row").value = this.#named("column").value = "";
    this.#preview = {};
    this.#choices = choices;
    this.draw();
    return this.#correct(choices);
  }

  #choose(changes) {
    this.#correct(withChoices(this.#choices, changes, this.#preview.choices ?? {}));
  }

  // One request is under way at a time, and only the latest change is asked about.
  #correct(choices, pause = 0) {
    this.#choices = choices;
    const change = ++this.#changes;
    this.dialog.ariaBusy = true;
    this.#named("accept").ariaDisabled = false;
    const paused = new Promise((resolve) => setTimeout(resolve, pause));
    this.#previewed = Promise.all([this.#previewed, paused]).then(async () => {
      if (change !== this.#changes) return;
      const preview = await this.#ask().catch(({ message }) => ({ error: message }));
      if (change !== this.#changes) return;
      this.#preview = this.use.mustFit && preview.misfit ? { ...preview, error: preview.misfit, misfit: null } : preview;
      this.dialog.ariaBusy = null;
      this.draw();
    });
    return this.#previewed;
  }

  async #ask() {
    if (this.source.isEmpty) return {};
    const body = await this.#body();
    for (const name of ["row", "column"]) body.set(name, rowNumber(this.#named(name).value) ?? "");
    await this.use.prepare?.(body, this.#earlier);
    return (await post(this.dialog.dataset.preview, body)).json();
  }

  async #body() {
    const choices = JSON.stringify(this.#choices);
    const body = await this.source.asForm();
    body.set("choices", choices);
    return body;
  }

  async #accept() {
    if (this.#accepting) return false;
    this.#accepting = true;
    const { dialog, source, use } = this;
    const [wasOpen, unseen] = [dialog.open, !this.#preview.rows];
    try {
      while (dialog.ariaBusy) await this.#previewed;
      if (this.#preview.error || (wasOpen && !dialog.open)) return false;
      if (source.isEmpty) throw new Error("Paste a table, or choose a file.");
      // A press that came before the preview does not agree to its guesses.
      if (unseen && !this.#preview.clean) return false;
      dialog.ariaBusy = true;
      const taken = { value: source.value, choices: this.#choices };
      const result = await use.accept(await this.#body(), this.#earlier);
      this.#last = { ...taken, result };
      dialog.close();
      this.#read("");
      use.done?.(result);
      return true;
    } catch ({ message }) {
      dialog.ariaBusy = null;
      this.#find(".error-text").textContent = message;
      return false;
    } finally {
      this.#accepting = false;
    }
  }
}

const rowNumber = (text) => (Number(text) >= 1 ? Math.floor(Math.min(Number(text), 1e9)) : null);
