// What the player calls, to bring the panel of a step to life.

import { placesIn, moveFrom } from "./motion.js";
import { lightPointed, wirePointing } from "./pointing.js";
import { wireToy } from "./toy.js";

/** @param {HTMLElement} root */
export function wire(root) {
  wirePointing(root);
  wireToy(root);
}

/** @param {HTMLElement} root */
export function beforePaint(root) {
  return placesIn(root);
}

/**
 * @param {HTMLElement} root
 * @param {ReturnType<typeof placesIn>} before
 * @param {boolean} animate
 * @param {string} [groups] the drawing of the candidate in focus
 */
export function afterPaint(root, before, animate, groups) {
  drawFocused(root, groups ?? "");
  lightPointed(root);
  if (animate) moveFrom(root, before);
}

/**
 * A candidate that has only its gain bar is drawn for as long as it is in focus.
 * @param {HTMLElement} root
 * @param {string} groups
 */
function drawFocused(root, groups) {
  const focused = root.querySelector(".dt-rivals [aria-pressed=true]");
  const slot = focused?.querySelector(".dt-groups");
  for (const lent of root.querySelectorAll(".dt-groups.dt-lent")) {
    if (lent === slot) continue;
    lent.replaceChildren();
    lent.classList.remove("dt-lent");
  }
  if (!focused || !slot) return;
  if (!slot.firstChild && groups) {
    slot.innerHTML = groups;
    slot.classList.add("dt-lent");
  }
  keepInSight(focused);
}

/**
 * Scrolls the panel alone: `scrollIntoView` would move a phone's page as well.
 * @param {Element} line
 */
function keepInSight(line) {
  const panel = line.closest(".dt-sorting");
  if (!panel) return;
  const [inner, outer] = [line.getBoundingClientRect(), panel.getBoundingClientRect()];
  panel.scrollTop += Math.min(Math.max(inner.bottom - outer.bottom, 0), inner.top - outer.top);
}
