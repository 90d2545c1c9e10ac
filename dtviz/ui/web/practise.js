// The question card. Its answer box is never replaced, so it keeps the focus between questions.

const CARD = `
  <div class="pr-above" aria-live="polite"></div>
  <form class="pr-form">
    <input aria-label="Your answer" autocomplete="off" spellcheck="false" maxlength="400">
    <button class="pr-check"></button>
    <button type="button" data-do="hint">Hint</button>
    <button type="button" data-do="reveal">Show me</button>
  </form>
  <div class="pr-below" aria-live="polite"></div>`;

export default function ({ parentElement, data, setTriggerValue }) {
  let card = parentElement.querySelector(".pr-question");
  const isNew = !card;
  if (isNew) {
    card = Object.assign(document.createElement("div"), { className: "dt pr-card pr-question", innerHTML: CARD });
    parentElement.append(card);
  }
  const [above, form, below] = card.children;
  const box = form.querySelector("input");
  const moved = card.dataset.question !== String(data.number);

  card.style.setProperty("--height", `${data.height}px`);
  above.innerHTML = data.above;
  below.innerHTML = data.below;
  form.hidden = !data.asking;
  box.placeholder = data.placeholder ?? "";
  box.inputMode = data.choosing ? "numeric" : "text";
  form.querySelector(".pr-check").textContent = data.revealed ? "Next" : "Check";
  for (const help of form.querySelectorAll("[data-do]")) help.disabled = data.revealed;
  card.dataset.question = data.number;
  // Never take the focus from someone who is typing in the sidebar.
  if (isNew || (moved && !document.activeElement.matches("input"))) box.focus({ preventScroll: true });

  function send(action, text) {
    setTriggerValue("action", { do: action, text, number: data.number, revealed: data.revealed });
    box.focus({ preventScroll: true });
  }
  form.onsubmit = (event) => {
    event.preventDefault();
    if (box.value.trim() || data.revealed) send("answer", box.value);
    box.value = "";
  };
  card.onclick = (event) => {
    // By the second half of a double click, another button may lie under the pointer.
    if (event.detail > 1) return event.preventDefault();
    const button = event.target.closest("[data-do]");
    if (button) send(button.dataset.do, button.value);
  };
}
