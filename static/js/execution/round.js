// The round on screen, as the server last told it. It emits round:loaded with each answer.

import { emit, on } from "../web/dom.js";
import { get } from "../web/http.js";
import { showError } from "../web/toast.js";
import { remember, remembered } from "../workspace/address.js";

export const panel = document.getElementById("execution");
const url = document.getElementById("round-head").dataset.url;

// What to ask for. `test` is the chosen one, whose page comes whatever `page` says.
export const query = { round: remembered().get("round") ?? "", show: "", find: "", page: "", test: "" };
// Null while there is none.
export let round = null;

let loading = null;
let outdated = false;
let asked = 0;

// One request at a time, and one more if something changed meanwhile.
function reload(onError = () => {}) {
  if (panel.hidden) return loading;
  outdated = true;
  loading ??= (async () => {
    while (outdated) {
      outdated = false;
      const [ticket, chosen] = [asked, query.test];
      const answer = await get(`${url}?${new URLSearchParams(query)}`).then((response) => response.json()).catch(onError);
      if (!answer || ticket !== asked) continue;
      // The test that was chosen meanwhile must stay on screen.
      if (query.test !== chosen && !answer.round?.tests.some(({ id }) => id === query.test)) {
        outdated = true;
        continue;
      }
      if (round && query.round === round.number && answer.round?.number !== round.number) {
        showError(new Error("Someone has deleted the round that you were in."));
        document.activeElement.blur();
      }
      // A colleague's new round must not take the place of the one that is being worked on.
      round = answer.round;
      query.round = round?.number ?? "";
      remember({ round: String(query.round) });
      emit("round:loaded", answer);
    }
    loading = null;
  })();
  return loading;
}

export const refresh = () => reload();

export function look(changes) {
  Object.assign(query, changes);
  asked += 1;
  return reload(showError);
}

// Beside the tests, for the eye and for a screen reader. Undo is offered only beside what it undoes.
export function say(text, canUndo = false) {
  document.getElementById("round-undo").hidden = !canUndo;
  document.getElementById("round-said").textContent = text;
}

for (const event of ["project:news", "run:changed", "tab:shown"]) on(event, refresh);
