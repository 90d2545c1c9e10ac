// Joins the player to the app: parts come from our routes, and actions go to Streamlit.

const stages = new WeakMap();

function mount(parentElement, shell) {
  const holder = Object.assign(document.createElement("div"), { className: "dt-holder" });
  const root = Object.assign(document.createElement("div"), { className: "dt dt-stage", innerHTML: shell });
  holder.append(root);
  parentElement.append(holder);
  const stage = {};

  /** The player's place, as Python's `Place`. */
  function told({ ask, axes, ...place }) {
    const names = (axes ?? []).map((axis) => stage.data.columns.find(([value]) => value === axis)[1]);
    return { ...place, ask_first: ask, axes: names, version: stage.data.version, move: Date.now() };
  }

  function linkTo(place) {
    if (!stage.data.link) return location.pathname;
    const query = new URLSearchParams(stage.data.link);
    query.set("step", place.step);
    const usual = { view: "sunburst", detail: "phase", ask_first: false, pseudocode: false };
    for (const [name, value] of Object.entries(usual)) if (place[name] !== value) query.set(name, place[name]);
    if (place.axes.length) query.set("axes", JSON.stringify(place.axes));
    return `?${query}`;
  }

  let linking;
  stage.player = createPlayer(root, {
    async load(key) {
      const response = await fetch(route(`${stage.data.version}/${key}`)).catch(() => null);
      if (response?.status === 200) return response.json();
      throw new Error(response ? await response.text() : "The app is not answering. Start it again; your work is kept in this tab.");
    },
    moved(at) {
      const place = told(at);
      remember("place", place);
      fetch(route(`${stage.data.token}/place`), { method: "POST", body: JSON.stringify(place) }).catch(() => {});
      clearTimeout(linking); // browsers ration changes of address
      linking = setTimeout(() => root.isConnected && history.replaceState(history.state, "", linkTo(place)), 120);
    },
    act: (action, at) => stage.setTriggerValue("action", { ...action, report: told(at) }),
  });
  stage.close = () => (stage.player.close(), holder.remove(), stages.delete(parentElement));
  return stage;
}

export default function ({ parentElement, data, setTriggerValue }) {
  if (!stages.has(parentElement)) stages.set(parentElement, mount(parentElement, data.shell));
  const stage = stages.get(parentElement);
  stage.setTriggerValue = setTriggerValue;
  loadPlotly().then(() => {
    // Streamlit also calls this for a new theme or an idle rerun, when the player knows its place best.
    if (stage.data?.version === data.version) return stage.player.refresh();
    stage.data = data;
    stage.player.open(data);
  });
  return stage.close;
}
