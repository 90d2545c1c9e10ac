// The Export page's picture: the very file as a preview, and a button for each format.

export default function ({ parentElement, data }) {
  const card = parentElement.querySelector(".dt") ?? parentElement.appendChild(document.createElement("div"));
  card.className = "dt ex-picture";
  applyTheme(card);
  card.wanted = data;

  function button(format) {
    const onclick = async () => {
      if (!(await caughtUp())) return;
      const { figure, name } = card.wanted;
      saveFile(await (await fetch(await imageOf(figure, format))).blob(), `${name}.${format}`);
    };
    return Object.assign(document.createElement("button"), { textContent: `Download ${format.toUpperCase()}`, onclick });
  }

  loadPlotly().then(async () => {
    const src = await imageOf(data.figure, "svg");
    if (card.wanted !== data) return;
    if (!card.children.length) {
      card.append(new Image(), document.createElement("div"));
      card.lastChild.append(button("png"), button("svg"));
    }
    Object.assign(card.firstChild, { src, alt: data.description });
    card.dataset.name = data.name;
  });
}
