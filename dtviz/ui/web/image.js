// The Export page's picture: the very file as a preview, and a button for each format.

async function markupOf({ svg, figure, pixels }) {
  return svg || loadPlotly().then(() => svgOf(figure, pixels));
}

/** An image cannot use the page's fonts, so it carries its own. */
const svgFile = (markup) => new Blob([markup.replace(/<\/svg>$/, () => `<style>${FONT_FACE}</style></svg>`)], { type: "image/svg+xml" });

function dataUrl(file) {
  const reader = new FileReader();
  reader.readAsDataURL(file);
  return new Promise((resolve) => (reader.onload = () => resolve(reader.result)));
}

/** Drawn here and not by Python, so that it has the user's own fonts. */
async function pngFile(markup, [width, height]) {
  const image = Object.assign(new Image(), { src: await dataUrl(svgFile(markup)) });
  await image.decode();
  const canvas = Object.assign(document.createElement("canvas"), { width, height });
  canvas.getContext("2d").drawImage(image, 0, 0, width, height);
  return new Promise((resolve) => canvas.toBlob(resolve));
}

export default function ({ parentElement, data, setTriggerValue }) {
  const card = parentElement.querySelector(".dt") ?? parentElement.appendChild(document.createElement("div"));
  card.className = "dt ex-picture";
  applyTheme(card);
  Object.assign(card, { wanted: data, setTriggerValue });
  if (data.pdf && card.awaitsPdf) {
    card.awaitsPdf = false;
    saveFile(new Blob([Uint8Array.from(atob(data.pdf), (char) => char.charCodeAt(0))], { type: "application/pdf" }), `${data.name}.pdf`);
  }

  function button(format) {
    const onclick = async () => {
      if (!(await caughtUp()) || !card.isConnected) return;
      const { wanted } = card;
      const markup = await markupOf(wanted);
      if (format === "pdf") {
        card.awaitsPdf = true;
        card.setTriggerValue("drawn", { svg: wanted.svg ? "" : markup });
      } else {
        saveFile(format === "svg" ? svgFile(markup) : await pngFile(markup, wanted.png), `${wanted.name}.${format}`);
      }
    };
    return Object.assign(document.createElement("button"), { textContent: `Download ${format.toUpperCase()}`, onclick });
  }

  markupOf(data).then(async (markup) => {
    const src = await dataUrl(svgFile(markup));
    if (card.wanted !== data) return;
    if (!card.children.length) {
      card.append(document.createElement("div"), new Image());
      card.firstChild.append(...["png", "svg", "pdf"].map(button));
    }
    card.querySelector("button").disabled = !data.png;
    Object.assign(card.lastChild, { src, alt: data.description });
    card.dataset.name = data.name;
  });
}
