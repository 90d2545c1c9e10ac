// A figure as SVG, drawn as the player draws it.

/** The markup, scaled to so many pixels. */
async function svgOf(figure, pixels) {
  const { width, height } = figure.layout;
  await document.fonts.load('1em "Source Sans"'); // Plotly measures its labels
  const box = Object.assign(document.createElement("div"), { innerHTML: "<div></div>" });
  box.style.cssText = `position: fixed; top: 0; left: -9999px; width: ${width}px; height: ${height}px`;
  document.body.append(box);
  drawFigure(box, figure, { themed: {}, fit: [width, height] });
  await new Promise((resolve) => setTimeout(resolve)); // Plotly finishes its margins in promises
  const drawn = Plotly.Snapshot.toSVG(box.firstElementChild);
  Plotly.purge(box.firstElementChild);
  box.remove();
  return drawn.replace(/ width="\d+" height="\d+"/, ` width="${pixels[0]}" height="${pixels[1]}" viewBox="0 0 ${width} ${height}" preserveAspectRatio="none"`);
}
