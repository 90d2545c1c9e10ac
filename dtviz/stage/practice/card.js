// The question card. Its answer box is never replaced, so it keeps the focus between questions.

import { all, find, hit } from "../player/dom.js";

/**
 * What `card.py` builds.
 * @typedef {object} Card
 * @property {string} above
 * @property {string} below
 * @property {boolean} asking
 * @property {boolean} [revealed]
 * @property {boolean} [choosing]
 * @property {string} [placeholder]
 * @property {number} [number]
 */

const CARD = `
  <div class="pr-above" aria-live="polite"></div>
  <form class="pr-form">
    <input aria-label="Your answer" autocomplete="off" spellcheck="false" maxlength="400">
    <button type="button" class="pr-check"></button>
    <button type="button" data-do="hint">Hint</button>
    <button type="button" data-do="reveal">Show me</button>
  </form>
  <div class="pr-below" aria-live="polite"></div>`;

/**
 * @param {HTMLElement} parent
 * @param {Card} data
 * @param {(action: string, text: string) => void} send
 */
export function showCard(parent, data, send) {
  const isNew = !parent.querySelector(".pr-question");
  if (isNew) parent.append(Object.assign(document.createElement("div"), { className: "dt pr-card pr-question", innerHTML: CARD }));
  const card = find(parent, ".pr-question");
  const [form, check] = [find(card, "form"), find(card, ".pr-check")];
  /** @type {HTMLInputElement} */
  const box = find(form, "input");
  const moved = card.dataset.question !== String(data.number);

  find(card, ".pr-above").innerHTML = data.above;
  find(card, ".pr-below").innerHTML = data.below;
  form.hidden = !data.asking;
  box.placeholder = data.placeholder ?? "";
  box.inputMode = data.choosing ? "numeric" : "text";
  check.textContent = data.revealed ? "Next" : "Check";
  for (const help of all(form, "[data-do]")) help.toggleAttribute("disabled", Boolean(data.revealed));
  card.dataset.question = String(data.number);
  // Never take the focus from someone who is typing in the sidebar.
  if (isNew || (moved && !document.activeElement?.matches("input"))) box.focus({ preventScroll: true });

  /** @type {typeof send} */
  function act(action, text) {
    send(action, text);
    box.focus({ preventScroll: true });
  }
  function answer() {
    const text = box.value;
    box.value = "";
    if (text.trim() || data.revealed) act("answer", text);
  }
  // Not on "submit", which a sandboxed frame may forbid.
  box.onkeydown = (event) => {
    if (event.key !== "Enter" || event.isComposing) return;
    event.preventDefault();
    answer();
  };
  card.onclick = (event) => {
    // By the second half of a double click, another button may lie under the pointer.
    if (event.detail > 1) return;
    const button = hit(event, "[data-do]");
    if (button) act(button.dataset.do ?? "", button.getAttribute("value") ?? "");
    else if (event.target === check) answer();
  };
  return card;
}
