// A figure as an image file, drawn as the player draws it.

const PNG_SCALE = 3;

/** A data URL of the figure as "svg" or "png". */
async function imageOf(figure, format) {
  const { width, height } = figure.layout;
  const svg = await svgOf(figure, width, height);
  if (format === "svg") return svg;
  const image = Object.assign(new Image(), { src: svg });
  await image.decode();
  const canvas = Object.assign(document.createElement("canvas"), { width: width * PNG_SCALE, height: height * PNG_SCALE });
  canvas.getContext("2d").drawImage(image, 0, 0, canvas.width, canvas.height);
  return canvas.toDataURL("image/png");
}

async function svgOf(figure, width, height) {
  await document.fonts.load('1em "Source Sans"'); // Plotly measures its labels
  const box = Object.assign(document.createElement("div"), { innerHTML: "<div></div>" });
  box.style.cssText = `position: fixed; top: 0; left: -9999px; width: ${width}px; height: ${height}px`;
  document.body.append(box);
  drawFigure(box, figure, { themed: {}, fit: [width, height] });
  await new Promise((resolve) => setTimeout(resolve)); // Plotly finishes its margins in promises
  const drawn = Plotly.Snapshot.toSVG(box.firstElementChild);
  Plotly.purge(box.firstElementChild);
  box.remove();
  // An image cannot use the page's fonts, so it carries its own.
  const svg = drawn.replace(/<\/svg>$/, () => `<style>${FONT_FACE}</style></svg>`);
  const reader = new FileReader();
  reader.readAsDataURL(new Blob([svg], { type: "image/svg+xml" }));
  return new Promise((resolve) => (reader.onload = () => resolve(reader.result)));
}
