// Typed ways to find the stage's own elements, which are always there.

/**
 * @template {Element} [Found=HTMLElement]
 * @param {ParentNode} within
 * @param {string} selector
 * @returns {Found}
 */
export const find = (within, selector) => /** @type {Found} */ (within.querySelector(selector));

/**
 * @template {Element} [Found=HTMLElement]
 * @param {ParentNode} within
 * @param {string} selector
 * @returns {Found[]}
 */
export const all = (within, selector) => /** @type {Found[]} */ ([...within.querySelectorAll(selector)]);

/**
 * The element that an event was meant for: its target, or the nearest one around it that matches.
 * @param {Event} event
 * @param {string} selector
 */
export const hit = ({ target }, selector) => /** @type {HTMLElement | null} */ (target instanceof Element ? target.closest(selector) : null);

/** @type {WeakMap<Element, string>} */
const filled = new WeakMap();

/**
 * Leaves the element alone while its markup is the same, or a screen reader would repeat it.
 * @param {Element} element
 * @param {string} html
 */
export function fill(element, html) {
  if (filled.get(element) !== html) element.innerHTML = html;
  filled.set(element, html);
}

export const mayMove = () => !matchMedia("(prefers-reduced-motion: reduce)").matches;
