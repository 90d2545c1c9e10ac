// The Export page's picture: the very file as a preview, and a button for each format.

export default function ({ parentElement, data }) {
  const card = parentElement.querySelector(".dt") ?? parentElement.appendChild(document.createElement("div"));
  card.className = "dt ex-picture";
  applyTheme(card);
  card.wanted = data;

  function button(format) {
    const onclick = async () => {
      const file = await (await fetch(await imageOf(data.figure, format))).blob();
      const href = URL.createObjectURL(file);
      Object.assign(document.createElement("a"), { href, download: `${data.name}.${format}` }).click();
      setTimeout(() => URL.revokeObjectURL(href), 60_000);
    };
    return Object.assign(document.createElement("button"), { textContent: `Download ${format.toUpperCase()}`, onclick });
  }

  loadPlotly().then(async () => {
    const src = await imageOf(data.figure, "svg");
    if (card.wanted !== data) return;
    const buttons = document.createElement("div");
    buttons.append(button("png"), button("svg"));
    card.replaceChildren(Object.assign(new Image(), { src, alt: data.description }), buttons);
    card.dataset.name = data.name;
  });
}
