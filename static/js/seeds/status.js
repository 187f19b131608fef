// Asks the server about the seeds after each change, and keeps its answers by row.

import { on } from "../web/dom.js";
import { ask } from "../projects/connection.js";
import { negativeTests } from "../runs/planning.js";
import { panel, sheet, subscribe } from "./store.js";

// In a sheet with more rows, edited rows are checked first, and the whole after a pause.
const FEW_ROWS = 200;
const PAUSE_MS = 1500;
const RETRY_MS = 2000;

const strength = document.querySelector('#run-options [name="strength"]');
const goal = () => ({ strength: Number(strength.value), negative_tests: negativeTests() });

// `coverage.of` is the sheet that was counted. `unanswered` says why there is no count.
export const review = { verdicts: new WeakMap(), problem: null, nearHeaders: [], notes: [], coverage: null };

let notify;
let timer;
let countTimer;

const answerTo = (message) => ask(message).catch((error) => ({ unanswered: error.message, retry: error.status === 0 }));

// One request of a kind at a time. However often it is wanted meanwhile, it runs once more.
function oneAtATime(task) {
  let [running, wanted] = [false, false];
  return async () => {
    wanted = true;
    if (running) return;
    running = true;
    try {
      while (wanted && sheet.rows.length && !panel.closest("[hidden]")) {
        wanted = false;
        await task();
        notify();
      }
    } finally {
      running = false;
    }
  };
}

function record(verdicts, { rows }, answer) {
  answer.verdicts.forEach(({ status, original, columns, repairs, absent, breaks, left_out: leftOut }, row) =>
    verdicts.set(rows[row], {
      status,
      columns,
      absent,
      breaks,
      leftOut,
      original: rows[original],
      repairs: repairs?.map((position) => answer.repairs[position]),
    }),
  );
}

const unchecked = () => sheet.rows.filter((cells) => !review.verdicts.has(cells));

const checkEdited = oneAtATime(async () => {
  const asked = { header: sheet.header, rows: unchecked().slice(0, FEW_ROWS) };
  const answer = asked.rows.length ? await answerTo({ ask: "seed-status", grid: asked }) : {};
  if (answer.verdicts) record(review.verdicts, asked, answer);
});

const checkAll = oneAtATime(async () => {
  const asked = sheet;
  const answer = await answerTo({ ask: "seed-status", grid: asked });
  const verdicts = new WeakMap();
  if (!answer.verdicts) {
    const problem = answer.problem ?? { message: `The seeds were not checked. ${answer.unanswered}` };
    Object.assign(review, { verdicts, problem, nearHeaders: [], notes: [], coverage: null });
    if (answer.retry) checkAllAfter(RETRY_MS);
    return;
  }
  // Rows that were edited meanwhile keep the verdicts they have got since.
  for (const cells of sheet.rows) {
    if (review.verdicts.has(cells)) verdicts.set(cells, review.verdicts.get(cells));
  }
  record(verdicts, asked, answer);
  Object.assign(review, { verdicts, problem: null, nearHeaders: answer.near_headers, notes: answer.notes });
  if (asked === sheet) count();
});

const count = oneAtATime(async () => {
  const [asked, chosen] = [sheet, goal()];
  const answer = await answerTo({ ask: "seed-coverage", grid: asked, ...chosen });
  clearTimeout(countTimer);
  if (answer.retry) countTimer = setTimeout(count, RETRY_MS);
  if (review.problem) return;
  review.coverage = {
    ...answer,
    of: asked,
    goal: JSON.stringify(chosen),
    gains: new WeakMap(answer.gains?.map((gain, row) => [asked.rows[row], gain])),
    idle: new Set(answer.idle?.map((row) => asked.rows[row])),
  };
});

export const coverageIsCurrent = () => review.coverage?.of === sheet && review.coverage.goal === JSON.stringify(goal());

function checkAllAfter(milliseconds) {
  clearTimeout(timer);
  timer = setTimeout(checkAll, milliseconds);
}

export function startReviewing(listener) {
  notify = listener;
  subscribe(() => {
    const large = sheet.rows.length > FEW_ROWS;
    if (large) checkEdited();
    checkAllAfter(large ? PAUSE_MS : 0);
  });
  // The answers are for the stored model, so they may change with any save.
  on("project:saved", () => checkAllAfter(0));
  on("project:changed", ({ part }) => part === "model_text" && checkAllAfter(0));
  on("tab:shown", () => checkAllAfter(0));
  const recount = () => {
    notify();
    count();
  };
  strength.addEventListener("change", recount);
  on("plan:negative-tests", recount);
  checkAllAfter(0);
}
