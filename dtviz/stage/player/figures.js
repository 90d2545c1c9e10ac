// Draws the pictures that Python built, in the page's theme and at the page's size.

import { all, find } from "./dom.js";

/**
 * @typedef {object} Drawing
 * @property {Record<string, string>} themed Python's colours, and the CSS variable for each.
 * @property {[number, number]} [fit] The pixels that a figure was laid out for; without it, type follows the page's.
 * @property {string} [overlay] SVG to lay over it.
 * @property {boolean} [animate]
 * @property {(value: any) => void} [onClick] Gets a point's `customdata`.
 * @property {(value: any) => void} [onHover]
 */

const PLOT_CONFIG = { displayModeBar: false, showSendToCloud: false, displaylogo: false, showTips: false };
const GROWTH = { duration: 380, easing: "ease-out" };

/** The host loads plotly.js, as a plain script, before anything is drawn. */
export const plotly = () => /** @type {any} */ (globalThis).Plotly;

/**
 * Marks an element as light or dark: as Streamlit is, or else as the system is.
 * @param {HTMLElement} element
 */
export function applyTheme(element) {
  const background = getComputedStyle(element).getPropertyValue("--st-background-color").trim();
  const dark = background
    ? parseInt(background.slice(1, 3), 16) < 128
    : matchMedia("(prefers-color-scheme: dark)").matches;
  element.dataset.theme = dark ? "dark" : "light";
}

/**
 * A copy of a figure (Plotly writes into what it is given) with other colours and type sizes.
 * @param {any} value
 * @param {Record<string, string>} colours
 * @param {number} zoom
 * @returns {any}
 */
function restyled(value, colours, zoom, key = "", owner = "") {
  if (Array.isArray(value)) return value.map((item) => restyled(item, colours, zoom, key, owner));
  if (value && typeof value === "object") {
    const entries = Object.entries(value).map(([k, v]) => [k, restyled(v, colours, zoom, k, key)]);
    return Object.fromEntries(entries);
  }
  if (/colors?$/.test(key)) return colours[value] ?? value;
  const scales = (key === "size" && owner.endsWith("font")) || owner === "margin" || owner === "pad";
  return scales ? value * zoom : value;
}

/** @param {Element} plot */
const pieces = (plot) => all(plot, ".slice, .point, .textpoint");

/** @param {Element[]} elements */
const fadeIn = (elements) => elements.forEach((each) => each.animate({ opacity: [0.15, 1] }, GROWTH));

/**
 * Lays Python's labels over a figure, beneath Plotly's own layer of tooltips.
 * @param {Element} plot
 * @param {string} overlay
 */
function layOver(plot, overlay) {
  plot.querySelector(".dt-overlay")?.remove();
  find(plot, ".main-svg").insertAdjacentHTML("afterend", overlay);
}

/**
 * Frees the figures in an element that is about to go.
 * @param {Element} element
 */
export function purge(element) {
  for (const plot of all(element, ".js-plotly-plot")) plotly().purge(plot);
}

/**
 * The element in a `.dt-chart` box that a picture is drawn in. SVG and Plotly never share one.
 * @param {HTMLElement} box
 * @param {"svg" | "plotly"} kind
 */
function canvasOf(box, kind) {
  if (find(box, "div").dataset.kind !== kind) {
    purge(box);
    box.replaceChildren(document.createElement("div"));
    find(box, "div").dataset.kind = kind;
  }
  return find(box, "div");
}

/**
 * @param {HTMLElement} box A `.dt-chart`.
 * @param {any} figure
 * @param {Drawing} drawing
 */
export function drawFigure(box, figure, { themed, fit, overlay = "", animate, onClick, onHover }) {
  const { clientWidth: width, clientHeight: height } = box;
  if (!width || !height) return;
  const css = getComputedStyle(box);
  /** @type {Record<string, string>} */
  const colours = {};
  for (const [colour, name] of Object.entries(themed)) {
    box.style.borderColor = `var(${name})`; // a variable is only resolved once it is used
    colours[colour] = css.borderTopColor;
  }
  const zoom = fit ? Math.min(width / fit[0], height / fit[1]) : parseFloat(css.fontSize) / 16;
  const { data, layout } = restyled(figure, colours, zoom);
  // Python has placed the labels of a fitted figure for that very shape.
  const size = fit ? { width: fit[0] * zoom, height: fit[1] * zoom } : { width, height };
  const plot = /** @type {any} */ (canvasOf(box, "plotly"));
  for (const animation of plot.getAnimations({ subtree: true })) animation.cancel();
  const before = new Set(pieces(plot));
  plotly().react(plot, data, { ...layout, ...size }, PLOT_CONFIG);
  layOver(plot, overlay);
  // Plotly's own transitions fail when the root changes, and outlive a quick second step.
  if (animate) fadeIn(pieces(plot).filter((piece) => !before.has(piece)));

  if (plot.dataset.wired) return;
  plot.dataset.wired = "yes";
  /** @param {Drawing["onClick"]} listener */
  const tell = (listener) => (/** @type {any} */ event) => {
    const value = event.points?.[0]?.customdata;
    if (value !== undefined) listener?.(value);
    return false; // stops Plotly's own drill-down
  };
  for (const name of ["click", "sunburstclick", "treemapclick"]) plot.on(`plotly_${name}`, tell(onClick));
  if (onHover) plot.on("plotly_hover", tell(onHover));
}

/**
 * A view of the tree, which is either SVG or a figure. Nodes that are new fade in.
 * @param {HTMLElement} box A `.dt-chart`.
 * @param {import("./parts.js").Picture} picture
 * @param {Drawing} drawing
 */
export function drawPicture(box, picture, drawing) {
  box.setAttribute("aria-label", picture.description);
  if (!picture.svg) return drawFigure(box, picture.figure, { fit: picture.fit, overlay: picture.overlay, ...drawing });
  const canvas = canvasOf(box, "svg");
  const before = new Set(all(canvas, "[data-key]").map((node) => node.dataset.key));
  canvas.innerHTML = picture.svg;
  if (drawing.animate) fadeIn(all(canvas, "[data-key]").filter((node) => !before.has(node.dataset.key)));
}
