// The cut-off's slider. It follows the hand at once, and tells Python where it was let go.

import { fill, nearest, onDrag, onTurn, paint, shell } from "./slots.js";

/** @typedef {{cutoff: number, state: number, text: string}} Stop */
/** @typedef {{stop: number, called: number, roc: number[], precision: number[]}} Boundary */
/** @typedef {import("./slots.js").Packed & {stops: Stop[], boundaries: Boundary[], usual: number, cutoff: number, turn: number}} Data */

let turn = 0; // counts what was sent, so that a late answer does not pull the slider back
let isHeld = false;

/** @param {import("../../../host/web/bridge.js").Mounted<Data>} mounted */
export default function ({ parentElement, data, setTriggerValue }) {
  const root = shell(parentElement, data);
  const sliders = root.querySelectorAll("input"); // one for a wide window, one for a narrow
  /** @param {number} cutoff */
  const at = (cutoff) => data.stops[nearest(data.stops.map((stop) => Math.abs(stop.cutoff - cutoff)))];
  const shown = () => at(Number(root.dataset.cutoff));

  /** @param {Stop} stop */
  const show = (stop) => {
    root.dataset.cutoff = String(stop.cutoff);
    root.style.setProperty("--cutoff", root.dataset.cutoff);
    for (const slider of sliders) slider.value = root.dataset.cutoff;
    paint(root, data, stop.state);
    for (const leaf of root.querySelectorAll("[data-rank]")) {
      const rank = Number(leaf.getAttribute("data-rank"));
      const isCalled = rank < data.boundaries[stop.state].called;
      leaf.classList.toggle("ev-called", isCalled);
      leaf.classList.toggle("ev-moved", isCalled !== rank < data.usual);
    }
    for (const box of root.querySelectorAll(".ev-cutoff-text")) fill(box, stop.text);
  };
  /** @param {Stop} stop */
  const hold = (stop) => {
    isHeld = true;
    show(stop);
  };
  const send = () => {
    isHeld = false;
    setTriggerValue("action", { do: "cutoff", value: [shown().cutoff, ++turn] });
  };
  turn = Math.max(turn, data.turn);
  show(root.dataset.cutoff && (isHeld || turn > data.turn) ? shown() : at(data.cutoff));

  for (const slider of sliders) {
    slider.oninput = () => hold(at(slider.valueAsNumber));
    slider.onchange = send;
    slider.onpointerup = () => isHeld && send();
  }
  for (const strip of /** @type {NodeListOf<SVGSVGElement>} */ (root.querySelectorAll(".ev-leaves > svg"))) {
    onDrag(strip, ({ x }) => hold(at((x - Number(strip.dataset.start)) / Number(strip.dataset.span))), send);
  }
  for (const curve of /** @type {const} */ (["roc", "precision"])) {
    const picture = /** @type {SVGSVGElement | null} */ (root.querySelector(`.ev-${curve} svg`));
    if (!picture) continue;
    onDrag(picture, ({ x, y }) => {
      const distances = data.boundaries.map((each) => Math.hypot(each[curve][0] - x, each[curve][1] - y));
      hold(data.stops[data.boundaries[nearest(distances)].stop]);
    }, send);
  }
  root.onclick = ({ target }) => {
    const asked = /** @type {Element} */ (target).closest("button")?.dataset.do;
    if (asked) setTriggerValue("action", { do: asked, value: [0, ++turn] });
    if (asked) delete root.dataset.cutoff;
  };
  return onTurn(root, (way) => {
    const next = data.boundaries[shown().state + way];
    if (!next) return;
    show(data.stops[next.stop]);
    send();
  });
}
