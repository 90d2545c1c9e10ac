// One figure outside the stage, drawn as the stage draws its own.

export default function ({ parentElement, data, setTriggerValue }) {
  let card = parentElement.querySelector(".dt");
  if (!card) {
    card = Object.assign(document.createElement("div"), { className: "dt dt-card" });
    card.innerHTML = '<div class="dt-chart" role="img"><div></div></div><div class="dt-legend"></div>';
    parentElement.append(card);
  }
  const box = card.querySelector(".dt-chart");
  card.style.height = `${data.height}px`;
  card.querySelector(".dt-legend").innerHTML = data.legend ?? "";
  applyTheme(card);

  card.onPick = (value) => data.clickable && setTriggerValue("picked", { value });
  const options = { themed: data.themed, onClick: (value) => card.onPick(value) };
  card.sizes?.disconnect();
  // An observer reports at once, so this also draws the first time.
  card.sizes = new ResizeObserver(() => loadPlotly().then(() => drawPicture(box, data, options)));
  card.sizes.observe(box);
  return () => (card.sizes.disconnect(), window.Plotly?.purge(box.firstElementChild));
}
