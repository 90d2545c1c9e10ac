// Pointing at a row lights it wherever it is: in the table, and in every picture.

/** @type {WeakMap<HTMLElement, string>} The row that is pointed at on each stage. */
const pointed = new WeakMap();

/**
 * Lights the row, also in what has been drawn since it was pointed at.
 * @param {HTMLElement} root
 */
export function lightPointed(root) {
  const row = pointed.get(root);
  const marks = row ? [...root.querySelectorAll(`[data-row="${CSS.escape(row)}"]`)] : [];
  for (const mark of marks) mark.classList.add("dt-pointed");
  return marks;
}

/** @param {HTMLElement} root */
export function wirePointing(root) {
  /** @param {EventTarget | null} target */
  function light(target) {
    const row = target instanceof Element ? target.closest("[data-row]")?.getAttribute("data-row") : null;
    for (const lit of root.querySelectorAll(".dt-pointed")) lit.classList.remove("dt-pointed");
    pointed.set(root, row ?? "");
    for (const same of lightPointed(root)) {
      if (same.matches("tr") && !same.contains(/** @type {Node} */ (target))) scrollToRow(same);
    }
  }
  root.addEventListener("pointerover", ({ target }) => light(target));
  // A finger leaves as soon as it lifts, so its row stays lit until the next touch.
  root.addEventListener("pointerleave", ({ pointerType }) => pointerType === "touch" || light(null));
}

/**
 * Scrolls only the table's own box, so that the mark stays under the pointer.
 * @param {Element} row
 */
function scrollToRow(row) {
  const box = row.closest(".dt-pane, .dt-sheet");
  if (!box) return;
  const [inner, outer] = [row.getBoundingClientRect(), box.getBoundingClientRect()];
  const hidden = inner.top < outer.top + 1.5 * inner.height || inner.bottom > outer.bottom;
  if (hidden) box.scrollTop += inner.top - outer.top - outer.height / 2;
}
