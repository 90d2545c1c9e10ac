// Draws the figures that Python built, in the page's theme and at the page's size.

const PLOT_CONFIG = { displayModeBar: false, showSendToCloud: false, displaylogo: false, showTips: false };
const GROWTH = { duration: 380, easing: "ease-out" };
const LEAST_TYPE = 11; // pixels

/** Marks an element as light or dark: as Streamlit is, or else as the system is. */
function applyTheme(element) {
  const background = getComputedStyle(element).getPropertyValue("--st-background-color").trim();
  const dark = background
    ? parseInt(background.slice(1, 3), 16) < 128
    : matchMedia("(prefers-color-scheme: dark)").matches;
  element.dataset.theme = dark ? "dark" : "light";
}

/** A copy of a figure (Plotly writes into what it is given) with other colours and type sizes. */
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

const pieces = (plot) => plot.querySelectorAll(".slice, .point, .textpoint");

/** Plotly shrinks a label without limit, and lets neighbours paint over an outline. */
function tidy(plot) {
  for (const label of plot.querySelectorAll("text.slicetext")) {
    const scale = label.getAttribute("transform")?.match(/scale\(([^),]+)/)?.[1] ?? 1;
    label.style.display = scale * parseFloat(label.style.fontSize) < LEAST_TYPE ? "none" : "";
  }
  for (const path of plot.querySelectorAll(".sunburst .surface")) {
    if (parseFloat(path.style.strokeWidth) > 2) path.parentNode.parentNode.append(path.parentNode);
  }
}

/**
 * New pieces fade in, and a sunburst draws back to make room for a new ring. Plotly's own
 * transitions are not used: they fail when the root changes, and outlive a quick second step.
 */
function grow(plot, before) {
  for (const piece of pieces(plot)) if (!before.pieces.has(piece)) piece.animate({ opacity: [0.15, 1] }, GROWTH);
  const scale = plot.layout.meta?.rings / before.rings;
  const layer = plot.querySelector(".sunburstlayer");
  if (!layer || !scale || scale === 1) return;
  layer.style.transformOrigin = "50% 50%";
  layer.animate({ scale: [scale, 1] }, GROWTH);
}

/**
 * Draws into a `.dt-chart` box. `themed` maps Python's colours to CSS variables. `fit` is the
 * [width, height] that the figure was laid out for; without it, type follows the page's.
 */
function drawFigure(box, figure, { themed, fit, animate, onClick, onHover }) {
  const { clientWidth: width, clientHeight: height } = box;
  if (!width || !height) return;
  const css = getComputedStyle(box);
  const colours = {};
  for (const [colour, name] of Object.entries(themed)) {
    box.style.borderColor = `var(${name})`; // a variable is only resolved once it is used
    colours[colour] = css.borderTopColor;
  }
  const zoom = fit ? Math.min(width / fit[0], height / fit[1]) : parseFloat(css.fontSize) / 16;
  const { data, layout } = restyled(figure, colours, Math.max(zoom, 0.75));
  const plot = box.firstElementChild;
  plot.getAnimations({ subtree: true }).forEach((animation) => animation.cancel());
  const before = { pieces: new Set(pieces(plot)), rings: plot.layout?.meta?.rings };
  Plotly.react(plot, data, { ...layout, width, height }, PLOT_CONFIG);
  tidy(plot);
  if (animate && !matchMedia("(prefers-reduced-motion: reduce)").matches) grow(plot, before);

  if (plot.dataset.wired) return;
  plot.dataset.wired = "yes";
  const tell = (listener) => (event) => {
    const value = event.points?.[0]?.customdata;
    if (value !== undefined) listener?.(value);
    return false; // stops Plotly's own drill-down
  };
  for (const name of ["click", "sunburstclick", "treemapclick"]) plot.on(`plotly_${name}`, tell(onClick));
  if (onHover) plot.on("plotly_hover", tell(onHover));
}
