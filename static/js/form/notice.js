// What the form has to say about the last edit: a guess with its alternative, or a refusal.

import { on } from "../web/dom.js";
import { button } from "./controls.js";

const notice = document.getElementById("form-notice");
const [words, actions] = [notice.querySelector("p"), notice.querySelector(".actions")];

// `offers` maps a button's words to what it does. They go with the next edit, which they would undo.
export function say(text, offers = {}, tone = "") {
  notice.className = `notice ${tone}`;
  words.textContent = text;
  const offer = ([label, run]) => button({ class: "button" }, () => Promise.resolve(run()).catch(refuse), label);
  actions.replaceChildren(...Object.entries(offers).map(offer));
  notice.hidden = !text;
}

export const refuse = (error) => say(error.message, {}, "error");

export const sayNotes = ({ notes }) => notes?.length && say(notes.join(" "), {}, "warning");

notice.querySelector(":scope > button").addEventListener("click", () => say(""));
on("model:edited", ({ own }) => (own || actions.firstChild) && say(""));
