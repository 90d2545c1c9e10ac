// Rows move from where the last step had them. The new step is whole before anything moves.
// `data-move` names some rows at a node, and `data-from` names the same rows at its parent.

const FLIGHT = { duration: 620, easing: "cubic-bezier(0.45, 0, 0.2, 1)", fill: /** @type {const} */ ("backwards") };
const STAGGER_MS = 220; // from the first piece's start to the last one's

/** @typedef {{element: HTMLElement, name: string, from?: string, box: DOMRect}} Place */

/**
 * @param {HTMLElement} root
 * @returns {{step: number, places: Place[]}}
 */
export function placesIn(root) {
  const elements = /** @type {NodeListOf<HTMLElement>} */ (root.querySelectorAll("[data-move]"));
  const places = [...elements].map((element) => ({
    element,
    name: element.dataset.move ?? "",
    from: element.dataset.from,
    box: element.getBoundingClientRect(),
  }));
  return { step: Number(root.dataset.step), places: places.filter(({ box }) => box.height) };
}

/**
 * @param {HTMLElement} root
 * @param {ReturnType<typeof placesIn>} before
 */
export function moveFrom(root, before) {
  const now = placesIn(root);
  if (now.step === before.step) return;
  const forward = now.step > before.step;
  // Going on, a split's pieces leave their parent. Going back, they return to it.
  const arrived = now.places.filter((place) => place.from);
  const slots = forward ? slotsOf(arrived, now.places) : slotsOf(before.places, now.places.filter(isSettled));
  /** @type {Set<string | undefined>} */
  const returned = new Set();
  [...slots].forEach(([piece, slot], index) => {
    const delay = (STAGGER_MS * index) / slots.size;
    if (forward) return fly(piece, slot, delay);
    returned.add(piece.from);
    flyBack(root, piece, slot, delay);
  });

  const earlier = Map.groupBy(before.places, (place) => place.name);
  for (const place of now.places) {
    if (returned.has(place.name)) {
      place.element.animate({ opacity: [0.2, 0.2] }, FLIGHT.duration + STAGGER_MS);
    } else if (!slots.has(place)) {
      const was = earlier.get(place.name)?.shift();
      if (was) fly(place, was.box, 0);
    }
  }
}

/** @param {Place} place */
const isSettled = (place) => !place.element.closest(".dt-fan");

/**
 * Each piece's room in its parent: a mark of its own, or its share of a stretch of bar.
 * @param {Place[]} pieces
 * @param {Place[]} parents
 */
function slotsOf(pieces, parents) {
  const named = Map.groupBy(parents, (place) => place.name);
  /** @type {Map<Place, DOMRect>} */
  const slots = new Map();
  for (const [from, family] of Map.groupBy(pieces, (place) => place.from)) {
    const homes = named.get(from ?? "");
    if (!homes) continue;
    const total = family.reduce((sum, { box }) => sum + box.width, 0);
    let taken = 0;
    family.forEach((piece, index) => {
      const { box } = homes[index % homes.length];
      const share = piece.box.width / total;
      const stretch = new DOMRect(box.x + taken * box.width, box.y, share * box.width, box.height);
      slots.set(piece, piece.element.matches(".dt-stack > *") ? stretch : box);
      taken += share;
    });
  }
  return slots;
}

/**
 * The transform that puts what is at `box` at `to`.
 * @param {DOMRect} box
 * @param {DOMRect} to
 */
function shift(box, to) {
  const x = to.x + to.width / 2 - box.x - box.width / 2;
  const y = to.y + to.height / 2 - box.y - box.height / 2;
  return `translate(${x}px, ${y}px) scale(${to.width / (box.width || 1)}, ${to.height / box.height})`;
}

/**
 * @param {Place} place
 * @param {DOMRect} start
 * @param {number} delay
 */
function fly({ element, box }, start, delay) {
  if (Math.hypot(box.x - start.x, box.y - start.y, box.width - start.width) < 1) return;
  element.animate({ transform: [shift(box, start), "none"] }, { ...FLIGHT, delay });
}

/**
 * The piece went with the last step, so it flies in the new panel, and goes with that at the latest.
 * @param {HTMLElement} root
 * @param {Place} piece
 * @param {DOMRect} slot
 * @param {number} delay
 */
function flyBack(root, { element, box }, slot, delay) {
  const panel = root.querySelector(".dt-sorting");
  if (!panel) return;
  const origin = panel.getBoundingClientRect();
  for (const name of ["move", "from", "row"]) delete element.dataset[name];
  element.classList.add("dt-flying");
  const [left, top] = [box.x - origin.x, box.y - origin.y + panel.scrollTop];
  Object.assign(element.style, { left: `${left}px`, top: `${top}px`, width: `${box.width}px`, height: `${box.height}px` });
  panel.append(element);
  const timing = { ...FLIGHT, delay, endDelay: STAGGER_MS - delay, fill: /** @type {const} */ ("both") };
  const flight = element.animate({ transform: ["none", shift(box, slot)] }, timing);
  flight.onfinish = flight.oncancel = () => element.remove();
}
