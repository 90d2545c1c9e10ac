// Pointing at a row lights it wherever it is: in the table, and in every picture.

/** @param {HTMLElement} root */
export function wirePointing(root) {
  /** @param {EventTarget | null} target */
  function light(target) {
    const row = target instanceof Element ? target.closest("[data-row]")?.getAttribute("data-row") : null;
    for (const lit of root.querySelectorAll(".dt-pointed")) lit.classList.remove("dt-pointed");
    if (!row) return;
    for (const same of root.querySelectorAll(`[data-row="${CSS.escape(row)}"]`)) {
      same.classList.add("dt-pointed");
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
