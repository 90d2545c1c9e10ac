// Shows one of the states that slots.py packed.

/** @typedef {{shell: string, parts: string[], states: Record<string, number>[]}} Packed */

/** @type {WeakMap<Element, string>} */
const painted = new WeakMap();

/** Markup that is already there stays, and so keeps the focus. @param {Element} box @param {string} markup */
export function fill(box, markup) {
  if (painted.get(box) !== markup) box.innerHTML = markup;
  painted.set(box, markup);
}

/** @param {HTMLElement} parent @param {Packed} packed */
export function shell(parent, packed) {
  const root = parent.querySelector("div") ?? parent.appendChild(document.createElement("div"));
  root.className = "ev-live";
  fill(root, packed.shell);
  return root;
}

/** @param {HTMLElement} root @param {Packed} packed @param {number} state */
export function paint(root, packed, state) {
  for (const [slot, part] of Object.entries(packed.states[state])) {
    for (const box of root.querySelectorAll(`[data-slot="${slot}"]`)) fill(box, packed.parts[part]);
  }
}

/** @param {number[]} distances */
export const nearest = (distances) => distances.indexOf(Math.min(...distances));

/**
 * Follows a press and its drag over a picture, in the picture's own units.
 * @param {SVGSVGElement} picture
 * @param {(point: DOMPoint) => void} move
 * @param {() => void} [drop]
 */
export function onDrag(picture, move, drop) {
  picture.onpointermove = (event) => {
    if (!picture.hasPointerCapture(event.pointerId)) return;
    move(new DOMPoint(event.clientX, event.clientY).matrixTransform(picture.getScreenCTM()?.inverse()));
  };
  picture.onpointerdown = (event) => {
    if (event.button) return;
    picture.setPointerCapture(event.pointerId);
    picture.onpointermove?.(event);
  };
  picture.onlostpointercapture = () => drop?.();
}

/** @type {Record<string, number>} A presenter's clicker sends the page keys. */
const TURNS = { ArrowRight: 1, PageDown: 1, ArrowLeft: -1, PageUp: -1 };

/**
 * Takes those keys, unless they are meant for another control. Gives the function that stops it.
 * @param {HTMLElement} root
 * @param {(way: number) => void} turn
 */
export function onTurn(root, turn) {
  /** @param {KeyboardEvent} event */
  const pressed = (event) => {
    const target = /** @type {Element} */ (event.target);
    const isTaken = !root.contains(target) && target.closest("input, textarea, select, [role=listbox]");
    if (!TURNS[event.key] || isTaken || event.altKey || event.ctrlKey || event.metaKey) return;
    event.preventDefault();
    event.stopPropagation();
    turn(TURNS[event.key]);
  };
  const stop = () => document.removeEventListener("keydown", pressed, true);
  listening.get(root)?.();
  listening.set(root, stop);
  document.addEventListener("keydown", pressed, true);
  return stop;
}

/** @type {WeakMap<Element, () => void>} A rerun mounts a screen again without ending it first. */
const listening = new WeakMap();
