// The Practise section: the app's question card, beside the evidence and the tree so far.

import { all, fill, find } from "../../../stage/player/dom.js";
import { drawPicture } from "../../../stage/player/figures.js";
import { showCard } from "../../../stage/practice/card.js";
import { runOf } from "./run.js";

/**
 * @typedef {object} Practice
 * @property {import("./run.js").Question[]} questions
 * @property {number} mostTries
 * @property {string} summary With every count still zero.
 * @property {string} picture The key of the finished tree.
 * @property {Record<string, Record<string, import("../../../stage/player/parts.js").Picture>>} pictures By key and size.
 */

const NARROW = 440; // pixels of the tree's card

/**
 * @param {HTMLElement} card
 * @param {ReturnType<typeof runOf>} run
 */
function fillCounts(card, { outcomes, mistakes }) {
  for (const cell of all(card, "[data-outcome]")) {
    const topic = cell.closest("tr")?.dataset.topic;
    const counted = outcomes.filter((each) => (!topic || each.topic === topic) && each.outcome === cell.dataset.outcome);
    cell.textContent = String(counted.length);
  }
  for (const row of all(card, "[data-mistake]")) {
    const times = mistakes.filter((name) => name === row.dataset.mistake).length;
    [find(row, "td").textContent, row.hidden] = [String(times), !times];
  }
  if (!mistakes.length) card.querySelector(".pr-mistakes")?.remove();
}

/**
 * @param {HTMLElement} root
 * @param {HTMLElement} controls The score, and the button that starts again.
 * @param {Practice} practice
 * @param {ReturnType<typeof import("./memory.js").createMemory>} memory
 */
export function startPractice(root, controls, practice, { progress, keep }) {
  const { questions } = practice;
  const [side, chart] = [find(root, ".ol-evidence"), find(root, ".dt-chart")];
  let picture = practice.picture;

  function drawTree() {
    const drawn = practice.pictures[picture][chart.clientWidth < NARROW ? "narrow" : "wide"];
    fill(find(root, ".dt-legend"), drawn.legend ?? "");
    drawPicture(chart, drawn, { themed: {} });
  }

  function show() {
    const moves = progress.moves ?? [];
    const run = runOf(questions, practice.mostTries, moves);
    const question = questions[run.index];
    const card = question ? question[run.revealed ? "revealed" : "asking"] : { above: practice.summary, below: "", asking: false };
    showCard(find(root, ".ol-card"), { ...card, below: run.reply + card.below }, (action, text) => play([...moves, [action, text]]));
    for (const given of all(root, "[data-given]")) given.textContent = run.given;
    if (!question) fillCounts(root, run);
    side.hidden = !question;
    fill(side, question?.evidence ?? "");
    const first = run.outcomes.filter(({ outcome }) => outcome === "first").length;
    find(controls, "span").textContent = run.outcomes.length
      ? `${run.outcomes.length} of ${questions.length} done, ${first} right first time`
      : `${questions.length} ${questions.length === 1 ? "question" : "questions"}`;
    find(controls, "button").hidden = !moves.length;
    picture = question?.picture ?? practice.picture;
    drawTree();
  }

  /** @param {import("./run.js").Move[]} moves */
  function play(moves) {
    keep({ moves });
    show();
  }

  find(controls, "button").addEventListener("click", () => play([]));
  show();
  new ResizeObserver(drawTree).observe(chart);
}
