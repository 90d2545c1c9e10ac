// A practice run. Python has worked out every answer and written every reply: see practice.py.

/**
 * @typedef {{low: number, high: number, tone: string, mistake: string, reply: string}} Range
 * @typedef {[string, string]} Move What was done, and any answer.
 */

/**
 * @typedef {object} Question
 * @property {string} topic
 * @property {string[]} options None if a number is typed.
 * @property {Range[]} ranges The first that holds the number counts.
 * @property {{missed: string, unread: string, hint: string, shown: string}} replies
 * @property {import("../../../stage/practice/card.js").Card} asking
 * @property {import("../../../stage/practice/card.js").Card} revealed
 * @property {string} evidence
 * @property {string} picture Its key.
 */

const DECIMAL = /^[-+]?(\d+[.,]?\d*|[.,]\d+)(e[-+]?\d+)?$/;
const GROUPED = /^[-+]?[1-9]\d{0,2}(,\d{3})+(\.\d*)?$/;

/**
 * What a number or a fraction may mean: 1,234 is a decimal to some and a thousand to others.
 * @param {string} text
 */
export function readings(text) {
  const bare = text.toLowerCase().replace(/\s/g, "").replace(/[−–]/g, "-").replace(/^[=≈]|(bit|nat|dit)s?$/g, "");
  const [above, below = [1], ...more] = bare.split("/").map((part) => [
    ...(DECIMAL.test(part) ? [Number(part.replace(",", "."))] : []),
    ...(GROUPED.test(part) ? [Number(part.replaceAll(",", ""))] : []),
  ]);
  return more.length ? [] : above.flatMap((top) => below.map((bottom) => top / bottom)).filter(Number.isFinite);
}

/**
 * @param {string[]} options
 * @param {string} text An option's number, or its name.
 */
function chosen(options, text) {
  const typed = text.trim().toLowerCase();
  const byNumber = options.findIndex((_, index) => typed === String(index + 1));
  const index = byNumber < 0 ? options.findIndex((name) => name.toLowerCase() === typed) : byNumber;
  return index < 0 ? [] : [index + 1];
}

/**
 * Where some moves lead. Playing them again gives back the same run, so only they are remembered.
 * @param {Question[]} questions
 * @param {number} mostTries
 * @param {Move[]} moves
 */
export function runOf(questions, mostTries, moves) {
  const run = {
    index: 0,
    revealed: false,
    reply: "",
    given: "",
    /** @type {{topic: string, outcome: string}[]} */ outcomes: [],
    /** @type {string[]} */ mistakes: [],
  };
  let [tried, hinted] = [new Set(), false];

  /** @param {string} outcome */
  function count(outcome) {
    run.outcomes.push({ topic: questions[run.index].topic, outcome });
    run.revealed = outcome === "shown";
  }

  function advance() {
    [run.index, run.revealed, tried, hinted] = [run.index + 1, false, new Set(), false];
  }

  /**
   * @param {Question} question
   * @param {string} text
   */
  function answer({ options, ranges, replies }, text) {
    const numbers = options.length ? chosen(options, text) : readings(text);
    const found = ranges.find(({ low, high }) => numbers.some((number) => low <= number && number <= high));
    run.reply = found?.reply ?? (numbers.length ? replies.missed : replies.unread);
    run.given = options[numbers[0] - 1] ?? text.trim();
    if (found?.tone === "right") {
      count(tried.size || hinted ? "later" : "first");
      advance();
    } else if (numbers.length && found?.tone !== "note" && !tried.has(numbers[0])) {
      tried.add(numbers[0]);
      if (found?.mistake) run.mistakes.push(found.mistake);
      if (tried.size >= mostTries) count("shown");
    }
  }

  for (const [action, text] of moves) {
    const question = questions[run.index];
    if (!question) break;
    if (run.revealed) {
      run.reply = "";
      advance();
    } else if (action === "hint") {
      [run.reply, hinted] = [question.replies.hint, true];
    } else if (action === "reveal") {
      run.reply = question.replies.shown;
      count("shown");
    } else {
      answer(question, text);
    }
  }
  return run;
}
