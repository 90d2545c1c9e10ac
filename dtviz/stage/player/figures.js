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
const MOST_SPARES = 2; // the next step's, and the last one's

/** @type {WeakMap<Element, {figure: unknown, look: string}>} What each plot shows. */
const plotted = new WeakMap();
/** @type {WeakMap<Element, HTMLElement[]>} Each box's plots that are off the page, the oldest first. */
const spares = new WeakMap();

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

/**
 * Sectors and points, by names that mean the same in any plot. d3 keeps Plotly's datum on each.
 * @param {Element} plot
 */
function pieces(plot) {
  /** @type {(piece: any, index: number) => string} */
  const name = (piece, index) => piece.__data__?.data?.id ?? index;
  return new Map(
    all(plot, ".trace").flatMap((trace, order) =>
      all(trace, ".slice, .point, .textpoint").map((piece, index) => [`${order}/${name(piece, index)}`, piece])
    ),
  );
}

/** @param {Element[]} elements */
const fadeIn = (elements) => elements.forEach((each) => each.animate({ opacity: [0.15, 1] }, GROWTH));

/**
 * @param {Element} box
 * @returns {[number, number]}
 */
export const sizeOf = (box) => [box.clientWidth, box.clientHeight];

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
 * How a figure is drawn in a box of this size.
 * @param {HTMLElement} box
 * @param {[number, number]} size
 * @param {Drawing["fit"]} fit
 */
function lookOf(box, [width, height], fit) {
  const { fontSize, colorScheme } = getComputedStyle(box);
  const zoom = fit ? Math.min(width / fit[0], height / fit[1]) : parseFloat(fontSize) / 16;
  // Python has placed the labels of a fitted figure for that very shape.
  return { size: fit ? { width: fit[0] * zoom, height: fit[1] * zoom } : { width, height }, zoom, colorScheme };
}

/**
 * Has Plotly draw a figure, unless the plot already shows it with this look.
 * @param {HTMLElement} box
 * @param {any} plot
 * @param {any} figure
 * @param {Drawing} drawing
 * @param {ReturnType<typeof lookOf>} wanted
 * @returns {Promise<unknown> | undefined} Plotly finishes its margins in promises.
 */
function plotIn(box, plot, figure, { themed, onClick, onHover }, wanted) {
  const look = JSON.stringify(wanted);
  if (plotted.get(plot)?.figure === figure && plotted.get(plot)?.look === look) return;
  const css = getComputedStyle(box);
  /** @type {Record<string, string>} */
  const colours = {};
  for (const [colour, name] of Object.entries(themed)) {
    box.style.borderColor = `var(${name})`; // a variable is only resolved once it is used
    colours[colour] = css.borderTopColor;
  }
  const { data, layout } = restyled(figure, colours, wanted.zoom);
  const drawn = plotly().react(plot, data, { ...layout, ...wanted.size }, PLOT_CONFIG);
  plotted.set(plot, { figure, look });

  if (plot.dataset.wired) return drawn;
  plot.dataset.wired = "yes";
  /** @param {Drawing["onClick"]} listener */
  const tell = (listener) => (/** @type {any} */ event) => {
    const value = event.points?.[0]?.customdata;
    if (value !== undefined) listener?.(value);
    return false; // stops Plotly's own drill-down
  };
  for (const name of ["click", "sunburstclick", "treemapclick"]) plot.on(`plotly_${name}`, tell(onClick));
  if (onHover) plot.on("plotly_hover", tell(onHover));
  return drawn;
}

/**
 * Takes the spare plot that has this figure out of the box's store.
 * @param {HTMLElement} box
 * @param {unknown} figure
 */
function takeSpare(box, figure) {
  const stored = spares.get(box) ?? [];
  const spare = stored.find((plot) => plotted.get(plot)?.figure === figure);
  spares.set(box, stored.filter((plot) => plot !== spare));
  return spare;
}

/**
 * Draws a picture that may be next in a spare plot, and keeps that off the page until `drawFigure` wants it.
 * @param {HTMLElement} box A `.dt-chart`.
 * @param {import("./parts.js").Picture} picture
 * @param {Drawing} drawing
 * @param {[number, number]} size That which the box will have.
 */
export async function drawAhead(box, { figure, fit }, drawing, size) {
  if (size.includes(0) || plotted.get(find(box, "div"))?.figure === figure) return;
  const ready = takeSpare(box, figure);
  const stored = spares.get(box) ?? [];
  const plot = ready ?? (stored.length < MOST_SPARES ? null : stored.shift()) ?? document.createElement("div");
  plot.dataset.kind = "plotly";
  box.append(plot); // Plotly measures in the page, and has finished before a frame can show it
  try {
    await plotIn(box, plot, figure, drawing, lookOf(box, size, fit));
    spares.get(box)?.push(plot);
  } finally {
    plot.remove();
  }
}

/**
 * @param {HTMLElement} box A `.dt-chart`.
 * @param {any} figure
 * @param {Drawing} drawing
 */
export function drawFigure(box, figure, drawing) {
  const size = sizeOf(box);
  if (size.includes(0)) return;
  const look = lookOf(box, size, drawing.fit);
  const last = canvasOf(box, "plotly");
  for (const animation of last.getAnimations({ subtree: true })) animation.cancel();
  const before = pieces(last);
  const plot = takeSpare(box, figure) ?? last;
  last.querySelector(".dt-overlay")?.remove();
  if (plot !== last) {
    // One that is under the pointer would come back with its tooltip.
    if (last.matches(":hover")) plotly().purge(last);
    else spares.get(box)?.push(last);
    last.replaceWith(plot);
  }
  plotIn(box, plot, figure, drawing, look);
  // Python's labels go over the figure, beneath Plotly's own layer of tooltips.
  find(plot, ".main-svg").insertAdjacentHTML("afterend", drawing.overlay ?? "");
  // Plotly's own transitions fail when the root changes, and outlive a quick second step.
  if (drawing.animate) fadeIn([...pieces(plot)].filter(([name]) => !before.has(name)).map(([, piece]) => piece));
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
