// The entropy toy. Python worked out every mix; a button only picks the next one to show.

/** @param {HTMLElement} root */
export function wireToy(root) {
  root.addEventListener("click", ({ target }) => {
    const button = target instanceof Element && target.closest(".dt-toy [data-add]");
    const toy = button && button.closest(".dt-toy");
    if (!(button instanceof HTMLElement && toy instanceof HTMLElement)) return;
    /** @type {Record<string, Record<string, string>>} */
    const states = JSON.parse(toy.dataset.states ?? "{}");
    const mix = mixAfter(toy, button);
    if (mix in states) showMix(toy, mix, states);
  });
}

/**
 * @param {HTMLElement} toy
 * @param {Element} button
 */
function mixAfter(toy, button) {
  const counts = (toy.dataset.mix ?? "").split(",").map(Number);
  const pile = [...toy.querySelectorAll(".dt-pile")].findIndex((each) => each.contains(button));
  counts[pile] += Number(button.getAttribute("data-add"));
  return counts.join();
}

/**
 * @param {HTMLElement} toy
 * @param {string} mix
 * @param {Record<string, Record<string, string>>} states
 */
function showMix(toy, mix, states) {
  const state = states[mix];
  toy.dataset.mix = mix;
  toy.style.setProperty("--x", `${state.x}%`);
  toy.style.setProperty("--y", `${state.y}%`);
  for (const slot of toy.querySelectorAll("[data-slot]")) slot.textContent = state[slot.getAttribute("data-slot") ?? ""];
  mix.split(",").map(Number).forEach((count, pile) => {
    const marks = toy.querySelectorAll(".dt-pile")[pile].querySelectorAll(".dt-mark");
    marks.forEach((mark, index) => mark.classList.toggle("dt-absent", index >= count));
    toy.querySelectorAll(".dt-term")[pile].classList.toggle("dt-absent", !count);
  });
  for (const button of toy.querySelectorAll("[data-add]")) {
    button.setAttribute("aria-disabled", String(!(mixAfter(toy, button) in states)));
  }
}
