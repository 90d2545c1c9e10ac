// A student's progress in one lesson, kept in the browser. Without storage it lasts until a reload.

/**
 * @typedef {object} Progress
 * @property {string} [section]
 * @property {import("../../../stage/player/parts.js").Controls} [controls]
 * @property {import("./run.js").Move[]} [moves]
 */

/** @param {string} lesson Its identity, which changes with its steps and questions. */
export function createMemory(lesson) {
  const key = `dtviz-lesson-${lesson}`;
  const kept = location.protocol !== "about:"; // a notebook's cell starts afresh when it is run
  /** @type {Progress} */
  const progress = {};
  try {
    if (kept) Object.assign(progress, JSON.parse(localStorage.getItem(key) ?? "{}"));
  } catch { /* storage is forbidden, as in a sandboxed frame */ }

  /** @param {Progress} change */
  function keep(change) {
    Object.assign(progress, change);
    try {
      // Over what is stored now, so that stepping in one tab does not undo answers in another.
      if (kept) localStorage.setItem(key, JSON.stringify({ ...JSON.parse(localStorage.getItem(key) ?? "{}"), ...change }));
    } catch { /* forbidden, or full */ }
  }

  return { progress, keep };
}
