// The size slider of "Watch it overfit".

import { onDrag, onTurn, nearest, paint, shell } from "./slots.js";

/** @typedef {import("./slots.js").Packed & {places: number[], names: string[], faint: Record<string, number[]>[], start: number, isSet: boolean, job: string}} Data */

/** @param {import("../../../host/web/bridge.js").Mounted<Data>} mounted */
export default function ({ parentElement, data, setTriggerValue }) {
  const root = shell(parentElement, data);
  const slider = root.getElementsByTagName("input")[0];
  const last = data.states.length - 1;

  /** @param {number} wanted */
  const show = (wanted) => {
    const size = Math.max(0, Math.min(wanted, last));
    slider.value = root.dataset.size = String(size);
    slider.setAttribute("aria-valuetext", data.names[size]);
    paint(root, data, size);
    for (const [slot, numbers] of Object.entries(data.faint[size])) {
      const faint = new Set(numbers);
      root.querySelectorAll(`[data-slot="${slot}"] > *`).forEach((dot, n) => dot.classList.toggle("ev-outside", faint.has(n)));
    }
    root.querySelector('[data-do="use"]')?.toggleAttribute("disabled", data.isSet && size === data.start);
  };
  slider.max = String(last);
  show(root.dataset.job === data.job ? Number(root.dataset.size) : data.start);
  root.dataset.job = data.job;

  slider.oninput = () => show(slider.valueAsNumber);
  const curves = /** @type {SVGSVGElement} */ (root.querySelector(".ev-curves svg"));
  onDrag(curves, ({ x }) => show(nearest(data.places.map((place) => Math.abs(place - x)))));
  root.onclick = ({ target }) => {
    const button = /** @type {Element} */ (target).closest("button");
    if (button?.dataset.do) setTriggerValue("action", { do: button.dataset.do, value: slider.valueAsNumber });
    if (!button?.dataset.rows) return;
    root.dataset.rows = button.dataset.rows;
    for (const each of root.querySelectorAll("button[data-rows]")) each.ariaPressed = String(each === button);
  };
  // A leaf and its region light up together.
  root.onpointerover = ({ target }) => {
    const leaf = /** @type {Element} */ (target).closest("[data-leaf]")?.getAttribute("data-leaf");
    for (const each of root.querySelectorAll("[data-leaf]")) {
      each.classList.toggle("ev-lit", each.getAttribute("data-leaf") === leaf);
    }
  };
  return onTurn(root, (way) => show(slider.valueAsNumber + way));
}
